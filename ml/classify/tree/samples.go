package tree

// A forest spends its time in the loops of this file. Inlined, they would keep their variables on the stack.

// sample is a training row in a node. Above the 32 bits of the row lie 16 for its
// weight, which is how many times it was drawn, and 16 for its class.
type sample = uint64

const unitWeight sample = 1 << 32

func newSample(row int, class int32) sample { return sample(class)<<48 | sample(row) }

func weightOf(s sample) int32 { return int32(uint16(s >> 32)) }
func classOf(s sample) uint32 { return uint32(s >> 48) }

// fill counts the ranks in each bin.
//
//go:noinline
func fill(rows []int32, ranks []uint32, b binning) {
	for _, rank := range ranks {
		rows[b.Of(rank)]++
	}
}

// hold copies ranks to dst, moving those outside a span to its ends.
//
//go:noinline
func hold(dst, ranks []uint32, s span) {
	dst = dst[:len(ranks)]
	for i, rank := range ranks {
		dst[i] = min(max(rank, s.lo), s.hi)
	}
}

// accumulate sets the end of each class that has samples to the weight up to there.
//
//go:noinline
func accumulate(ends []int32, samples []sample) {
	var sum int32
	for _, s := range samples {
		sum += weightOf(s)
		ends[classOf(s)] = sum
	}
}
