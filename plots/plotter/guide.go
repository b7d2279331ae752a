package plotter

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"
)

// Guide is a dashed vertical line across a plot.
type Guide struct {
	X     float64
	Color color.NRGBA
}

// Plot implements plot.Plotter.
func (g Guide) Plot(c draw.Canvas, p *plot.Plot) {
	Line{X: []float64{g.X, g.X}, Y: []float64{p.Y.Min, p.Y.Max}, Color: g.Color, Width: 1.1, Dashed: true}.Plot(c, p)
}
