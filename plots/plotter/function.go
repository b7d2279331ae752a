package plotter

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"
)

// Function draws y as a function of x across the part that is in view.
// Unlike gonum's, it breaks at NaN, and samples evenly along a logarithmic axis.
type Function struct {
	Of   func(x float64) float64
	Line // its style
}

// Plot implements plot.Plotter.
func (f Function) Plot(c draw.Canvas, p *plot.Plot) {
	const steps = 60
	a := newArea(c, p)
	f.X, f.Y = make([]float64, steps+1), make([]float64, steps+1)
	for i := range f.X {
		f.X[i] = a.x.value(float64(i) / steps)
		f.Y[i] = f.Of(f.X[i])
	}
	f.draw(a)
}
