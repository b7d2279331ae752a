package plots

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"ecotone/plots/internal/lettering"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// colorBar is an upright bar of a scale's colours, with its values and its label to the right.
type colorBar struct {
	scale *plotter.ColorScale
	ticks plot.ConstantTicks
	reach vg.Length // of the values, from the panel's data
	label lettering.Block
}

// The distances from a panel's data, in ems.
const (
	barLeft    = 0.5
	barRight   = 1.25
	valuesLeft = 1.65
)

func newColorBar(s plotter.Style, scale *plotter.ColorScale, height vg.Length) colorBar {
	letters := s.Letters(tickSize, palette.Muted)
	bar := colorBar{scale: scale, label: s.Letters(keySize, palette.Ink).Block(scale.Label, height+s.Em, 3)}
	if len(scale.Levels) > 0 {
		bar.scale, bar.ticks = evenBands(scale, float64(height/s.Em/1.05))
	} else {
		bar.ticks = Axis{Range: scale.Range}.roundTicks(letters, height, false)
	}
	for _, tick := range bar.ticks {
		bar.reach = max(bar.reach, letters.Width(tick.Label))
	}
	bar.reach += (valuesLeft + labelGap) * s.Em
	return bar
}

// width returns the room that the bar takes beside its panel.
func (c colorBar) width(em vg.Length) vg.Length { return c.reach + c.label.Height() + labelGap*em }

// draw puts the bar beside a panel's data.
func (c colorBar) draw(s *page, data vg.Rectangle) {
	bar := s.Snap(rect(data.Max.X+barLeft*s.Em, data.Min.Y, data.Max.X+barRight*s.Em, data.Max.Y))
	values := Axis{Range: c.scale.Range}
	axes := plot.New()
	axes.X.Min, axes.X.Max = 0, 1
	axes.Y.Min, axes.Y.Max = values.Min, values.Max
	height := func(y float64) float64 { return y }
	ramp := plotter.Field{Scale: c.scale.In(s.Theme), Column: func(float64) func(float64) float64 { return height }}
	ramp.Plot(s.part(bar), axes)

	letters := s.Letters(tickSize, palette.Muted)
	for _, tick := range c.ticks {
		y := bar.Min.Y + bar.Size().Y*vg.Length(values.share(tick.Value))
		s.StrokeLine2(s.LineStyle(palette.Muted, 1, false), bar.Max.X, y, bar.Max.X+s.Em/4, y)
		letters.Write(s, tick.Label, vg.Point{X: data.Max.X + valuesLeft*s.Em, Y: y}, lettering.Left)
	}
	c.label.WriteUpward(s, vg.Point{X: data.Max.X + c.reach, Y: (bar.Min.Y + bar.Max.Y) / 2})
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
