package tree

import (
	"math/bits"

	"ecotone/ml/internal/order"
)

// sample is a training row in a node.
type sample struct {
	row    int32
	class  int32 // numbered among the classes in the node
	weight int32 // how many times the row was drawn
}

// cell is samples of one class that share a value.
type cell struct {
	rank         uint32
	class        int32
	rows, weight int32
}

// sorter puts a node's samples in the order of a feature.
type sorter struct {
	cells        []cell
	keys, spare  []uint64
	table        []uint64 // rows<<32 | weight, by rank and then class; zero between calls
	filled       []uint64 // a bit for each place in table
	busy, places []uint32 // room for marked
}

// maxTable keeps the table within a core's own cache.
const maxTable = 1 << 17

func newSorter(rows int) *sorter { return &sorter{cells: make([]cell, rows)} }

// sort returns cells in ascending rank, valid until the next call.
func (s *sorter) sort(column order.Ranked, samples []sample, classes int) []cell {
	shift := bits.Len(uint(classes - 1))
	words := len(column.Levels)<<shift/64 + 1
	if 64*words > maxTable || words > 16*len(samples) {
		return s.byKeys(column, samples)
	}
	if words > len(s.filled) {
		s.busy, s.places = make([]uint32, words), make([]uint32, min(len(s.cells), 64*words)+4)
		s.table, s.filled = make([]uint64, 64*words), make([]uint64, words)
	}
	tally(s.table, s.filled, column.Ranks, samples, uint(shift))
	return collect(s.cells, s.table, marked(s.places, s.busy, s.filled[:words]), uint(shift))
}

// tally counts samples into a table. Measurements repeat, so this merges many of them.
func tally(table, filled []uint64, ranks []uint32, samples []sample, shift uint) {
	for _, s := range samples {
		at := ranks[s.row]<<(shift&31) | uint32(s.class)
		table[at] += 1<<32 | uint64(uint32(s.weight))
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
func collect(cells []cell, table []uint64, places []uint32, shift uint) []cell {
	cells, mask := cells[:len(places)], uint32(1)<<shift-1
	for i, at := range places {
		cells[i] = cell{rank: at >> (shift & 31), class: int32(at & mask), rows: int32(table[at] >> 32), weight: int32(table[at])}
		table[at] = 0
	}
	return cells
}

// byKeys sorts samples that would be lost in a table.
func (s *sorter) byKeys(column order.Ranked, samples []sample) []cell {
	if len(samples) > len(s.keys) {
		s.keys, s.spare = make([]uint64, len(samples)), make([]uint64, len(samples))
	}
	keys := s.keys[:len(samples)]
	for i, one := range samples {
		keys[i] = uint64(column.Ranks[one.row])<<32 | uint64(i)
	}
	for i, key := range order.SortKeys(keys, s.spare, bits.Len(uint(len(column.Levels)-1))) {
		one := samples[uint32(key)]
		s.cells[i] = cell{rank: uint32(key >> 32), class: one.class, rows: 1, weight: one.weight}
	}
	return s.cells[:len(samples)]
}
