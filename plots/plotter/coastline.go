package plotter

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/earth"
	"ecotone/plots/palette"
)

// Coastline draws a coast on a map, which may run on past the date line.
type Coastline struct {
	Coast      earth.Coast
	Projection earth.Projection
}

// Plot implements plot.Plotter.
func (coast Coastline) Plot(c draw.Canvas, p *plot.Plot) {
	a := newArea(c, p)
	line := Line{Color: palette.Muted, Width: 0.7}
	rings := ringsFor(coast.Coast, a.x.Range, float64(a.Size().X/a.Em))
	longitudes, latitudes := inView(coast.Projection, a.x.Range, a.y.Range)
	add := func(at earth.Place) {
		x, y := coast.Projection.Point(at)
		line.X, line.Y = append(line.X, x), append(line.Y, y)
	}
	for _, part := range partsOfWorld(longitudes, coast.Projection.Meridian) {
		for _, ring := range rings {
			line.X, line.Y = line.X[:0], line.Y[:0]
			joined := false
			for i, to := range ring[1:] {
				from := ring[i]
				from.Longitude += part.turn
				to.Longitude += part.turn
				shown := part.meets(from.Longitude, to.Longitude) && latitudes.meets(from.Latitude, to.Latitude)
				if !shown || math.Abs(from.Latitude) == 90 || math.Abs(to.Latitude) == 90 { // no coast leads to a pole
					joined = false
					continue
				}
				if !joined {
					line.X, line.Y = append(line.X, math.NaN()), append(line.Y, math.NaN())
					add(part.within(from, to))
				}
				add(part.within(to, from))
				joined = true
			}
			line.draw(a)
		}
	}
}

// inView returns the longitudes and latitudes of which a rectangle of a map shows something.
func inView(p earth.Projection, x, y Range) (longitudes, latitudes Range) {
	pole := p.Parallel(90).Y
	onGlobe := func(y float64) earth.Parallel { return p.ParallelAt(min(max(y, -pole), pole)) }
	south, north := onGlobe(y.Min), onGlobe(y.Max)
	longitudes = Range{Min: p.Meridian + 180, Max: p.Meridian - 180}
	for _, parallel := range []earth.Parallel{south, north, onGlobe(min(max(0, y.Min), y.Max))} {
		longitudes.Min = max(min(longitudes.Min, parallel.Longitude(x.Min)), p.Meridian-180)
		longitudes.Max = min(max(longitudes.Max, parallel.Longitude(x.Max)), p.Meridian+180)
	}
	return longitudes, Range{Min: south.Latitude, Max: north.Latitude}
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

// within returns one end of a line, or where the line leaves the part if that end lies outside it.
func (part worldPart) within(end, other earth.Place) earth.Place {
	edge := min(max(end.Longitude, part.Min), part.Max)
	if edge == end.Longitude {
		return end
	}
	share := (edge - end.Longitude) / (other.Longitude - end.Longitude)
	return earth.Place{Latitude: end.Latitude + share*(other.Latitude-end.Latitude), Longitude: edge}
}

// partsOfWorld returns what is in view of the world about a meridian, cut at the date line.
func partsOfWorld(longitudes Range, meridian float64) []worldPart {
	var parts []worldPart
	for _, turn := range []float64{-360, 0, 360} {
		west := max(turn-180, meridian-180, longitudes.Min)
		east := min(turn+180, meridian+180, longitudes.Max)
		if west < east {
			parts = append(parts, worldPart{Range: Range{Min: west, Max: east}, turn: turn})
		}
	}
	return parts
}
