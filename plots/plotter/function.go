package plotter

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"
)

// Function draws y as a function of x across the part that is in view.
type Function struct {
	Of   func(x float64) float64
	Line // its style
}

// Plot implements plot.Plotter.
func (f Function) Plot(canvas draw.Canvas, plt *plot.Plot) {
	a := newArea(canvas, plt)
	const points = 60
	for i := range points + 1 {
		x := a.x.value(float64(i) / points)
		f.X, f.Y = append(f.X, x), append(f.Y, f.Of(x))
	}
	f.Line.Plot(canvas, plt)
}
