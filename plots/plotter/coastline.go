package plotter

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/earth"
	"ecotone/plots/palette"
)

type Coastline [][]earth.Place

func (c Coastline) Plot(canvas draw.Canvas, plt *plot.Plot) {
	for _, ring := range c {
		line := Line{Color: palette.Muted, Width: 0.7}
		for _, p := range ring {
			if math.Abs(p.Longitude) > 180 { // a ring that crosses the date line comes again from the other side
				p.Longitude = math.NaN()
			}
			line.X, line.Y = append(line.X, p.Longitude), append(line.Y, p.Latitude)
		}
		line.Plot(canvas, plt)
	}
}
