package transform

import "math"

// curve is the Yeo-Johnson function ψ for one λ, shifted and scaled to be 0 at
// a pivot among the data. Standardising undoes the shift and the scale, which
// keep a large |λ| from overflowing or from rounding all values to one.
//
// With B(u; p) = (uᵖ − 1) / p, ψ(x) is B(1 + x; λ) for x ≥ 0 and −B(1 − x; 2 − λ) below.
type curve [2]branch // for x ≥ 0 and for x < 0

// tableEntries is how many values take as long to curve exactly as a curve's tables take to make.
const tableEntries = 2 * (knots + octaves)

// newCurve takes the pivot as sign(x)·log(1 + |x|).
func newCurve(lambda, pivot float64) *curve {
	c := &curve{{power: lambda, gain: 1}, {power: 2 - lambda, gain: -1}}
	near, far := &c[0], &c[1]
	if pivot < 0 {
		near, far = far, near
	}
	near.shift = math.Abs(pivot)
	far.offset, far.gain = near.exact(0), far.gain*math.Exp(-near.power*near.shift)
	return c
}

// standardise makes the curve give (ψ − centre) / spread.
func (c *curve) standardise(centre, spread float64) {
	for i := range c {
		c[i].offset = (c[i].offset - centre) / spread
		c[i].gain /= spread
	}
	for i := range c {
		if c[i].shift > 0 { // rounding must leave no step down where the branches meet
			c[1-i].offset = c[i].exact(0)
		}
	}
}

// tabulate makes the curve quicker to apply to many values.
func (c *curve) tabulate() {
	c[0].tabulate()
	c[1].tabulate()
}

// apply replaces the first value, and each that lies a stride further on, by the curve's.
// A finite value gives one within ±limit, and any other stays as it is.
func (c *curve) apply(values []float64, stride int, limit float64) {
	for i := 0; i < len(values); i += stride {
		x := values[i]
		b, size := &c[math.Float64bits(x+0)>>63], math.Abs(x)
		if !(size < b.reach) {
			if size <= math.MaxFloat64 {
				values[i] = min(max(b.exact(size), -limit), limit)
			}
			continue
		}
		// 1 + size = 2ᵉ · knot · (1 + r), and B(uv) = B(u) + uᵖ·B(v).
		bits := math.Float64bits(1 + size)
		e, k := (bits>>52-1023)%octaves, bits>>(52-knotBits)%knots
		start := math.Float64frombits(bits &^ (1<<(52-knotBits) - 1))
		r, s := (size-(start-1))/start, &b.series
		r2 := r * r
		rest := r + r2*(s[0]+r*s[1]+r2*(s[2]+r*s[3]+r2*s[4]))
		values[i] = b.octaves[e].value + b.octaves[e].slope*(b.knots[k].value+b.knots[k].slope*rest)
	}
}

// invert returns the x that gives v, or an infinity if v is beyond the curve's limit.
func (c *curve) invert(v float64) float64 {
	b, sign := &c[0], 1.0
	if v < b.exact(0) {
		b, sign = &c[1], -1
	}
	log := (v - b.offset) / b.gain
	if b.power != 0 {
		log = math.Log1p(max(b.power*log, -1)) / b.power
	}
	return sign * math.Expm1(log+b.shift)
}

const (
	knotBits = 8
	knots    = 1 << knotBits // in each doubling of 1 + |x|
	octaves  = 32
	// tabulatedPower bounds the powers for which the series between knots is exact to 13 digits.
	tabulatedPower = 8
)

// branch maps a size to offset + gain·B((1 + size) / exp(shift); power). Its
// tables spare a logarithm and an exponential for each size below reach.
type branch struct {
	power, shift, offset, gain float64

	reach   float64
	octaves [octaves]struct{ value, slope float64 }
	knots   [knots]struct{ value, slope float64 }
	series  [5]float64 // of B(1 + r), from r² on
}

func (b *branch) exact(size float64) float64 {
	return b.offset + b.gain*boxCox(math.Log1p(size)-b.shift, b.power)
}

func (b *branch) tabulate() {
	if math.Abs(b.power) > tabulatedPower {
		return
	}
	for e := range b.octaves {
		start := math.Ldexp(1, e) - 1
		b.octaves[e].value = b.exact(start)
		if !(math.Abs(b.octaves[e].value) <= farthest) {
			break
		}
		b.reach = start
		b.octaves[e].slope = b.gain * math.Exp(b.power*(float64(e)*math.Ln2-b.shift))
	}
	for k := range b.knots {
		value := boxCox(math.Log1p(float64(k)/knots), b.power)
		b.knots[k].value, b.knots[k].slope = value, 1+b.power*value
	}
	term := 1.0
	for n := range b.series {
		term *= (b.power - float64(n+1)) / float64(n+2)
		b.series[n] = term
	}
}

// boxCox returns B(u; power), given the logarithm of u.
func boxCox(log, power float64) float64 {
	if power == 0 {
		return log
	}
	return math.Expm1(power*log) / power
}
