package tree

import (
	"math/bits"

	"ecotone/ml/internal/order"
)

// cell is samples of one class that share a value.
type cell struct {
	rank        uint32 // above the node's lowest
	class, rows int32
}

// sorter puts a node's samples in the order of a feature.
type sorter struct {
	cells        []cell
	keys, spare  []uint64
	table        []int32  // rows by rank and then class; zero between calls
	filled       []uint64 // a bit for each place in table
	busy, places []uint32 // room for marked
}

// maxTable keeps the table within a core's own cache.
const maxTable = 1 << 17

func newSorter(rows int) *sorter { return &sorter{cells: make([]cell, rows)} }

// sort returns cells in ascending rank, valid until the next call. The samples' ranks lie from lo to hi, and their weights
// are 1. A cell names its class by its entry in numbers, which is below classes.
func (s *sorter) sort(samples []sample, ranks []uint32, lo, hi uint32, numbers []uint32, classes int) []cell {
	shift := bits.Len(uint(classes - 1))
	words := int(hi-lo+1)<<shift/64 + 1
	if 64*words > maxTable || words > 16*len(samples) {
		return s.byKeys(samples, ranks, lo, hi, numbers)
	}
	if words > len(s.filled) {
		s.busy, s.places = make([]uint32, words), make([]uint32, min(len(s.cells), 64*words)+4)
		s.table, s.filled = make([]int32, 64*words), make([]uint64, words)
	}
	tally(s.table, s.filled, ranks, numbers, samples, lo, uint(shift))
	return collect(s.cells, s.table, marked(s.places, s.busy, s.filled[:words]), uint(shift))
}

// tally counts samples into a table. Measurements repeat, so this merges many of them.
//
//go:noinline
func tally(table []int32, filled []uint64, ranks, numbers []uint32, samples []sample, lo uint32, shift uint) {
	ranks = ranks[:len(samples)]
	for i, s := range samples {
		at := (ranks[i]-lo)<<(shift&31) | numbers[classOf(s)]
		table[at]++
		filled[at/64] |= 1 << (at % 64)
	}
}

// marked clears the set bits of filled, and lists them in places, which needs room for 3 more. It
// first lists the busy words and then takes their bits in fours, so that its branches are predictable.
func marked(places, busy []uint32, filled []uint64) []uint32 {
	n := 0
	for w, word := range filled {
		busy[n] = uint32(w)
		n += int((word | -word) >> 63)
	}
	busy, n = busy[:n], 0
	for _, w := range busy {
		word, at := filled[w], n
		filled[w], n = 0, n+bits.OnesCount64(word)
		for ; word != 0; at += 4 {
			p := (*[4]uint32)(places[at : at+4])
			p[0], word = 64*w+uint32(bits.TrailingZeros64(word)), word&(word-1)
			p[1], word = 64*w+uint32(bits.TrailingZeros64(word)), word&(word-1)
			p[2], word = 64*w+uint32(bits.TrailingZeros64(word)), word&(word-1)
			p[3], word = 64*w+uint32(bits.TrailingZeros64(word)), word&(word-1)
		}
	}
	return places[:n]
}

// collect empties the given places of a table into cells.
func collect(cells []cell, table []int32, places []uint32, shift uint) []cell {
	cells, mask := cells[:len(places)], uint32(1)<<shift-1
	for i, at := range places {
		cells[i] = cell{rank: at >> (shift & 31), class: int32(at & mask), rows: table[at]}
		table[at] = 0
	}
	return cells
}

// byKeys sorts samples that would be lost in a table.
func (s *sorter) byKeys(samples []sample, ranks []uint32, lo, hi uint32, numbers []uint32) []cell {
	if len(samples) > len(s.keys) {
		s.keys, s.spare = make([]uint64, len(samples)), make([]uint64, len(samples))
	}
	keys := s.keys[:len(samples)]
	for i, one := range samples {
		keys[i] = uint64(ranks[i]-lo)<<32 | uint64(numbers[classOf(one)])
	}
	for i, key := range order.SortKeys(keys, s.spare, bits.Len32(hi-lo)) {
		s.cells[i] = cell{rank: uint32(key >> 32), class: int32(key), rows: 1}
	}
	return s.cells[:len(samples)]
}
