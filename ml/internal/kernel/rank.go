package kernel

import "math"

// Rank returns an integer that sorts as x does. Integers compare without a
// branch, and without the care for NaN that makes min and max of floats slow.
func Rank(x float32) int32 { return mirror(int32(math.Float32bits(x))) }

// Unrank is the inverse of [Rank].
func Unrank(rank int32) float32 { return math.Float32frombits(uint32(mirror(rank))) }

// mirror reverses the order of the negative numbers.
func mirror(bits int32) int32 { return bits ^ bits>>31&math.MaxInt32 }
