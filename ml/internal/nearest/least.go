package nearest

// fewNeighbours is the most that are kept in order all through a search, at a cost that grows as their square.
const fewNeighbours = 16

// group is how many of the best fit in registers.
const group = 4

// keepLeast trades candidates until best, which stays in order, holds the least
// of both. It does more comparing than an insertion sort, but no branching.
func keepLeast(best *[group]candidate, others []candidate) {
	b0, b1, b2, b3 := best[0], best[1], best[2], best[3]
	for i, c := range others {
		b0, c = min(b0, c), max(b0, c)
		b1, c = min(b1, c), max(b1, c)
		b2, c = min(b2, c), max(b2, c)
		b3, others[i] = min(b3, c), max(b3, c)
	}
	*best = [group]candidate{b0, b1, b2, b3}
}

// partition moves the candidates below the pivot to the front, without a branch to mispredict, and returns how many.
func partition(all []candidate, pivot candidate) (n int) {
	for i, c := range all {
		all[i], all[n] = all[n], c
		lower := 0
		if c < pivot {
			lower = 1
		}
		n += lower
	}
	return n
}

// split partitions three or more distinct candidates about the median of three, so that neither part is empty.
func split(all []candidate) int {
	a, b, c := all[0], all[len(all)/2], all[len(all)-1]
	return partition(all, max(min(a, b), min(max(a, b), c)))
}

// nth moves the n least of some distinct candidates to the front and the next after them, and returns that one.
func nth(all []candidate, n int) candidate {
	for len(all) > group {
		if at := split(all); n < at {
			all = all[:at]
		} else {
			all, n = all[at:], n-at
		}
	}
	sortCandidates(all)
	return all[n]
}

// sortCandidates sorts distinct candidates. Unlike slices.Sort, it does not branch at each comparison.
func sortCandidates(all []candidate) {
	for len(all) > fewNeighbours {
		at := split(all)
		sortCandidates(all[:at])
		all = all[at:]
	}
	var sorted [fewNeighbours]candidate
	for _, c := range all {
		place := 0
		for _, other := range all {
			lower := 0
			if other < c {
				lower = 1
			}
			place += lower
		}
		sorted[place%fewNeighbours] = c
	}
	copy(all, sorted[:])
}

// least returns the least of some keys. If it were inlined, the compiler would branch at each comparison.
//
//go:noinline
func least(k *[fanOut]uint32) uint32 {
	return min( // as a tree, so that no step waits for all those before
		min(min(min(k[0], k[1]), min(k[2], k[3])), min(min(k[4], k[5]), min(k[6], k[7]))),
		min(min(min(k[8], k[9]), min(k[10], k[11])), min(min(k[12], k[13]), min(k[14], k[15]))))
}
