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
		var c cut
		var varies bool
		if g.randomCuts {
			c, varies = g.randomCut(g.features[i], samples)
		} else {
			c, varies = g.bestCut(g.features[i], samples, best.purity)
		}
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

// bestCut returns a feature's purest cut, the lowest where several tie, if it is purer than bar.
func (g *grower) bestCut(feature int, samples []sample, bar int64) (c cut, varies bool) {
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
	sweep := g.sweepGini
	if g.entropy {
		sweep = g.sweepEntropy
	}
	at, purity := sweep(cells[:last+1], first, bar)
	return cut{feature: feature, rank: cells[at].rank, next: cells[at+1].rank, purity: purity}, true
}

// sweepEntropy moves a threshold past the cells, and returns the one, from first
// on, that it is best to cut after. If none is purer than bar, best is bar.
func (g *grower) sweepEntropy(cells []cell, first int, bar int64) (at int, best int64) {
	terms, total, left := g.terms, g.total, g.left[:len(g.total)]
	clear(left)
	below, above, best := side{}, g.whole, bar
	for i := range len(cells) - 1 {
		c := &cells[i]
		below, above = terms.move(below, above, left[c.class], total[c.class], c.weight)
		left[c.class] += c.weight
		if purity := terms.purity(below, above, true); purity > best && c.rank != cells[i+1].rank && i >= first {
			at, best = i, purity
		}
	}
	return at, best
}

// sweepGini is sweepEntropy for the Gini criterion, whose terms need no table:
// Σ(total − left)² = Σtotal² − 2·Σtotal·left + Σleft². It divides only for a cut that comes near the best.
func (g *grower) sweepGini(cells []cell, first int, bar int64) (at int, best int64) {
	const nearly = 1 - 1e-15
	total, left, whole := g.total, g.left[:len(g.total)], g.whole
	clear(left)
	var below side
	var cross int64
	best, least := bar, nearly*math.Float64frombits(uint64(bar)) // noCut is the bits of −0
	for i := range len(cells) - 1 {
		c := &cells[i]
		w, moved := int64(c.weight), int64(left[c.class])
		left[c.class] = int32(moved + w)
		below, cross = side{below.weight + w, below.sum + w*(2*moved+w)}, cross+w*int64(total[c.class])
		over, under := giniFraction(below, side{whole.weight - below.weight, whole.sum - 2*cross + below.sum})
		if over > least*under && c.rank != cells[i+1].rank && i >= first {
			if purity := int64(math.Float64bits(over / under)); purity > best {
				at, best, least = i, purity, nearly*over/under
			}
		}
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
