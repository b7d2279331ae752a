package plotter

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/internal/lettering"
	"ecotone/plots/palette"
)

// Bar is a filled rectangle, with an optional label past its right end.
type Bar struct {
	X, Y  Range
	Color color.NRGBA
	Label string
}

// Plot implements plot.Plotter.
func (b Bar) Plot(canvas draw.Canvas, plt *plot.Plot) {
	a := newArea(canvas, plt)
	r := a.between(b.X.Min, b.Y.Min, b.X.Max, b.Y.Max)
	a.block(r, b.Color)
	letters := a.Letters(0.88, palette.Ink)
	if letters.Size = min(letters.Size, r.Size().Y*1.1); letters.Size > a.Em/2 {
		a.text(letters, b.Label, vg.Point{X: r.Max.X + a.Em/3, Y: (r.Min.Y + r.Max.Y) / 2}, lettering.Left)
	}
}
