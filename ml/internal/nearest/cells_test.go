package nearest

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml/mltest"
)

// The judge settles a cell that lies wholly on one side of a sphere, which reaches far beyond the rows.
func TestVerdictsHoldInSplitAndFarCells(t *testing.T) {
	for dims := 1; dims <= mostDims; dims++ {
		x := mltest.Blobs(100, dims, 2, 1).X
		cells, random, middle := NewCells(x), rand.New(rand.NewPCG(1, 2)), make([]float64, dims)
		span := floats.Max(x.Data) - floats.Min(x.Data)
		middle[0] = x.Data[0] + span
		side := func(point []float64, radius float64) int32 {
			switch beyond := floats.Distance(point, middle, 2) - span; {
			case beyond > radius:
				return 1
			case beyond < -radius:
				return 0
			}
			return Mixed
		}
		const points = 40_000
		point, settled := make([]float64, dims), 0
		for i := range points {
			for d := range point {
				point[d] = middle[d] + span*random.NormFloat64()/100
			}
			point[0] += span * float64(2*(i%2)-1) // on the sphere, among the rows or beyond them
			if verdict := cells.Verdict(point, side); verdict != Mixed {
				settled++
				if verdict != side(point, 0) {
					t.Fatalf("%v gets the verdict %d", point, verdict)
				}
			}
		}
		if settled < points/10 || cells.splits.Load() == 0 {
			t.Errorf("in %d dimensions, %d points are settled after %d splits", dims, settled, cells.splits.Load())
		}
	}
}
