package plots

import (
	"math/rand/v2"
	"testing"
)

func TestPatchesCoverWhatIsNearAMarkedSite(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	var all, few World
	var marked []bool
	for i := range 3000 {
		x, y := 10*random.NormFloat64(), random.NormFloat64()
		all.xs, all.ys = append(all.xs, x), append(all.ys, y)
		marked = append(marked, i%3 == 0)
		if marked[i] {
			few.xs, few.ys = append(few.xs, x), append(few.ys, y)
		}
	}
	p, covered := all.patchesAround(marked), 0
	const tries = 2000
	for range tries {
		x, y := 15*random.NormFloat64(), 4*random.NormFloat64()
		wellWithin, within := few.At(x, y, 0.92*p.radius) >= 0, few.At(x, y, p.radius) >= 0
		got := p.cover(x, y)
		if got && !within || !got && wellWithin {
			t.Fatalf("(%g, %g) is covered: %v", x, y, got)
		}
		if got {
			covered++
		}
	}
	if covered < tries/4 || covered > 3*tries/4 {
		t.Errorf("%d of %d points are covered", covered, tries)
	}
}
