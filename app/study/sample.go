package study

import (
	"math/rand/v2"
	"slices"

	"ecotone/app/words"
)

// leastOfClass is how many rows of a class a sample keeps, if it has them,
// so that a rare class can still be learnt and scored.
const leastOfClass = 10

// keepSample keeps about n of the rows, at random, and each class in proportion. 0 keeps all.
func (r *Rows) keepSample(n int) {
	total := len(r.Source)
	if n == 0 || n >= total {
		return
	}
	wanted := r.Data.Counts()
	for class, count := range wanted {
		wanted[class] = max(count*n/total, leastOfClass)
	}
	var kept []int
	for _, row := range rand.New(rand.NewPCG(1, 0)).Perm(total) {
		if class := r.Data.Y[row]; wanted[class] > 0 {
			wanted[class]--
			kept = append(kept, row)
		}
	}
	slices.Sort(kept)
	r.Data, r.Source = r.Data.Take(kept), take(r.Source, kept)
	r.note("Models learn from a random sample: %s of %d.", words.Count(len(kept), "row"), total)
}
