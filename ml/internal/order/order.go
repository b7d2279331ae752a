// Package order sorts columns of numbers quickly.
package order

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// Ranked is a column reduced to the order of its values.
type Ranked struct {
	Levels []float64 // the distinct values, ascending
	Ranks  []uint32  // each row's index into Levels
}

// Rank ranks finite values.
func Rank(values []float64) Ranked {
	// Measurements repeat a few thousand values, so hashing them first leaves little to sort.
	distinct, ranks := number(values)
	levels, rankOf := make([]float64, len(distinct)), make([]uint32, len(distinct))
	for rank, key := range ascending(distinct) {
		levels[rank], rankOf[uint32(key)] = distinct[uint32(key)], uint32(rank)
	}
	for i, id := range ranks {
		ranks[i] = rankOf[id]
	}
	return Ranked{Levels: levels, Ranks: ranks}
}

// number returns the distinct values in order of appearance, and each value's
// index among them. Its open-addressed table is several times as quick as a map.
func number(values []float64) (distinct []float64, ids []uint32) {
	ids, distinct = make([]uint32, len(values)), make([]float64, 0, min(len(values), 1<<11))
	slots := make([]uint32, 4<<bits.Len(uint(cap(distinct)))) // an index plus 1, or 0 if free
	for i, v := range values {
		v += 0 // makes -0 hash as 0
		at := slot(v, len(slots))
		for slots[at] != 0 && distinct[slots[at]-1] != v {
			at = (at + 1) & (len(slots) - 1)
		}
		if slots[at] != 0 {
			ids[i] = slots[at] - 1
			continue
		}
		ids[i], distinct = uint32(len(distinct)), append(distinct, v)
		slots[at] = ids[i] + 1
		if 3*len(distinct) > len(slots) {
			slots = rehash(distinct, 4*len(slots))
		}
	}
	return distinct, ids
}

// slot hashes v into a table whose size is a power of two.
func slot(v float64, size int) int {
	const golden = 0x9e3779b97f4a7c15
	high, low := bits.Mul64(math.Float64bits(v), golden)
	return int((high^low)*golden>>32) & (size - 1)
}

func rehash(distinct []float64, size int) []uint32 {
	slots := make([]uint32, size)
	for id, v := range distinct {
		at := slot(v, size)
		for slots[at] != 0 {
			at = (at + 1) & (size - 1)
		}
		slots[at] = uint32(id + 1)
	}
	return slots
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
