package tree

import (
	"ecotone/ml/internal/kernel"
)

// A node's range of a feature is cut into leastBins bins and about one more for each sample, up to mostBins.
const leastBins, mostBins = 64, 1024

// binnedCut returns the purest cut between bins that each span equally many of a feature's
// distinct values. That needs no sorting, and the bins narrow as the nodes do.
func (g *grower) binnedCut(samples []sample, ranks []uint32, lo, hi uint32) cut {
	span := uint64(hi-lo) + 1
	used := min(span, mostBins, uint64(leastBins+len(samples))&^(kernel.Lanes-1))
	scale, bins := used<<32/span, kernel.Padded(int(used)) // a rank's bin is (rank − lo)·scale / 2³²
	first, last := 0, int((span-1)*scale>>32)-1
	if g.minLeaf > 1 {
		first, last = allowedBins(g.weights[:bins], ranks, lo, scale, g.minLeaf)
	}
	if first > last {
		return cut{purity: noCut}
	}
	weights := g.weights[:bins*len(g.total)]
	weigh(weights, g.space(bins), samples, ranks, lo, scale)
	bin, impurity := kernel.Purest(weights, g.total, first, last, g.running)
	return cut{rank: lo + uint32((uint64(bin+1)<<32-1)/scale), purity: ordered(float64(g.whole.weight) - float64(impurity))}
}

// allowedBins returns the bins after which a cut leaves enough rows on both sides. It borrows rows, which is zeros.
func allowedBins(rows []int32, ranks []uint32, lo uint32, scale uint64, least int) (first, last int) {
	defer clear(rows)
	for _, rank := range ranks {
		rows[uint64(rank-lo)*scale>>32]++
	}
	first, last = -1, len(rows)
	for n := 0; n < least; n += int(rows[first]) {
		first++
	}
	for n := 0; n < least; n += int(rows[last]) {
		last--
	}
	return first, last - 1
}
