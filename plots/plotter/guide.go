package plotter

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"
)

// Guide is a dashed vertical line across a panel.
type Guide struct {
	X     float64
	Color color.NRGBA
}

// Plot implements plot.Plotter.
func (g Guide) Plot(canvas draw.Canvas, plt *plot.Plot) {
	a := newArea(canvas, plt)
	a.line(a.LineStyle(g.Color, 1.1, true), a.at(g.X, a.y.Min), a.at(g.X, a.y.Max))
}
