package tree

import (
	"math"
	"slices"

	"ecotone/ml/internal/forks"
	"ecotone/ml/internal/kernel"
)

// method is how a feature's cut is found.
type method int

const (
	exact  method = iota // the best of all
	binned               // the best between bins
	drawn                // one at random
)

// cut is a way to split a node by some feature. It is small enough to be passed in registers.
type cut struct {
	rank      uint32  // samples at or below it go left
	rough     span    // where to sharpen a binned cut, if anywhere
	threshold float64 // of a drawn cut
	purity    int64
}

// noCut is the purity where no cut is allowed.
const noCut = math.MinInt64

// choose returns the feature with the purest cut, among those tried, and that cut. It leaves the samples'
// ranks in that feature in g.chosen. A feature that is constant in the node does not count as tried.
func (g *grower) choose(samples []sample) (chosen int, _ cut) {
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
		feature, ranks := g.features[i], g.ranks[:len(samples)]
		lo, hi := kernel.Gather(ranks, g.columns[feature].Ranks, samples)
		if lo == hi {
			continue
		}
		tried++
		var c cut
		switch g.method {
		case exact:
			c = g.exactCut(samples, ranks, lo, hi, best.purity)
		case binned:
			c = g.binnedCut(samples, ranks, span{lo, hi})
		case drawn:
			c = g.drawnCut(g.columns[feature].Levels, ranks, lo, hi)
		}
		if c.purity > best.purity {
			chosen = feature
			best, g.ranks, g.chosen = c, g.chosen, g.ranks
		}
		if best.purity >= flawless {
			break
		}
	}
	return chosen, g.sharpen(samples, best)
}

// drawnCut draws a threshold uniformly from the range of a feature in the
// node (Geurts, Ernst and Wehenkel, 2006). Every sample has a weight of 1.
func (g *grower) drawnCut(levels []float64, ranks []uint32, lo, hi uint32) cut {
	u := g.random.Float64()
	c := cut{threshold: (1-u)*levels[lo] + u*levels[hi], purity: noCut}
	if c.threshold < levels[lo] || c.threshold >= levels[hi] {
		c.threshold = levels[lo]
	}
	at, found := slices.BinarySearch(levels[lo:hi], c.threshold)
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
	return c
}

// space returns, by class, its place among those of the current node times a stride.
func (g *grower) space(stride int) []uint32 {
	for i, c := range g.present {
		g.slots[c.Class] = uint32(i * stride)
	}
	return g.slots
}
