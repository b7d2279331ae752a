package plots

import (
	"image/color"

	"ecotone/ml/shape"
)

// Outline draws a polygon that can be edited. On the screen it has a ring at each corner, and a dot in the middle of each edge.
type Outline struct {
	Corners shape.Polygon
	Color   color.NRGBA
}

// Draw implements Mark.
func (o Outline) Draw(a *Area) {
	edge := Line{Color: o.Color, Width: 1.2, Cased: true}
	for i := range o.Corners {
		from, to := o.Corners[i], o.Corners[(i+1)%len(o.Corners)]
		edge.X, edge.Y = []float64{from[0], to[0]}, []float64{from[1], to[1]}
		edge.Draw(a)
	}
	if a.forFile {
		return
	}
	for _, p := range o.Corners.Midpoints() {
		a.dot(a.at(p[0], p[1]), a.em*0.17, Ink)
	}
	for _, p := range o.Corners {
		a.dot(a.at(p[0], p[1]), a.em*0.33, Ink)
		a.dot(a.at(p[0], p[1]), a.em*0.22, Background)
	}
}
