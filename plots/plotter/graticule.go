package plotter

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/earth"
	"ecotone/plots/internal/lettering"
	"ecotone/plots/palette"
)

// Graticule draws the edge of the globe on a map, with meridians and parallels. It names them at the left and the
// bottom of what is in view.
type Graticule struct {
	Projection            earth.Projection
	Longitudes, Latitudes plot.Ticker
}

// Plot implements plot.Plotter.
func (g Graticule) Plot(c draw.Canvas, p *plot.Plot) {
	a := newArea(c, p)
	longitudes, latitudes := inView(g.Projection, a.x.Range, a.y.Range)
	if longitudes.Span() <= 0 || latitudes.Span() <= 0 {
		return
	}
	west, east := g.Projection.Meridian-180, g.Projection.Meridian+180
	faint := a.Theme.Muted
	faint.A = 90
	inner, edge := Line{Color: faint, Width: 0.6}, Line{Color: palette.Muted, Width: 1}
	meridians := g.Longitudes.Ticks(longitudes.Min, longitudes.Max)
	parallels := g.Latitudes.Ticks(latitudes.Min, latitudes.Max)
	for _, tick := range meridians {
		g.meridian(inner, tick.Value, latitudes).draw(a)
	}
	for _, tick := range parallels {
		g.parallel(inner, tick.Value).draw(a)
	}
	g.meridian(edge, west, latitudes).draw(a)
	g.meridian(edge, east, latitudes).draw(a)
	g.parallel(edge, -90).draw(a)
	g.parallel(edge, 90).draw(a)
	g.nameMeridians(a, meridians, g.Projection.Parallel(latitudes.Min))
	g.nameParallels(a, parallels)
}

func (g Graticule) meridian(line Line, longitude float64, latitudes Range) Line {
	const steps = 90
	for i := range steps + 1 {
		latitude := latitudes.Min + latitudes.Span()*float64(i)/steps
		x, y := g.Projection.Point(earth.Place{Latitude: latitude, Longitude: longitude})
		line.X, line.Y = append(line.X, x), append(line.Y, y)
	}
	return line
}

func (g Graticule) parallel(line Line, latitude float64) Line {
	p := g.Projection.Parallel(latitude)
	line.X = []float64{p.X(g.Projection.Meridian - 180), p.X(g.Projection.Meridian + 180)}
	line.Y = []float64{p.Y, p.Y}
	return line
}

// nameMeridians writes beneath the lowest parallel in view, or just above it if that is the bottom of the area.
func (g Graticule) nameMeridians(a *area, ticks []plot.Tick, lowest earth.Parallel) {
	letters := a.Letters(0.8, palette.Muted)
	free := a.Min.X
	for _, tick := range ticks {
		at := a.at(lowest.X(tick.Value), lowest.Y)
		at.Y = max(at.Y-0.7*a.Em, a.Min.Y+0.4*a.Em)
		if half := letters.Width(tick.Label) / 2; at.X-half >= free {
			a.text(letters, tick.Label, at, lettering.Centre)
			free = at.X + half + a.Em/3
		}
	}
}

// nameParallels writes to the left of the globe, or above each line if the globe runs on beyond the area.
func (g Graticule) nameParallels(a *area, ticks []plot.Tick) {
	letters := a.Letters(0.8, palette.Muted)
	free := a.Min.Y
	for _, tick := range ticks {
		at := a.at(g.Projection.Point(earth.Place{Latitude: tick.Value, Longitude: g.Projection.Meridian - 180}))
		slant := a.Em * vg.Length(0.3+math.Abs(tick.Value)/120) // the edge leans over the label, toward the poles
		at.X -= slant
		if least := a.Min.X + letters.Width(tick.Label) + a.Em/20; at.X < least {
			at = vg.Point{X: least, Y: at.Y + a.Em/2}
		}
		if at.Y >= free && math.Abs(tick.Value) < 90 {
			a.text(letters, tick.Label, at, lettering.Right)
			free = at.Y + a.Em
		}
	}
}
