package plots

import (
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
	axes := plot.New()
	axes.X.Min, axes.X.Max = 0, 1
	axes.Y.Min, axes.Y.Max = values.Min, values.Max
	height := func(y float64) float64 { return y }
	ramp := plotter.Field{Scale: scale, Column: func(float64) func(float64) float64 { return height }}
	ramp.Plot(s.part(bar), axes)

	letters := s.Letters(0.88, palette.Muted)
	for _, tick := range values.ticks(bar.Size().Y, s.Em*2.2) {
		y := bar.Min.Y + bar.Size().Y*vg.Length(values.share(tick.Value))
		s.StrokeLine2(s.LineStyle(palette.Muted, 1, false), bar.Max.X, y, bar.Max.X+s.Em/4, y)
		letters.Write(s, tick.Label, vg.Point{X: bar.Max.X + s.Em*0.4, Y: y}, lettering.Left)
	}
}
