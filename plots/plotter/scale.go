package plotter

import (
	"math"

	"gonum.org/v1/plot"
)

// Scale is a plot.Normalizer that is linear or logarithmic, and runs either way.
// Where plot.LogScale panics, at a value that is not positive, it gives a place far beyond the axis's low end.
type Scale struct {
	Log, Invert bool
	// Stretch, if not 0, is the value below which a linear scale is magnified, as for the upper ocean.
	Stretch float64
}

// Magnification is how many times longer a unit is in the stretched part of a scale than in the rest.
const Magnification = 4

// stretched returns where v would lie on a scale with no stretch.
func (s Scale) stretched(v float64) float64 {
	return v + (Magnification-1)*min(v, s.Stretch)
}

// Normalize returns how far along an axis from lo to hi v lies: 0 at the left or bottom, and 1 at the other end.
func (s Scale) Normalize(lo, hi, v float64) float64 {
	if s.Log {
		lo, hi, v = logarithm(lo), logarithm(hi), logarithm(v)
	} else if s.Stretch != 0 {
		lo, hi, v = s.stretched(lo), s.stretched(hi), s.stretched(v)
	}
	if s.Invert {
		return (hi - v) / (hi - lo)
	}
	return (v - lo) / (hi - lo)
}

// Value is the inverse of Normalize.
func (s Scale) Value(lo, hi, share float64) float64 {
	switch {
	case s.Log:
		return math.Exp(Scale{Invert: s.Invert}.Value(logarithm(lo), logarithm(hi), share))
	case s.Stretch != 0:
		v := Scale{Invert: s.Invert}.Value(s.stretched(lo), s.stretched(hi), share)
		return max(v/Magnification, v-(Magnification-1)*s.Stretch)
	case s.Invert:
		return hi - share*(hi-lo)
	}
	return lo + share*(hi-lo)
}

func logarithm(v float64) float64 { return math.Log(max(v, 1e-300)) }

// axis is the range and the scale of one of a plot's axes.
type axis struct {
	Range
	scale plot.Normalizer
}

func axisOf(a *plot.Axis) axis { return axis{Range{a.Min, a.Max}, ownScale(a.Scale)} }

// ownScale returns the Scale that does the same as one of gonum/plot's, and any other normalizer as it is.
func ownScale(n plot.Normalizer) plot.Normalizer {
	switch n := n.(type) {
	case plot.LinearScale:
		return Scale{}
	case plot.LogScale:
		return Scale{Log: true}
	case plot.InvertedScale:
		if s, ok := ownScale(n.Normalizer).(Scale); ok {
			s.Invert = !s.Invert
			return s
		}
	}
	return n
}

// isStockLog reports whether n is gonum/plot's own logarithmic scale, either way up.
func isStockLog(n plot.Normalizer) bool {
	if inverted, ok := n.(plot.InvertedScale); ok {
		return isStockLog(inverted.Normalizer)
	}
	_, log := n.(plot.LogScale)
	return log
}

// clip returns the part of r, whose ends may be either way round, that is in view. Its span is not positive if none is.
func (a axis) clip(r Range) Range {
	return Range{max(min(r.Min, r.Max), a.Min), min(max(r.Min, r.Max), a.Max)}
}

// share returns how far along the axis v lies: 0 at the left or bottom, and 1 at the other end.
func (a axis) share(v float64) float64 { return a.scale.Normalize(a.Min, a.Max, v) }

// value is the inverse of share. On a scale of the caller's own it is found by bisection, within the axis.
func (a axis) value(share float64) float64 {
	if s, ok := a.scale.(Scale); ok {
		return s.Value(a.Min, a.Max, share)
	}
	before, after := a.Min, a.Max
	if a.share(before) > a.share(after) {
		before, after = after, before
	}
	for range 52 {
		middle := (before + after) / 2
		if a.share(middle) < share {
			before = middle
		} else {
			after = middle
		}
	}
	return (before + after) / 2
}

func (a axis) linear() bool {
	s, ok := a.scale.(Scale)
	return ok && !s.Log && s.Stretch == 0
}
