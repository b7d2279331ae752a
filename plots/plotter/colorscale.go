package plotter

import (
	"image/color"

	"ecotone/plots/palette"
)

// ColorScale maps a range of values onto a ramp.
type ColorScale struct {
	Range
	Ramp palette.Ramp
}

// At returns the colour of a value.
func (s *ColorScale) At(v float64) color.NRGBA { return s.Ramp.At(s.share(v)) }

// share returns how far along the ramp a value lies, from 0 to 1.
func (s *ColorScale) share(v float64) float64 {
	if s.Span() == 0 {
		return 0.5
	}
	return clamp((v - s.Min) / s.Span())
}
