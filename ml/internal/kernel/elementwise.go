package kernel

import "math"

// mul is a product that the compiler may not fuse with an addition.
func mul(a, b float32) float32 { return float32(a * b) }

// Exp sets dst = exp(scale·x), to a relative 3e-7. The exponent is held within
// ±69, so results lie between about 1e-30 and 1e30 and are never denormal.
// Here and in the other functions of one slice, dst may be x.
func Exp(dst, x []float32, scale float32) {
	dst = dst[:len(x)]
	n := whole(len(x), vector.exp != nil)
	if n > 0 {
		vector.exp(&dst[0], &x[0], n, scale)
	}
	for i := n; i < len(x); i++ {
		dst[i] = exp(mul(x[i], scale))
	}
}

// exp is 2ⁿ·exp(r) with x = n·ln 2 + r (Cody and Waite, 1980), and a Taylor series for exp(r).
func exp(x float32) float32 {
	const (
		rounder = 3 << 22     // adding it leaves the nearest whole number in the low bits
		ln2     = 355.0 / 512 // short enough that its multiples are exact
	)
	x = min(69, max(-69, x))
	shifted := mul(x, math.Log2E) + rounder
	n := shifted - rounder
	r := x - mul(n, ln2) - mul(n, math.Ln2-ln2)
	sum := float32(1.0 / 720)
	for _, c := range [...]float32{1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1, 1} {
		sum = mul(sum, r) + c
	}
	return math.Float32frombits(math.Float32bits(sum) + math.Float32bits(shifted)<<23)
}

// Sigmoid sets dst = 1/(1 + exp(−x)).
func Sigmoid(dst, x []float32) { logistic(dst, x, -1, 1, 0) }

// Tanh sets dst = tanh x, to within 3e-7.
func Tanh(dst, x []float32) { logistic(dst, x, -2, 2, -1) }

func logistic(dst, x []float32, scale, gain, offset float32) {
	dst = dst[:len(x)]
	n := whole(len(x), vector.logistic != nil)
	if n > 0 {
		vector.logistic(&dst[0], &x[0], n, scale, gain, offset)
	}
	for i := n; i < len(x); i++ {
		dst[i] = gain/(exp(mul(x[i], scale))+1) + offset
	}
}

// Add adds x to sum, value by value.
func Add(sum, x []float32) {
	sum = sum[:len(x)]
	n := whole(len(x), vector.add != nil)
	if n > 0 {
		vector.add(&sum[0], &x[0], n)
	}
	for i := n; i < len(x); i++ {
		sum[i] += x[i]
	}
}

// Raise sets top to the greater of it and x, value by value. Either may win where one is NaN.
func Raise(top, x []float32) {
	top = top[:len(x)]
	n := whole(len(x), vector.raise != nil)
	if n > 0 {
		vector.raise(&top[0], &x[0], n)
	}
	for i := n; i < len(x); i++ {
		top[i] = max(top[i], x[i])
	}
}

// Floor raises the values of x that are below least to it. NaN stays.
func Floor(x []float32, least float32) {
	n := whole(len(x), vector.floor != nil)
	if n > 0 {
		vector.floor(&x[0], n, least)
	}
	for i := n; i < len(x); i++ {
		x[i] = max(x[i], least)
	}
}

// Gate zeroes x wherever by is not positive.
func Gate(x, by []float32) {
	by = by[:len(x)]
	n := whole(len(x), vector.gate != nil)
	if n > 0 {
		vector.gate(&x[0], &by[0], n)
	}
	for i := n; i < len(x); i++ {
		if !(by[i] > 0) {
			x[i] = 0
		}
	}
}

// Adam takes step number t, counted from 1, of the method of Kingma and Ba
// (2015, end of section 2) with β₁ = 0.9, β₂ = 0.999 and ε = 1e-8. It adds
// decay·weight to the gradient, updates the gradient's running mean and mean
// square, moves the weights, and zeroes the gradient.
//
// The moments of an idle weight would shrink into denormal numbers, which are
// many times slower, so gradients and means are rounded to about 1e-17.
func Adam(weight, gradient, mean, meanSquare []float32, t int, rate, decay float32) {
	const grain = 1e-10
	gradient, mean, meanSquare = gradient[:len(weight)], mean[:len(weight)], meanSquare[:len(weight)]
	rate *= float32(math.Sqrt(1-math.Pow(0.999, float64(t))) / (1 - math.Pow(0.9, float64(t))))
	n := whole(len(weight), vector.adam != nil)
	if n > 0 {
		vector.adam(&weight[0], &gradient[0], &mean[0], &meanSquare[0], n, rate, decay)
	}
	for i := n; i < len(weight); i++ {
		g := gradient[i] + mul(weight[i], decay) + grain - grain
		mean[i] = mul(mean[i], 0.9) + mul(g, 0.1) + grain - grain
		meanSquare[i] = max(1e-30, mul(meanSquare[i], 0.999)+mul(square(g), 0.001))
		weight[i] -= mul(mean[i], rate) / (float32(math.Sqrt(float64(meanSquare[i]))) + 1e-8)
		gradient[i] = 0
	}
}
