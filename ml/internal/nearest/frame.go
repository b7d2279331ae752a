package nearest

import (
	"math"
	"slices"

	"ecotone/ml"
)

// horizon bounds a sketch's coordinates, so that their squares cannot overflow.
const horizon = 1 << 50

// frame maps rows to float32 sketches. It centres and scales typical rows to
// about 1, so that neither their offset nor their units cost any precision.
type frame struct {
	centre []float64
	scale  float64
}

func newFrame(x ml.Matrix) frame {
	f := frame{centre: make([]float64, x.Cols)}
	sample, spread := make([]float64, min(x.Rows, 63)), 0.0
	for d := range f.centre {
		for i := range sample {
			sample[i] = x.Row(i * x.Rows / len(sample))[d]
		}
		slices.Sort(sample)
		f.centre[d], spread = sample[len(sample)/2], max(spread, sample[len(sample)*3/4]-sample[len(sample)/4])
	}
	_, exponent := math.Frexp(spread)
	f.scale = math.Ldexp(1, -min(500, max(-500, exponent)))
	return f
}

// sketch sets dst to the sketch of a row, and returns its squared length.
func (f frame) sketch(dst []float32, row []float64) (norm2 float64) {
	dst, centre := dst[:len(row)], f.centre[:len(row)]
	for d, v := range row {
		if v = (v - centre[d]) * f.scale; math.Abs(v) > horizon {
			v = math.Copysign(horizon, v)
		}
		dst[d] = float32(v)
		norm2 += float64(dst[d]) * float64(dst[d])
	}
	return norm2
}

// doubt is how far rounding can mislead about distances from one query.
//
// With ε = 2⁻²⁴, a sketch p is off by at most ε‖p‖ ≤ ε(‖q‖ + r) at distance r
// from the query q, and summing n squares costs a relative (n+2)ε/2 of r. So a
// sketched distance is within 2ε‖q‖ + (n+4)ε·r/2 of the true one. One row may
// seem that much too near and another too far, and these allow twice both.
type doubt struct {
	relative, absolute float64
	norm2              float64 // ‖q‖²
}

const epsilon = 1.0 / (1 << 24)

func relativeDoubt(dims int) float64 { return 2 * float64(dims+4) * epsilon }

func (f frame) doubt(norm2 float64) doubt {
	n := float64(len(f.centre))
	underflow := n * (0x1p-60 + 0x1p-510*f.scale) // of squares, in float32 and in float64
	d := doubt{relative: relativeDoubt(len(f.centre)), norm2: norm2, absolute: 8*epsilon*math.Sqrt(norm2) + underflow}
	if norm2 > horizon*horizon/16 || d.relative > 0.1 {
		d.absolute = math.Inf(1)
	}
	return d
}

// limit returns the sketched squared distance beyond which a row is surely
// farther than one that is sketched at distance2.
func (f frame) limit(d doubt, distance2 float32) float32 {
	r := math.Sqrt(float64(distance2))*(1+d.relative) + d.absolute
	if r > horizon/4 || r > 0x1p510*f.scale { // sketches stop at the horizon, and true squares overflow
		return float32(math.Inf(1))
	}
	return float32(r * r)
}
