package tree

import "ecotone/ml/internal/kernel"

// A node's range of a feature is cut into leastBins bins and about one more for each sample, up to mostBins.
const leastBins, mostBins = 64, 1024

// span is the ranks from lo to hi, both included.
type span struct{ lo, hi uint32 }

// binning divides a span into bins of about equally many ranks.
type binning struct {
	kernel.Binning
	highest uint32
}

func newBinning(s span, samples int) binning {
	ranks := uint64(s.hi-s.lo) + 1
	bins := min(mostBins, (leastBins+samples)/kernel.Lanes*kernel.Lanes)
	return binning{kernel.Binning{Lowest: s.lo, Scale: min(ranks, uint64(bins)) << 32 / ranks}, s.hi}
}

// start returns the lowest rank of a bin.
func (b binning) start(bin int) uint32 { return b.Lowest + uint32((uint64(bin)<<32+b.Scale-1)/b.Scale) }

// hidden returns the span of the bins from first to last, or the zero span if no bin holds two ranks.
func (b binning) hidden(first, last int) span {
	if b.Scale == 1<<32 {
		return span{}
	}
	return span{b.start(first), min(b.highest, b.start(last+1)-1)}
}

// binnedCut returns the purest cut between bins of the samples' ranks. That needs no sorting, and the bins narrow as the nodes do.
func (g *grower) binnedCut(samples []sample, ranks []uint32, within span) cut {
	b := newBinning(within, len(samples))
	first, last := 0, b.Of(b.highest)-1
	bins := kernel.Padded(last + 2)
	if g.minLeaf > 1 {
		first, last = allowedBins(g.weights[:bins], ranks, b, g.minLeaf)
	}
	if first > last { // nearly all the samples share a bin
		return g.closerCut(samples, ranks, b.hidden(first, first))
	}
	weights := g.weights[:bins*len(g.total)]
	kernel.Weigh(weights, g.space(bins), samples, ranks, b.Binning)
	bin, impurity := kernel.Purest(weights, g.total, first, last, g.running)
	c := cut{rank: b.start(bin+1) - 1, purity: ordered(float64(g.whole.weight) - float64(impurity))}
	if g.minLeaf > 1 {
		c.rough = b.hidden(bin, bin+1)
	}
	return c
}

// closerCut is binnedCut within a part of the samples' span.
func (g *grower) closerCut(samples []sample, ranks []uint32, part span) cut {
	if part.lo == part.hi {
		return cut{purity: noCut}
	}
	held := g.held[:len(ranks)]
	hold(held, ranks, part)
	return g.binnedCut(samples, held, part)
}

// sharpen moves the chosen cut to the best place within the bins beside it. Later
// cuts would mend a near miss, but not if its few rows are too few for a leaf.
func (g *grower) sharpen(samples []sample, best cut) cut {
	for c := best; c.rough != (span{}); {
		if c = g.closerCut(samples, g.chosen[:len(samples)], c.rough); c.purity > best.purity {
			best.rank, best.purity = c.rank, c.purity
		}
	}
	return best
}

// allowedBins returns the bins after which a cut leaves enough rows on both sides. It borrows rows, which is zeros.
func allowedBins(rows []int32, ranks []uint32, b binning, least int) (first, last int) {
	fill(rows, ranks, b)
	first, last = -1, len(rows)
	for n := 0; n < least; n += int(rows[first]) {
		first++
	}
	for n := 0; n < least; n += int(rows[last]) {
		last--
	}
	clear(rows)
	return first, last - 1
}
