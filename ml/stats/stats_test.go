package stats

import (
	"math"
	"testing"

	"ecotone/ml/mltest"
)

func TestQuantilesAreNumPys(t *testing.T) {
	s := NewSample([]float64{7, 1, 3.5, math.NaN(), -2, 10, 3.5})
	for p, want := range map[float64]float64{0: -2, 0.1: -0.5, 0.25: 1.625, 0.5: 3.5, 0.9: 8.5, 1: 10} { // numpy.quantile
		mltest.Near(t, 1e-12, []float64{s.Quantile(p)}, want)
	}
	mltest.Near(t, 0, []float64{Median(nil), Median([]float64{4})}, math.NaN(), 4)
}
