package kernel

import (
	"math"
	"slices"
	"testing"

	"ecotone/ml/mltest"
)

func TestProbabilitiesAndTheirSlopes(t *testing.T) {
	const n, class, least, first, second = 5003, 0, 0.01, 1e6, 3e6
	odds, scale, label := noise(n, 1), noise(n, 0.7), make([]float32, n)
	for i := range label {
		label[i] = float32(i % 3)
	}
	held := func(i int) float64 { return min(1, max(least, float64(odds[i])*float64(scale[i]))) }
	miss := func(i int) float64 { return held(i) - float64(1-min(1, i%3)) }
	var p []float32
	var sums []float64
	agree(t, 1e-7, 0, func() []float32 {
		p = slices.Clone(odds)
		sums = append(sums, Normalise(p, scale, label, class, least))
		return p
	}, held)
	want := 0.0
	for i, s := range same(t, func() []Slope { dst := make([]Slope, n); Slopes(dst, p, label, class, first, second); return dst }) {
		mltest.Near(t, 0.75, []float64{s.First(), s.Second()}, first*miss(i), second*held(i)*(1-held(i)))
		want += math.Abs(miss(i))
	}
	if len(slices.Compact(sums)) != 1 || math.Abs(sums[0]/want-1) > 2e-5 {
		t.Errorf("the misses sum to %v, want %v", sums, want)
	}
}
