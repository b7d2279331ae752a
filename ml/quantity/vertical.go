package quantity

import (
	"math"
	"slices"
)

// Vertical counts which way the values of a depth or a pressure run. A vote, unlike their range, is not
// swayed by one stray value.
type Vertical struct {
	Pressure bool
	// The values on each side of 0, and those of them that are further off than a sensor at the surface would read.
	negative, positive, farNegative, farPositive int
}

// Add takes in a value, in metres or decibars. NaN changes nothing.
func (d *Vertical) Add(v float64) {
	const surface = 12
	far := math.Abs(v) > surface
	switch {
	case IsNines(v):
	case v < 0 && far:
		d.farNegative++
	case v > 0 && far:
		d.farPositive++
	case v < 0:
		d.negative++
	case v > 0:
		d.positive++
	}
}

// Settled reports whether the values so far leave no doubt.
func (d *Vertical) Settled() bool {
	return 10*(d.farNegative+d.farPositive) > d.negative+d.positive
}

// Upward reports whether the values are negative below the surface.
// Pressures that are all near it never are, since they are a sensor's offset.
func (d *Vertical) Upward() bool {
	if d.Settled() {
		return d.farNegative > d.farPositive
	}
	return !d.Pressure && d.farPositive == 0 && d.negative > 9*d.positive
}

// IsUpward reports whether q is a depth or a pressure, and its values are negative below the surface.
func (q Quantity) IsUpward(values []float64) bool {
	if q.Role != Depth && q.Role != BottomDepth {
		return false
	}
	if !slices.ContainsFunc(values, func(v float64) bool { return v < 0 }) {
		return false
	}
	vertical := Vertical{Pressure: q.Kind == Pressure}
	for _, v := range values {
		vertical.Add(v)
	}
	return vertical.Upward()
}
