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
func (s *ColorScale) At(v float64) color.NRGBA { return s.Ramp.At((v - s.Min) / s.Span()) }
