package plots

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"ecotone/plots/internal/lettering"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// colorBar fills an upright bar with a scale's colours, and writes its values to the right.
func (s *sheet) colorBar(scale *plotter.ColorScale, bar vg.Rectangle) {
	bar = s.Snap(bar)
	values := Axis{Range: scale.Range}
	var ticks plot.ConstantTicks
	if len(scale.Levels) > 0 {
		scale, ticks = evenBands(scale, float64(bar.Size().Y/s.Em/1.05))
		values.Range = scale.Range
	} else {
		ticks = values.ticks(bar.Size().Y, s.Em*2.2)
	}
	axes := plot.New()
	axes.X.Min, axes.X.Max = 0, 1
	axes.Y.Min, axes.Y.Max = values.Min, values.Max
	height := func(y float64) float64 { return y }
	ramp := plotter.Field{Scale: scale, Column: func(float64) func(float64) float64 { return height }}
	ramp.Plot(s.part(bar), axes)

	letters := s.Letters(0.88, palette.Muted)
	for _, tick := range ticks {
		y := bar.Min.Y + bar.Size().Y*vg.Length(values.share(tick.Value))
		s.StrokeLine2(s.LineStyle(palette.Muted, 1, false), bar.Max.X, y, bar.Max.X+s.Em/4, y)
		letters.Write(s, tick.Label, vg.Point{X: bar.Max.X + s.Em*0.4, Y: y}, lettering.Left)
	}
}

// evenBands returns a scale with the same colours in bands one unit high, and ticks at as many edges as there is room
// for lines of text.
func evenBands(scale *plotter.ColorScale, lines float64) (*plotter.ColorScale, plot.ConstantTicks) {
	bands := float64(len(scale.Levels) + 1)
	even := &plotter.ColorScale{Range: plotter.Range{Max: bands}, Ramp: scale.Ramp}
	every := int(math.Ceil(bands / max(lines, 1)))
	var ticks plot.ConstantTicks
	for i, level := range scale.Levels {
		even.Levels = append(even.Levels, float64(i+1))
		if i%every == 0 {
			ticks = append(ticks, plot.Tick{Value: float64(i + 1), Label: plotter.LevelLabel(level)})
		}
	}
	return even, ticks
}

// bandLabelsWidth returns the room that a bar of bands needs beside its panel.
func (s *sheet) bandLabelsWidth(scale *plotter.ColorScale) (width vg.Length) {
	for _, level := range scale.Levels {
		width = max(width, 1.9*s.Em+s.Letters(0.88, palette.Muted).Width(plotter.LevelLabel(level)))
	}
	return width
}
