// Package order sorts columns of numbers quickly.
package order

import (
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
	// Measurements repeat a few thousand values, so hashing them first leaves little to sort.
	ranks := make([]uint32, len(values))
	seen := make(map[uint64]uint32)
	var distinct []float64
	for i, v := range values {
		v += 0 // makes -0 equal to 0 as a key
		id, ok := seen[math.Float64bits(v)]
		if !ok {
			id = uint32(len(distinct))
			seen[math.Float64bits(v)] = id
			distinct = append(distinct, v)
		}
		ranks[i] = id
	}
	slices.Sort(distinct)
	rankOf := make([]uint32, len(distinct))
	for rank, v := range distinct {
		rankOf[seen[math.Float64bits(v)]] = uint32(rank)
	}
	for i, id := range ranks {
		ranks[i] = rankOf[id]
	}
	return Ranked{Levels: distinct, Ranks: ranks}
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
