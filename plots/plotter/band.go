package plotter

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/palette"
)

// Band shades between two curves, faintly enough to see through.
type Band struct {
	X, Low, High []float64
	Color        color.NRGBA
}

// Plot implements plot.Plotter.
func (b Band) Plot(canvas draw.Canvas, plt *plot.Plot) {
	a := newArea(canvas, plt)
	outline := make([]vg.Point, 2*len(b.X))
	for i, x := range b.X {
		outline[i], outline[len(outline)-1-i] = a.at(x, b.Low[i]), a.at(x, b.High[i])
	}
	a.FillPolygon(palette.Tint(a.Theme.Resolve(b.Color)), a.ClipPolygonXY(outline))
}
