package plotter

import (
	"image/color"
	"math"
	"sort"

	"ecotone/plots/palette"
)

// ColorScale maps a range of values onto a ramp.
type ColorScale struct {
	Range
	Ramp palette.Ramp
	// OnDark, if set, replaces the ramp of Cells in the dark theme, where what stands out is what is light.
	OnDark palette.Ramp
	// Label is written along the bar, for a panel whose title does not say what the colours stand for.
	Label string
	// Levels, if there are any, divide the values into bands of one colour each, which are evenly spread along the
	// ramp however wide they are. They must ascend, and Range then plays no part.
	Levels []float64
}

// In returns the scale as a theme shows it.
func (s *ColorScale) In(theme palette.Theme) *ColorScale {
	if s.OnDark == nil || !theme.IsDark() {
		return s
	}
	dark := *s
	dark.Ramp = s.OnDark
	return &dark
}

// At returns the colour of a value.
func (s *ColorScale) At(v float64) color.NRGBA { return s.Ramp.At(s.share(v)) }

// share returns how far along the ramp a value lies, from 0 to 1.
func (s *ColorScale) share(v float64) float64 {
	if len(s.Levels) > 0 {
		band := sort.Search(len(s.Levels), func(i int) bool { return s.Levels[i] > v })
		return float64(band) / float64(len(s.Levels))
	}
	if s.Span() == 0 {
		return 0.5
	}
	return clamp((v - s.Min) / s.Span())
}

// Shades returns 256 colours along the scale, and the index among them of each value, which is -1 for NaN.
func (s *ColorScale) Shades(values []float64) (shade []int32, colors []color.NRGBA) {
	for i := range 256 {
		colors = append(colors, s.Ramp.At(float64(i)/255))
	}
	shade = make([]int32, len(values))
	for i, v := range values {
		shade[i] = -1
		if !math.IsNaN(v) {
			shade[i] = int32(s.share(v)*255 + 0.5)
		}
	}
	return shade, colors
}
