package tree

import (
	"math"
	"slices"

	"ecotone/ml/internal/forks"
	"ecotone/ml/internal/order"
)

// cut is a way to split a node.
type cut struct {
	feature    int
	rank, next uint32 // samples at or below rank go left; next is the lowest rank of the others
	threshold  float64
	purity     int64
}

// noCut is the purity where no cut is allowed.
const noCut = math.MinInt64

// choose returns the purest cut among the features that are tried. One that
// is constant in the node does not count as tried.
func (g *grower) choose(samples []sample) cut {
	best, tried := cut{purity: noCut}, 0
	flawless := int64(math.MaxInt64)
	if len(g.total) == 2 {
		flawless = g.terms.purity(g.terms.side(g.total[:1]), g.terms.side(g.total[1:]), g.entropy)
	}
	for i := 0; i < len(g.features) && tried < g.tries && !g.cancelled(len(samples)); i++ {
		if g.random != nil {
			j := i + g.random.IntN(len(g.features)-i)
			g.features[i], g.features[j] = g.features[j], g.features[i]
		}
		find := g.bestCut
		if g.randomCuts {
			find = g.randomCut
		}
		c, varies := find(g.features[i], samples)
		tried += forks.Bit(varies)
		if varies && c.purity > best.purity {
			best = c
		}
		if best.purity >= flawless {
			break
		}
	}
	if levels := g.columns[best.feature].Levels; !g.randomCuts {
		best.threshold = order.Between(levels[best.rank], levels[best.next])
	}
	return best
}

// bestCut returns a feature's purest cut, the lowest where several tie.
func (g *grower) bestCut(feature int, samples []sample) (c cut, varies bool) {
	cells := g.sorter.sort(g.columns[feature], samples, len(g.total))
	if cells[0].rank == cells[len(cells)-1].rank {
		return cut{}, false
	}
	// The cuts after cells first to last-1 leave enough rows on both sides.
	first, last := 0, len(cells)-1
	for rows := int(cells[first].rows); rows < g.minLeaf; rows += int(cells[first].rows) {
		first++
	}
	for rows := int(cells[last].rows); rows < g.minLeaf; rows += int(cells[last].rows) {
		last--
	}
	at, purity := g.sweep(cells[:last+1], first)
	return cut{feature: feature, rank: cells[at].rank, next: cells[at+1].rank, purity: purity}, true
}

// sweep moves a threshold past the cells, and returns the one, from first on, that it is best to cut after.
func (g *grower) sweep(cells []cell, first int) (at int, best int64) {
	terms, total, left := g.terms, g.total, g.left[:len(g.total)]
	clear(left)
	below, above := side{}, g.whole
	best = noCut
	for i := range len(cells) - 1 {
		c := &cells[i]
		below, above = terms.move(below, above, left[c.class], total[c.class], c.weight)
		left[c.class] += c.weight
		purity := terms.purity(below, above, g.entropy)
		if c.rank == cells[i+1].rank {
			purity = noCut
		}
		if i < first {
			purity = noCut
		}
		at += (i - at) & -forks.Bit(purity > best)
		best = max(best, purity)
	}
	return at, best
}

// randomCut draws a threshold uniformly from the range of a feature in the
// node (Geurts, Ernst and Wehenkel, 2006). Every sample has a weight of 1.
func (g *grower) randomCut(feature int, samples []sample) (c cut, varies bool) {
	column, ranks := g.columns[feature], g.ranks[:len(samples)]
	lo, hi := gather(ranks, column.Ranks, samples)
	if lo == hi {
		return cut{}, false
	}
	u := g.random.Float64()
	c = cut{feature: feature, threshold: (1-u)*column.Levels[lo] + u*column.Levels[hi], purity: noCut}
	if c.threshold < column.Levels[lo] || c.threshold >= column.Levels[hi] {
		c.threshold = column.Levels[lo]
	}
	at, found := slices.BinarySearch(column.Levels[lo:hi], c.threshold)
	c.rank = lo + uint32(at-forks.Bit(!found))
	below, above := side{}, g.whole
	for _, total := range g.total {
		var n int
		for _, rank := range ranks[:total] {
			n += forks.Bit(rank <= c.rank)
		}
		below, above = g.terms.move(below, above, 0, total, int32(n))
		ranks = ranks[total:]
	}
	if min(below.weight, above.weight) >= int64(g.minLeaf) {
		c.purity = g.terms.purity(below, above, g.entropy)
	}
	return c, true
}

// gather copies the samples' ranks to dst, and returns their range.
func gather(dst, ranks []uint32, samples []sample) (lo, hi uint32) {
	lo, dst = math.MaxUint32, dst[:len(samples)]
	for i := range samples {
		rank := ranks[samples[i].row]
		dst[i], lo, hi = rank, min(lo, rank), max(hi, rank)
	}
	return lo, hi
}
