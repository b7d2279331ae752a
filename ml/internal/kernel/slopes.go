package kernel

// Slope holds the first derivative of a loss in its high 32 bits and the second
// in its low 32, in fixed point. One addition sums both, and exactly.
type Slope int64

// First returns the first derivative.
func (s Slope) First() float64 { return float64(int64(s >> 32)) }

// Second returns the second derivative, which is never negative.
func (s Slope) Second() float64 { return float64(int64(uint32(s))) }

// Normalise sets p = p·scale, held within [least, 1], and returns Σ|p − hit| to
// a relative 2e-5. Here and in [Slopes], hit is 1 where label is class, and otherwise 0.
func Normalise(p, scale, label []float32, class, least float32) (sum float64) {
	const block = 256 * Lanes // bounds the rounding of a float32 sum
	scale, label = scale[:len(p)], label[:len(p)]
	for lo := 0; lo < len(p); lo += block {
		var sums [Lanes]float32
		hi := min(len(p), lo+block)
		n := whole(hi-lo, vector.normalise != nil)
		if n > 0 {
			vector.normalise(&sums[0], &p[lo], &scale[lo], &label[lo], n, class, least)
		}
		for i := lo + n; i < hi; i++ {
			p[i] = min(1, max(least, p[i]*scale[i]))
			miss := p[i]
			if label[i] == class {
				miss = 1 - miss
			}
			sums[i%Lanes] += miss
		}
		for _, s := range sums {
			sum += float64(s)
		}
	}
	return sum
}

// Slopes sets the derivatives of the cross-entropy of probabilities p, which
// are first·(p − hit) and second·p·(1 − p). Both must be smaller than 2³¹.
func Slopes(dst []Slope, p, label []float32, class, first, second float32) {
	dst, label = dst[:len(p)], label[:len(p)]
	n := whole(len(p), vector.slopes != nil)
	if n > 0 {
		vector.slopes((*int64)(&dst[0]), &p[0], &label[0], n, class, first, second)
	}
	for i := n; i < len(p); i++ {
		miss, half := p[i], float32(0.5)
		if label[i] == class {
			miss, half = miss-1, -half
		}
		dst[i] = Slope(mul(miss, first)+half)<<32 + Slope(mul(mul(p[i], 1-p[i]), second)+0.5)
	}
}
