package stats

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/integrate"
	"gonum.org/v1/gonum/stat/distuv"
)

func TestDensityOfANormalSample(t *testing.T) {
	values := make([]float64, 20_000)
	for i := range values {
		values[i] = distuv.UnitNormal.Quantile((float64(i) + 0.5) / float64(len(values)))
	}
	at, density := NewSample(values).Density(400)
	if area := integrate.Trapezoidal(at, density); math.Abs(area-1) > 1e-3 {
		t.Errorf("the area is %v", area)
	}
	for i, x := range at {
		if want := distuv.UnitNormal.Prob(x); math.Abs(density[i]-want) > 0.005 {
			t.Fatalf("at %v it is %v, want %v", x, density[i], want)
		}
	}
}

func TestBoxLeavesOutliersBeyondItsWhiskers(t *testing.T) {
	// The quartiles are 3 and 7, so the fences are at -3 and 13.
	if got, want := NewSample([]float64{-4, 2, 3, 4, 5, 6, 7, 13, 14}).Box(), (Box{Min: -4, Max: 14, Low: 2, High: 13, Q1: 3, Median: 5, Q3: 7}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestEllipseHoldsItsShare(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	xs, ys := make([]float64, 20_000), make([]float64, 20_000)
	for i := range xs {
		xs[i] = 3 * random.NormFloat64()
		ys[i] = 5 - 0.8*xs[i] + random.NormFloat64()
	}
	ox, oy := Ellipse(xs, ys, 0.68, 200)
	inside := 0.0
	for i, x := range xs {
		left := true
		for k := 1; k < len(ox); k++ {
			left = left && (ox[k]-ox[k-1])*(ys[i]-oy[k-1]) >= (oy[k]-oy[k-1])*(x-ox[k-1])
		}
		if left {
			inside++
		}
	}
	if share := inside / float64(len(xs)); math.Abs(share-0.68) > 0.01 {
		t.Errorf("it holds %v", share)
	}
}
