package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestGatherAndAround(t *testing.T) {
	random, values := rand.New(rand.NewPCG(1, 2)), make([]uint32, 100)
	for i := range values {
		values[i] = random.Uint32()
	}
	for n := 2; n < 50; n++ {
		keys, want := make([]uint64, n), make([]uint32, n+1)
		for i, at := range random.Perm(len(values))[:n] {
			keys[i], want[i] = random.Uint64()<<32|uint64(at), values[at]
		}
		sorted, at := slices.Sorted(slices.Values(want[:n])), random.IntN(n-1)
		levels(func(name string) {
			dst := make([]uint32, n+1)
			if lo, hi := Gather(dst, values, keys); !slices.Equal(dst, want) || lo != sorted[0] || hi != sorted[n-1] {
				t.Errorf("%s gathers %v, from %d to %d, want %v", name, dst, lo, hi, want)
			}
			for _, limit := range []uint32{sorted[at], sorted[at+1] - 1} {
				if below, above := Around(dst[:n], limit); below != sorted[at] || above != sorted[at+1] {
					t.Errorf("%s finds %d and %d around %d, in %v", name, below, above, limit, sorted)
				}
			}
		})
	}
}

func TestDivideKeepsTheOrderOnBothSides(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := range 70 {
		keys, values, limit := make([]uint64, n), make([]uint32, n), random.Uint32N(4)<<30
		var below, above []uint64
		for i := range keys {
			keys[i], values[i] = random.Uint64(), random.Uint32N(4)<<30
			if values[i] <= limit {
				below = append(below, keys[i])
			} else {
				above = append(above, keys[i])
			}
		}
		levels(func(name string) {
			got := slices.Clone(keys)
			kept := Divide(got, make([]uint64, n), values, limit)
			if !slices.Equal(got[:kept], below) || !slices.Equal(got[kept:], above) {
				t.Errorf("%s gives %v and %v, want %v and %v", name, got[:kept], got[kept:], below, above)
			}
		})
	}
}
