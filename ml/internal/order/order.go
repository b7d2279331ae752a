// Package order sorts columns of numbers quickly.
package order

import (
	"cmp"
	"math"
	"slices"
)

// Ranked is a column reduced to the order of its values.
type Ranked struct {
	Levels []float64 // the distinct values, ascending
	Ranks  []uint32  // each row's index into Levels
}

// Rank ranks finite values.
func Rank(values []float64) Ranked {
	// Measurements repeat a few thousand values, so merging repeats first leaves little to sort.
	m, ranks := newMerger(len(values)), make([]uint32, len(values))
	m.merge(ranks, values)
	kept := m.kept
	levels, rankOf := make([]float64, 0, len(kept)), make([]uint32, len(kept))
	for i, key := range ascending(kept) {
		if v := kept[uint32(key)]; i == 0 || v != levels[len(levels)-1] {
			levels = append(levels, v)
		}
		rankOf[uint32(key)] = uint32(len(levels) - 1)
	}
	for i, id := range ranks {
		ranks[i] = rankOf[id]
	}
	return Ranked{Levels: levels, Ranks: ranks}
}

// Sort sorts values, none of which may be NaN.
func Sort(values []float64) {
	if len(values) < 2000 {
		slices.Sort(values)
		return
	}
	ranked := Rank(values)
	counts := make([]uint32, len(ranked.Levels))
	for _, rank := range ranked.Ranks {
		counts[rank]++
	}
	for rank, count := range counts {
		for i := range count {
			values[i] = ranked.Levels[rank]
		}
		values = values[count:]
	}
}

// Tally returns the values without most of their repeats, in no order, and how many each stands for.
func Tally(values []float64) (kept, counts []float64) {
	var ids [1024]uint32
	m := newMerger(len(values))
	for part := range slices.Chunk(values, len(ids)) {
		m.merge(ids[:], part)
		counts = append(counts, make([]float64, len(m.kept)-len(counts))...)
		for _, id := range ids[:len(part)] {
			counts[id]++
		}
	}
	return m.kept, counts
}

const hashBits = 14

// merger drops most repeats from values. It remembers only the latest value of each hash, so it stays in cache.
type merger struct {
	kept   []float64
	latest [1 << hashBits]uint32
	most   int // values that it will be given
}

func newMerger(values int) merger {
	return merger{kept: make([]float64, 0, min(values, 1<<11)), most: values}
}

// merge sets ids to each value's index among those that are kept.
func (m *merger) merge(ids []uint32, values []float64) {
	const golden = 0x9e3779b97f4a7c15
	kept, ids := m.kept, ids[:len(values)]
	for i, v := range values {
		v += 0 // turns -0 into 0
		b := math.Float64bits(v)
		latest := &m.latest[(b^b>>29)*golden>>(64-hashBits)]
		id := *latest
		if int(id) >= len(kept) || kept[id] != v {
			if len(kept) == cap(kept) {
				kept = slices.Grow(kept, min(3*len(kept), m.most-len(kept)))
			}
			id = uint32(len(kept))
			*latest = id
			kept = append(kept, v)
		}
		ids[i] = id
	}
	m.kept = kept
}

// ascending returns keys whose low 32 bits index the values from least to greatest.
// It sorts by their float32 roundings, and then settles those that round alike.
func ascending(values []float64) []uint64 {
	keys := make([]uint64, len(values))
	for i, v := range values {
		b := math.Float32bits(float32(v))
		b ^= uint32(int32(b)>>31) | 1<<31 // now ordered as the numbers are
		keys[i] = uint64(b)<<32 | uint64(i)
	}
	keys = SortKeys(keys, make([]uint64, len(keys)), 32)
	for lo, hi := 0, 0; lo < len(keys); lo = hi {
		for hi < len(keys) && keys[hi]>>32 == keys[lo]>>32 {
			hi++
		}
		if hi-lo > 1 {
			slices.SortFunc(keys[lo:hi], func(a, b uint64) int { return cmp.Compare(values[uint32(a)], values[uint32(b)]) })
		}
	}
	return keys
}

// Between returns the midpoint of a < b, or a where rounding would reach b.
func Between(a, b float64) float64 {
	if mid := a/2 + b/2; a <= mid && mid < b {
		return mid
	}
	return a
}

// SortKeys sorts keys by the given number of bits above their low 32, and
// returns them in keys or in spare, which must be as long.
func SortKeys(keys, spare []uint64, bits int) []uint64 {
	const digit = 8
	if len(keys) < 48 {
		slices.Sort(keys)
		return keys
	}
	spare = spare[:len(keys)]
	for shift := 32; shift < 32+bits; shift += digit {
		var starts [1 << digit]int32
		for _, k := range keys {
			starts[uint8(k>>shift)]++
		}
		var sum int32
		for d, n := range starts {
			starts[d], sum = sum, sum+n
		}
		for _, k := range keys {
			d := uint8(k >> shift)
			spare[starts[d]] = k
			starts[d]++
		}
		keys, spare = spare, keys
	}
	return keys
}
