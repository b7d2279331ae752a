package boosting

import (
	"iter"
	"slices"

	"ecotone/ml/internal/kernel"
)

// Limits on each side of a split, which are LightGBM's defaults.
const (
	minRows      = 20
	minCurvature = 1e-3
)

// tie is the relative difference below which gains are equal.
const tie = 1e-14

// histogram sums a leaf's slopes by feature and bin. The sums are exact, so one can be had by subtraction.
type histogram struct {
	bands []kernel.Histogram
	// open lists the features in use, ascending. As in LightGBM, one that has no
	// helpful split in a leaf is not tried below it.
	open []int
}

// newHistogram returns one with as many bins as each band's features have, which in a short table are few.
func newHistogram(b *binned) histogram {
	var h histogram
	for edges := range slices.Chunk(b.edges, kernel.Band) {
		h.bands = append(h.bands, make(kernel.Histogram, mostBins(edges)))
	}
	return h
}

// openBands yields the bands that hold an open feature.
func (h *histogram) openBands() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, feature := range h.open {
			if band := feature / kernel.Band; (i == 0 || band != h.open[i-1]/kernel.Band) && !yield(band) {
				return
			}
		}
	}
}

// fill sums the given rows.
func (h *histogram) fill(b *binned, rows []int32, slopes []kernel.Slope) {
	for band := range h.openBands() {
		h.bands[band].Fill(b.bands[band], slopes, rows)
	}
}

func (h *histogram) subtract(part *histogram) {
	for band := range h.openBands() {
		h.bands[band].Subtract(part.bands[band])
	}
}

// split is a way to divide a leaf.
type split struct {
	feature, bin int          // rows at or below the bin go left
	above        kernel.Slope // the sum of the others
	gain         float64
}

// judge holds the penalty and the least curvature of a side, in a tree's fixed-point unit.
type judge struct {
	l2, least float64
	leaf      *kernel.Leaf // room for the one at hand
}

// best returns the split of a leaf with the greatest gain, which is 0 if none helps. It closes the
// features that do not help. As in LightGBM, a bin's rows are estimated from its share of the curvature.
func (j judge) best(h *histogram, edges [][]float64, total kernel.Slope, rows int) (found split) {
	if rows < 2*minRows || total.Second() < max(1, 2*j.least) {
		return split{}
	}
	unsplit := total.First() * total.First() / (total.Second() + j.l2) // twice the loss that the leaf's best value removes
	*j.leaf = kernel.Leaf{
		First: total.First(), Second: total.Second(), Penalty: j.l2, LeastSecond: j.least,
		Density: float64(rows) / total.Second(), LeastRows: minRows, MostRows: float64(rows - minRows),
		Bar: unsplit * (1 + tie), Margin: 1 + tie,
	}
	worth, bin := &j.leaf.Worth, &j.leaf.Bin
	swept, top := -1, 0.0
	h.open = slices.DeleteFunc(h.open, func(feature int) bool {
		band, lane := feature/kernel.Band, feature%kernel.Band
		if band != swept {
			h.bands[band].Cuts(mostBins(edges[feature:min(len(edges), (band+1)*kernel.Band)]), j.leaf)
			swept = band
		}
		if worth[lane] > top {
			top, found = worth[lane]*(1+tie), split{feature: feature, bin: int(bin[lane]) - 1, gain: worth[lane] - unsplit}
		}
		return worth[lane] == 0
	})
	if top > 0 {
		found.above = h.bands[found.feature/kernel.Band].Sum(found.feature%kernel.Band, found.bin+1)
	}
	return found
}

// mostBins returns the most bins that any of some features has.
func mostBins(edges [][]float64) (n int) {
	for _, e := range edges {
		n = max(n, len(e)+1)
	}
	return n
}
