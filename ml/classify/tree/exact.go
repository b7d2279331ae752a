package tree

import (
	"math"

	"ecotone/ml/internal/kernel"
)

// exactCut returns the purest cut, the lowest where several tie, if it is purer than bar.
func (g *grower) exactCut(samples []sample, ranks []uint32, lo, hi uint32, bar int64) cut {
	if g.fallsShort(samples, ranks, lo, hi, bar) {
		return cut{purity: noCut}
	}
	cells := g.sorter.sort(samples, ranks, lo, hi, g.space(1), len(g.total))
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
	return cut{rank: lo + cells[at].rank, purity: purity}
}

// cellsToASample is the sparsest histogram that is quicker than a sweep.
const cellsToASample = 24

// fallsShort reports whether a histogram shows that no Gini cut is purer than bar, as it does for most features
// in a fraction of a sweep's time. It does not try where the histogram would be nearly empty.
func (g *grower) fallsShort(samples []sample, ranks []uint32, lo, hi uint32, bar int64) bool {
	cuts := int(hi - lo)
	bins, classes := kernel.Padded(cuts+1), len(g.total)
	if g.entropy || bar == noCut || bins*classes > min(len(g.weights), cellsToASample*len(samples)) {
		return false
	}
	weights := g.weights[:bins*classes]
	kernel.Weigh(weights, g.space(bins), samples, ranks, kernel.Binning{Lowest: lo, Scale: 1 << 32})
	_, impurity := kernel.Purest(weights, g.total, 0, cuts-1, g.running)
	rounding := float64(classes+4) * 0x1p-21 // of its sums in float32, twice over
	return ordered(float64(g.whole.weight)-float64(impurity)*(1-rounding)) < bar
}

// sweepEntropy moves a threshold past the cells, and returns the one, from first
// on, that it is best to cut after. If none is purer than bar, best is bar.
func (g *grower) sweepEntropy(cells []cell, first int, bar int64) (at int, best int64) {
	terms, total, left := g.terms, g.total, g.left[:len(g.total)]
	clear(left)
	below, above, best := side{}, g.whole, bar
	for i := range len(cells) - 1 {
		c := &cells[i]
		below, above = terms.move(below, above, left[c.class], total[c.class], c.rows)
		left[c.class] += c.rows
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
		w, moved := int64(c.rows), int64(left[c.class])
		left[c.class] = int32(moved + w)
		below, cross = side{below.weight + w, below.sum + w*(2*moved+w)}, cross+w*int64(total[c.class])
		over, under := giniFraction(below, side{whole.weight - below.weight, whole.sum - 2*cross + below.sum})
		if over > least*under && c.rank != cells[i+1].rank && i >= first {
			if purity := ordered(over / under); purity > best {
				at, best, least = i, purity, nearly*over/under
			}
		}
	}
	return at, best
}
