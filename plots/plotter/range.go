package plotter

import (
	"math"

	"ecotone/ml/stats"
)

// Range is an interval of values, with Min below Max.
type Range struct{ Min, Max float64 }

// RangeOf returns the range of the values that are not NaN.
func RangeOf(values []float64) Range {
	lo, hi := stats.Range(values)
	if lo > hi {
		return Range{0, 1}
	}
	return Range{lo, hi}
}

// Span returns the length of r.
func (r Range) Span() float64 { return r.Max - r.Min }

// The bounds on what an axis can show.
const (
	finest   = 1e-9  // of its length, as a share of its values
	smallest = 1e-90 // value that counts in that
	longest  = 1e100
)

// Pad widens r by a share of its length at each end, and makes it Drawable. A single value becomes a unit interval.
func (r Range) Pad(share float64) Range {
	const farthest = longest / 8
	r = Range{min(max(r.Min, -farthest), farthest), min(max(r.Max, -farthest), farthest)}
	margin := share * r.Span()
	if math.Abs(r.Span()) <= finest*smallest {
		margin = 0.5
	}
	padded := Range{r.Min - margin, r.Max + margin}
	if r.Span() < 0 || padded.Drawable() {
		return padded
	}
	margin = 2 * r.resolution()
	return Range{r.Min - margin, r.Max + margin}
}

// resolution returns the length that a range about here must exceed.
func (r Range) resolution() float64 { return finest * max(math.Abs(r.Min), math.Abs(r.Max), smallest) }

// Drawable reports whether r rises, and by enough for its pixels to differ in floating point.
func (r Range) Drawable() bool { return r.Span() > r.resolution() && r.Span() < longest }

// dataRange returns the bounds of points as a plot.DataRanger does, passing over NaN.
func dataRange(xs, ys []float64) (xmin, xmax, ymin, ymax float64) {
	xmin, xmax = stats.Range(xs)
	ymin, ymax = stats.Range(ys)
	return xmin, xmax, ymin, ymax
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// clamp returns the value from 0 to 1 that is nearest to v.
func clamp(v float64) float64 { return min(max(v, 0), 1) }
