package plotter

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestQuickLogAgreesWithTheLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		v := math.Exp(1200 * (random.Float64() - 0.5))
		if got, want := quickLog(v), math.Log(v); math.Abs(got-want) > 1e-12 {
			t.Fatalf("ln %g is %g, not %g", v, want, got)
		}
	}
	if quickLog(-1) != logarithm(0) || !math.IsNaN(quickLog(math.NaN())) || !math.IsInf(quickLog(math.Inf(1)), 1) {
		t.Error("a value that has no finite logarithm gets a place on the axis")
	}
}
