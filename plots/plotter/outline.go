package plotter

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/shape"
	"ecotone/plots/palette"
)

// Outline draws a polygon that can be edited. On the screen it has a ring at each corner, and a dot in the middle of each edge.
type Outline struct {
	Corners shape.Polygon
	Color   color.NRGBA
}

// Plot implements plot.Plotter.
func (o Outline) Plot(canvas draw.Canvas, plt *plot.Plot) {
	a := newArea(canvas, plt)
	edge := Line{Color: o.Color, Width: 1.2, Cased: true}
	for i := range o.Corners {
		from, to := o.Corners[i], o.Corners[(i+1)%len(o.Corners)]
		edge.X, edge.Y = []float64{from[0], to[0]}, []float64{from[1], to[1]}
		edge.Plot(canvas, plt)
	}
	if !a.Handles {
		return
	}
	for _, p := range o.Corners.Midpoints() {
		a.dot(a.at(p[0], p[1]), a.Em*0.17, palette.Ink)
	}
	for _, p := range o.Corners {
		a.dot(a.at(p[0], p[1]), a.Em*0.33, palette.Ink)
		a.dot(a.at(p[0], p[1]), a.Em*0.22, palette.Background)
	}
}
