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

// Pad widens r by a share of its length at each end. A single value becomes a unit interval.
func (r Range) Pad(share float64) Range {
	margin := share * r.Span()
	if r.Span() == 0 {
		margin = 0.5
	}
	return Range{r.Min - margin, r.Max + margin}
}

// Drawable reports whether r rises, and by enough for its pixels to differ in floating point.
func (r Range) Drawable() bool {
	return r.Span() > 1e-9*max(math.Abs(r.Min), math.Abs(r.Max), 1e-90) && r.Span() < 1e100
}

// dataRange returns the bounds of points as a plot.DataRanger does, passing over NaN.
func dataRange(xs, ys []float64) (xmin, xmax, ymin, ymax float64) {
	xmin, xmax = stats.Range(xs)
	ymin, ymax = stats.Range(ys)
	return xmin, xmax, ymin, ymax
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// clamp returns the value from 0 to 1 that is nearest to v.
func clamp(v float64) float64 { return min(max(v, 0), 1) }
