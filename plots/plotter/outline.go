package plotter

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	stock "gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/shape"
	"ecotone/plots/palette"
)

// Outline draws a polygon that can be edited. Where the style shows handles, it has a ring at each corner and a dot in
// the middle of each edge.
type Outline struct {
	Corners shape.Polygon
	Color   color.NRGBA
}

// Plot implements plot.Plotter.
func (o Outline) Plot(c draw.Canvas, p *plot.Plot) {
	if len(o.Corners) == 0 {
		return
	}
	a := newArea(c, p)
	edge := Line{Color: o.Color, Width: 1.2, Cased: true}
	for _, corner := range slices.Concat(o.Corners, o.Corners[:1]) {
		edge.X, edge.Y = append(edge.X, corner[0]), append(edge.Y, corner[1])
	}
	edge.draw(a)
	if a.Handles {
		a.dots(xysOf(o.Corners.Midpoints()), a.Em*0.17, palette.Ink)
		a.dots(xysOf(o.Corners), a.Em*0.33, palette.Ink)
		a.dots(xysOf(o.Corners), a.Em*0.22, palette.Background)
	}
}

func xysOf(points shape.Polygon) stock.XYs {
	xys := make(stock.XYs, len(points))
	for i, p := range points {
		xys[i] = stock.XY{X: p[0], Y: p[1]}
	}
	return xys
}
