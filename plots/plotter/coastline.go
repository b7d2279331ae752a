package plotter

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/earth"
	"ecotone/plots/palette"
)

// Coastline draws a coast on axes of longitude and latitude, which may run on past the date line.
type Coastline struct {
	Coast    earth.Coast
	Meridian float64 // the world is drawn once, within 180° of this longitude
}

// Plot implements plot.Plotter.
func (coast Coastline) Plot(c draw.Canvas, p *plot.Plot) {
	a := newArea(c, p)
	line := Line{Color: palette.Muted, Width: 0.7}
	rings := ringsFor(coast.Coast, a.x.Range, float64(a.Size().X/a.Em))
	for _, part := range partsOfWorld(a.x, coast.Meridian) {
		turn := part.turn
		for _, ring := range rings {
			line.X, line.Y = line.X[:0], line.Y[:0]
			joined := false
			for i, to := range ring[1:] {
				from := ring[i]
				inView := part.meets(from.Longitude+turn, to.Longitude+turn) && a.y.meets(from.Latitude, to.Latitude)
				if !inView || math.Abs(from.Latitude) == 90 || math.Abs(to.Latitude) == 90 { // no coast leads to a pole
					joined = false
					continue
				}
				if !joined {
					line.X = append(line.X, math.NaN(), from.Longitude+turn)
					line.Y = append(line.Y, math.NaN(), from.Latitude)
				}
				line.X = append(line.X, to.Longitude+turn)
				line.Y = append(line.Y, to.Latitude)
				joined = true
			}
			line.draw(a)
		}
	}
}

// meets reports whether some value between a and b lies inside r.
func (r Range) meets(a, b float64) bool { return max(a, b) > r.Min && min(a, b) < r.Max }

// ringsFor returns the rings that suit some longitudes, drawn across so many times the size of text.
func ringsFor(coast earth.Coast, longitudes Range, ems float64) [][]earth.Place {
	const coarsest = 1.5 // degrees to an em, below which the corners of the coarse rings show
	if longitudes.Span() < coarsest*ems {
		return coast.Fine()
	}
	return coast.Coarse()
}

// worldPart is a range of longitudes on a map, and the degrees to add to the rings to bring them there.
type worldPart struct {
	Range
	turn float64
}

// partsOfWorld returns what is in view of the world about a meridian, cut at the date line.
func partsOfWorld(longitudes axis, meridian float64) []worldPart {
	var parts []worldPart
	for _, turn := range []float64{-360, 0, 360} {
		whole := Range{Min: max(turn, meridian) - 180, Max: min(turn, meridian) + 180}
		if shown := longitudes.clip(whole); whole.Span() > 0 && shown.Span() > 0 {
			parts = append(parts, worldPart{Range: shown, turn: turn})
		}
	}
	return parts
}
