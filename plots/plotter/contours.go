package plotter

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/internal/number"
)

// Contours draws labelled lines of equal value of a function. It samples the part that is in view each time that it
// draws, so the lines stay right at any zoom. They end cleanly where values are unknown.
type Contours struct {
	// Column returns the values along the vertical at x, NaN where there are none.
	// It is called from several goroutines.
	Column func(x float64) func(y float64) float64
	Color  color.NRGBA
}

// Plot implements plot.Plotter.
func (c Contours) Plot(canvas draw.Canvas, p *plot.Plot) {
	c.trace(newArea(canvas, p)).Plot(canvas, p)
}

// trace finds the contours that are in view.
func (c Contours) trace(a *area) Isolines {
	size := a.Size()
	nodes := func(along axis, length vg.Length) []float64 {
		values := make([]float64, int(length/a.Em*1.6)+2)
		for i := range values {
			values[i] = along.value(float64(i) / float64(len(values)-1))
		}
		return values
	}
	mesh := NewMesh(nodes(a.x, size.X), nodes(a.y, size.Y), c.Column)
	span, n := RangeOf(mesh.values), min(max(int((size.X+size.Y)/a.Em/7), 4), 12)
	lines := mesh.Trace(EvenLevels(span, n))
	for i := range lines {
		lines[i].Color = c.Color
		lines[i].Label = number.Format(lines[i].Level, number.Step(span.Span()/float64(n)))
	}
	return Isolines{Lines: lines}
}
