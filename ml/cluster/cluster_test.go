package cluster

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"ecotone/ml"
	"ecotone/ml/mltest"
)

// slanted returns three generated clouds, each at its own slant.
func slanted() ml.Matrix {
	x := ml.NewMatrix(300, 2)
	for row := range x.Rows {
		i, k := float64(row), float64(row%3)
		a, b := math.Sin(1.7*i)+math.Sin(0.37*i), math.Sin(2.9*i)+math.Sin(0.83*i)
		copy(x.Row(row), []float64{a + 3*k, 10 * (b + (k-1)*a + 4*k*k)})
	}
	return x
}

// The values are scikit-learn's KMeans and GaussianMixture, after StandardScaler.
func TestAgreesWithScikitLearn(t *testing.T) {
	x := slanted()
	for method, want := range map[Method]struct{ centres, sizes []float64 }{
		KMeans:  {[]float64{1.134616, 1.348864, 0.014175, -0.384638, -1.125988, -0.952861}, []float64{100, 98, 102}},
		Mixture: {[]float64{1.134616, 1.348864, -0.000964, -0.385302, -1.134063, -0.963772}, []float64{100, 100, 100}},
	} {
		c := mltest.Must(Fit(t.Context(), x, method, 3, 0))
		mltest.Near(t, 5e-4, slices.Concat(c.parts[0].centre(), c.parts[1].centre(), c.parts[2].centre()), want.centres...)
		sizes := make([]float64, 3)
		for _, k := range mltest.Must(c.Assign(t.Context(), x)) {
			sizes[k]++
		}
		mltest.Near(t, 0, sizes, want.sizes...)
	}
	curve := mltest.Must(Curve(t.Context(), x, Mixture, 3, 0))
	mltest.Near(t, 0.01, []float64{curve[0], curve[2]}, 1288.1372, 708.3572)
}

// apart returns generated clouds that lie far from each other, and the cloud of each row.
func apart(rows, count int, seed uint64) (ml.Matrix, []int32) {
	d := mltest.Blobs(rows, 2, count, seed)
	for i, k := range d.Y {
		sin, cos := math.Sincos(2*math.Pi*float64(k)/float64(count) + 0.7)
		floats.Add(d.X.Row(i), []float64{40 * cos, 40 * sin})
	}
	return d.X, d.Y
}

func sameDivision(a, b []int32, count int) bool {
	pairs, found := map[[2]int32]bool{}, map[int32]bool{}
	for i := range a {
		pairs[[2]int32{a[i], b[i]}], found[b[i]] = true, true
	}
	return len(pairs) == count && len(found) == count
}

func TestWellSeparatedClustersAreFound(t *testing.T) {
	mltest.Property(t, func(r *rapid.T) {
		count, seed := rapid.IntRange(2, 6).Draw(r, "count"), rapid.Uint64().Draw(r, "seed")
		x, truth := apart(120, count, seed)
		c := mltest.Must(Fit(t.Context(), x, Method(rapid.SampledFrom(Methods).Draw(r, "method")), count, seed))
		if !sameDivision(truth, mltest.Must(c.Assign(t.Context(), x)), count) {
			r.Fatal("the clusters are not the clouds")
		}
	})
}

func TestBICPicksTheirNumber(t *testing.T) {
	for _, method := range Methods {
		for _, count := range []int{3, 5} {
			x, _ := apart(600, count, 1)
			if curve := mltest.Must(Curve(t.Context(), x, Method(method), 8, 1)); floats.MinIdx(curve)+1 != count {
				t.Errorf("%s of %d clouds: %.0f", method, count, curve)
			}
		}
	}
}

func TestAHugeTableIsSampledAlikeOnAnyCores(t *testing.T) {
	x, truth := apart(3*MostRows, 4, 1)
	x.Row(0)[1] = math.NaN()
	many := mltest.Must(Fit(t.Context(), x, Mixture, 4, 1))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := mltest.Must(Fit(t.Context(), x, Mixture, 4, 1))
	if of := mltest.Must(one.Assign(t.Context(), x)); one.BIC != many.BIC || of[0] != ml.NoClass || !sameDivision(truth[1:], of[1:], 4) {
		t.Errorf("BIC %v and %v; the incomplete row is in %d", one.BIC, many.BIC, of[0])
	}
}

func TestRepeatedRowsAndCancelling(t *testing.T) {
	x := ml.Matrix{Rows: 4, Cols: 2, Data: []float64{1, 7, 1, 7, 2, 7, 2, 7}}
	mltest.Refused(t, mltest.Err(Fit(t.Context(), x, KMeans, 3, 1)), "fewer different rows")
	if curve := mltest.Must(Curve(t.Context(), x, Mixture, 5, 1)); len(curve) != 2 || !ml.Finite(curve) {
		t.Errorf("got %v", curve)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Fit(ctx, x, Mixture, 2, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkFit(b *testing.B) {
	for _, size := range [][2]int{{3000, 2}, {100_000, 24}} {
		x := mltest.Blobs(size[0], size[1], 6, 1).X
		for _, method := range Methods {
			b.Run(fmt.Sprint(method, size), func(b *testing.B) {
				for b.Loop() {
					mltest.Must(Fit(b.Context(), x, Method(method), 6, 1))
				}
			})
		}
	}
}
