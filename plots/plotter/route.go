package plotter

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	stock "gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/earth"
	"ecotone/plots/palette"
)

// Route draws a track on a map, with a dot at its start. Where the style shows handles, it has a ring at each other
// corner and a small dot in the middle of each leg.
type Route struct {
	Track      earth.Track
	Projection earth.Projection
	Color      color.NRGBA
}

// Plot implements plot.Plotter.
func (r Route) Plot(c draw.Canvas, p *plot.Plot) {
	const steps = 500
	a := newArea(c, p)
	line := Line{Color: r.Color, Width: 2}
	points := r.points(r.Track.Places(r.Track.Length() / steps))
	for i, point := range points {
		if i > 0 && math.Abs(point.X-points[i-1].X) > 180 { // it leaves at one edge, and comes back at the other
			line.X, line.Y = append(line.X, math.NaN()), append(line.Y, math.NaN())
		}
		line.X, line.Y = append(line.X, point.X), append(line.Y, point.Y)
	}
	line.draw(a)
	corners := r.points(r.Track)
	if a.Handles {
		a.dots(r.points(r.Track.Midpoints()), a.Em*0.22, r.Color)
		a.dots(corners[1:], a.Em*0.4, r.Color)
		a.dots(corners[1:], a.Em*0.26, palette.Background)
	}
	a.dots(corners[:1], a.Em*0.4, r.Color)
}

func (r Route) points(places []earth.Place) stock.XYs {
	points := make(stock.XYs, len(places))
	for i, at := range places {
		at.Longitude = r.Projection.Near(at.Longitude)
		points[i].X, points[i].Y = r.Projection.Point(at)
	}
	return points
}
