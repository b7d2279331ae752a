package boosting

import (
	"context"
	"sync"

	"ecotone/ml/internal/forks"
	"ecotone/ml/internal/kernel"
	"ecotone/ml/parallel"
)

// root is the histogram of all rows, for one class. Every tree of a round starts
// from the same rows, so their roots are summed abreast, a band of classes at a time.
type root struct {
	histogram
	sync.Mutex
}

const (
	jobRows   = 1 << 15
	benchRows = 2048 // whose slopes stay in a core's own cache
)

// bench is the working memory of one job.
type bench struct {
	sums   []kernel.Abreast // by band
	slopes [benchRows][kernel.Band]kernel.Slope
	column [benchRows]kernel.Slope
}

func newBench(b *binned) *bench {
	return &bench{sums: make([]kernel.Abreast, len(b.bands))}
}

// rootsApart reports whether each grower fills its own root. That is quicker for one tree, or for few rows to a bin.
func (t *training) rootsApart() bool { return len(t.roots) == 1 || len(t.y) < 4*maxBins }

// sumRoots opens every feature of the roots, and fills them unless they are filled apart.
func (t *training) sumRoots(ctx context.Context, benches *forks.Spares[*bench]) error {
	for class := range t.roots {
		h := &t.roots[class].histogram
		for _, band := range h.bands {
			clear(band)
		}
		h.open = h.open[:0]
		for feature := range t.edges {
			h.open = append(h.open, feature)
		}
	}
	if t.rootsApart() {
		return nil
	}
	rows, groups := len(t.y), (len(t.roots)+kernel.Band-1)/kernel.Band
	parts := (rows + jobRows - 1) / jobRows
	return parallel.For(ctx, groups*parts, func(job int) error {
		part, first := job/groups, job%groups*kernel.Band
		benches.Use(func(b *bench) {
			b.sum(t, first, min(len(t.roots)-first, kernel.Band), part*rows/parts, (part+1)*rows/parts)
		})
		return nil
	})
}

// sum adds the rows [lo, hi) to the roots of some classes. The order of such additions changes nothing.
func (b *bench) sum(t *training, first, classes, lo, hi int) {
	clear(b.sums)
	for ; lo < hi; lo += benchRows {
		column := b.column[:min(benchRows, hi-lo)]
		for k := range classes {
			t.differentiate(column, first+k, lo)
			for i, s := range column {
				b.slopes[i][k] = s
			}
		}
		for band, bins := range t.bands {
			b.sums[band].Add(bins[lo:][:len(column)], b.slopes[:], classes)
		}
	}
	for k := range classes {
		r := &t.roots[first+k]
		r.Lock()
		for feature, edges := range t.edges {
			band, lane := feature/kernel.Band, feature%kernel.Band
			for bin := range len(edges) + 1 {
				r.bands[band][bin][lane] += b.sums[band][lane][bin][k]
			}
		}
		r.Unlock()
	}
}
