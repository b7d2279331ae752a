package plotter

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/earth"
	"ecotone/plots/palette"
)

// Coastline draws closed rings on axes of longitude and latitude, from 180°W to 180°E.
type Coastline [][]earth.Place

// Plot implements plot.Plotter.
func (coast Coastline) Plot(c draw.Canvas, p *plot.Plot) {
	a := newArea(c, p)
	line := Line{Color: palette.Muted, Width: 0.7}
	for _, ring := range coast {
		line.X, line.Y = line.X[:0], line.Y[:0]
		for _, place := range ring {
			if math.Abs(place.Longitude) > 180 { // a ring that crosses the date line comes again from the other side
				place.Longitude = math.NaN()
			}
			line.X, line.Y = append(line.X, place.Longitude), append(line.Y, place.Latitude)
		}
		line.draw(a)
	}
}
