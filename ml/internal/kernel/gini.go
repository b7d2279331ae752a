package kernel

import "math"

// Purest finds the cut of a histogram with the least Gini impurity, and clears the histogram.
//
// Weights holds a row for each class, whose length is a positive multiple of [Lanes] and whose sum is in totals.
// A side's impurity is its weight times 1 − Σshare². It is summed over pairs of classes, so that a few rows among
// many are not lost to rounding. Purest returns the first bin, of those from first to last, after which the sum of both
// sides is least, and that sum. Both sides of every such cut must have some weight.
func Purest(weights, totals []int32, first, last int, room [][Lanes]int32) (bin int, impurity float32) {
	classes := len(totals)
	bins, room := len(weights)/classes, room[:classes]
	if whole(bins, vector.purest != nil) > 0 {
		best, score := vector.purest(&weights[0], &totals[0], &room[0][0], classes, bins, float32(first), float32(last))
		return best, -2 * score
	}
	clear(room)
	least := float32(math.MaxFloat32)
	for b := range last + 1 {
		if b > first && isEmpty(weights[b:], bins) { // as most are in a small node; it ties with the bin before
			continue
		}
		var below, above, belowPairs, abovePairs float32
		for class, total := range totals {
			room[class][0] += weights[class*bins+b]
			left, right := float32(room[class][0]), float32(total-room[class][0])
			belowPairs, abovePairs = belowPairs+mul(left, below), abovePairs+mul(right, above)
			below, above = below+left, above+right
		}
		if half := belowPairs/below + abovePairs/above; half < least && b >= first {
			bin, least = b, half
		}
	}
	clear(weights)
	return bin, 2 * least
}

// isEmpty reports whether the first of some weights is 0, and each that lies a stride further on.
func isEmpty(weights []int32, stride int) bool {
	var all int32
	for i := 0; i < len(weights); i += stride {
		all |= weights[i]
	}
	return all == 0
}

// Binning puts a rank in the bin (rank − Lowest) · Scale / 2³².
type Binning struct {
	Lowest uint32
	Scale  uint64
}

// Of returns a rank's bin.
func (b Binning) Of(rank uint32) int { return int(uint64(rank-b.Lowest) * b.Scale >> 32) }

// Weigh makes the histogram that [Purest] takes. A sample has its class in its top 16 bits, and its weight in the next 16.
// That is added at its class's start plus its rank's bin. The machine code trusts that those lie within weights.
func Weigh(weights []int32, starts []uint32, samples []uint64, ranks []uint32, b Binning) {
	ranks = ranks[:len(samples)]
	if n := len(samples) &^ 1; n > 0 && vector.weigh != nil { // it takes pairs
		vector.weigh(&weights[0], &starts[0], &samples[0], &ranks[0], n, b.Lowest, b.Scale)
		samples, ranks = samples[n:], ranks[n:]
	}
	for i, s := range samples {
		weights[starts[s>>48]+uint32(b.Of(ranks[i]))] += int32(uint16(s >> 32))
	}
}
