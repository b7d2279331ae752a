package kernel

import "math"

// Gather sets dst to the values that the low 32 bits of each key index, and
// returns their range. The vector code trusts those indices.
func Gather(dst, values []uint32, keys []uint64) (lo, hi uint32) {
	dst = dst[:len(keys)]
	if len(keys) > 0 && vector.gather != nil {
		return vector.gather(&dst[0], &values[0], &keys[0], len(keys))
	}
	lo = math.MaxUint32
	for i, key := range keys {
		v := values[uint32(key)]
		dst[i], lo, hi = v, min(lo, v), max(hi, v)
	}
	return lo, hi
}

// Around returns the greatest of the values that is at most limit, and the least of the others. Both must exist.
func Around(values []uint32, limit uint32) (below, above uint32) {
	under, over := uint32(math.MaxUint32), uint32(math.MaxUint32)
	if vector.around != nil {
		under, over = vector.around(&values[0], len(values), limit)
	} else {
		for _, v := range values { // one on the wrong side wraps around, and so is far away
			under, over = min(under, limit-v), min(over, v-limit-1)
		}
	}
	return limit - under, limit + 1 + over
}
