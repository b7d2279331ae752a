package plots

import (
	"context"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"

	"ecotone/ml/earth"
	"ecotone/ml/shape"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// World draws places on a plain map: of latitude and longitude, or of projected coordinates.
type World struct {
	base   Panel        // the axes, with nothing on them
	coast  *earth.Coast // nil for projected coordinates
	xs, ys []float64    // NaN for a place that is not shown
	grid   *earth.Grid  // nil for scattered sites
}

// NewWorld returns a map that is centred on the places, even if they lie across the date line.
func NewWorld(places []earth.Place, coast earth.Coast) *World {
	w := &World{coast: &coast, xs: make([]float64, len(places)), ys: make([]float64, len(places))}
	for i, p := range places {
		w.xs[i], w.ys[i] = p.Longitude, p.Latitude
	}
	w.xs = earth.Gather(w.xs)
	w.findGrid()
	around := func(values []float64, limits plotter.Range) plotter.Range {
		r := plotter.RangeOf(values)
		margin := max(0.04*r.Span(), min(0.25*w.extent(), 1.5), w.cellSide()/2)
		if margin == 0 { // a single place
			margin = 1.5
		}
		return plotter.Range{Min: max(r.Min-margin, limits.Min), Max: min(r.Max+margin, limits.Max)}
	}
	longitudes := plotter.Range{Min: -540, Max: 540}
	if r := plotter.RangeOf(w.xs); r.Span() > 300 && r.Max <= 180 { // the whole world, between its usual edges
		longitudes = plotter.Range{Min: -180, Max: 180}
	}
	w.base = Panel{
		X:      Axis{Range: around(w.xs, longitudes), Degrees: East, Link: "longitude"},
		Y:      Axis{Range: around(w.ys, plotter.Range{Min: -90, Max: 90}), Degrees: North, Link: "latitude"},
		Aspect: 1,
	}
	if up := w.base.Y; up.Span() < 90 { // a region is drawn true to scale at its middle
		w.base.Aspect /= max(math.Cos((up.Min+up.Max)/2*math.Pi/180), 0.3)
	}
	return w
}

// NewProjected returns a map of places whose coordinates are lengths in one unit. It has no coast.
func NewProjected(eastings, northings []float64, across, up string) *World {
	w := &World{xs: eastings, ys: northings}
	w.findGrid()
	around := func(values []float64) plotter.Range {
		r := plotter.RangeOf(values)
		margin := max(0.04*w.extent(), w.cellSide()/2)
		return plotter.Range{Min: r.Min - margin, Max: r.Max + margin}.Pad(0)
	}
	w.base = Panel{
		X:      Axis{Label: across, Range: around(eastings), Link: "easting"},
		Y:      Axis{Label: up, Range: around(northings), Link: "northing"},
		Aspect: 1,
	}
	return w
}

// extent returns the longer side of the rectangle that holds the places.
func (w *World) extent() float64 {
	return max(plotter.RangeOf(w.xs).Span(), plotter.RangeOf(w.ys).Span())
}

// cellSide returns the longer side of a cell, or 0 for scattered sites.
func (w *World) cellSide() float64 {
	if w.grid == nil {
		return 0
	}
	return max(w.grid.LatitudeStep, w.grid.LongitudeStep)
}

// Showing returns the same map with only some of its places drawn.
func (w *World) Showing(shown []bool) *World {
	some := &World{base: w.base, coast: w.coast, xs: slices.Clone(w.xs), ys: w.ys}
	for i, on := range shown {
		if !on {
			some.xs[i] = math.NaN()
		}
	}
	some.findGrid()
	return some
}

func (w *World) findGrid() {
	places := make([]earth.Place, len(w.xs))
	for i := range places {
		places[i] = earth.Place{Latitude: w.ys[i], Longitude: w.xs[i]}
	}
	w.grid = earth.FindGrid(places)
}

// Panel shows each place in the colour of its class: as cells if they form a grid, and otherwise as points.
func (w *World) Panel(class []int32, colors []color.NRGBA) Panel {
	p := w.base
	p.Plotters = []plot.Plotter{w.Layer(class, colors)}
	if w.coast != nil {
		middle := (p.X.Min + p.X.Max) / 2
		land := plotter.Land{Coast: *w.coast, Color: palette.Blank, Meridian: middle}
		p.Plotters = []plot.Plotter{land, p.Plotters[0], plotter.Coastline{Coast: *w.coast, Meridian: middle}}
	}
	shape := p.Aspect * p.Y.Span() / p.X.Span() // which must be no sliver
	p.X.Range = p.X.Pad(max(0, shape/1.5-1) / 2)
	p.Y.Range = p.Y.Pad(max(0, 0.3/shape-1) / 2)
	return p
}

// Layer paints the places that have a class.
func (w *World) Layer(class []int32, colors []color.NRGBA) plotter.Layer {
	if w.grid == nil {
		return plotter.Points{X: w.xs, Y: w.ys, Class: class, Colors: colors}
	}
	return plotter.GridCells{Grid: w.grid, Class: class, Colors: colors}
}

// Specks marks some of the places with small grey dots.
func (w *World) Specks(places []int) plotter.Layer {
	specks := plotter.Points{Colors: []color.NRGBA{palette.Muted}, Small: true}
	for _, i := range places {
		specks.X = append(specks.X, w.xs[i])
		specks.Y = append(specks.Y, w.ys[i])
	}
	return specks
}

// IsGrid reports whether the places are drawn as cells.
func (w *World) IsGrid() bool { return w.grid != nil }

// Hatch marks some of the places: their cells, or a patch around each site.
func (w *World) Hatch(marked []bool) plotter.Layer {
	var few World // of the marked sites alone, which are quick to search
	for i, on := range marked {
		if on {
			few.xs = append(few.xs, w.xs[i])
			few.ys = append(few.ys, w.ys[i])
		}
	}
	reach := w.extent() / 50
	where := func(_ context.Context, xs, ys []float64) ([]bool, error) {
		holds := make([]bool, len(xs))
		for k, x := range xs {
			if w.grid == nil {
				holds[k] = few.At(x, ys[k], reach) >= 0
			} else if place := w.At(x, ys[k], 0); place >= 0 {
				holds[k] = marked[place]
			}
		}
		return holds, nil
	}
	return plotter.Hatch{Where: where, Pattern: plotter.Stripes, Exact: w.grid != nil}
}

// Within returns, for each place, whether it lies inside an outline.
func (w *World) Within(outline shape.Polygon) []bool { return outline.Holds(w.xs, w.ys) }

// At returns the index of the place at a point of the map, or of the nearest site within reach, or -1.
func (w *World) At(x, y, reach float64) int {
	if w.grid != nil {
		return w.grid.Place(w.grid.Row(y), w.grid.Column(x))
	}
	nearest, least := -1, reach*reach
	for i := range w.xs {
		east, north := w.xs[i]-x, w.ys[i]-y
		if distance := east*east + north*north; distance <= least {
			nearest, least = i, distance
		}
	}
	return nearest
}

// Track returns a small map of the stations of a section, in their order, with the first marked.
// Their longitudes may run on past the date line.
func Track(stations []earth.Place, coast earth.Coast) Panel {
	line := plotter.Line{Color: palette.RGB(0xD7301F), Width: 2}
	for _, p := range stations {
		line.X, line.Y = append(line.X, p.Longitude), append(line.Y, p.Latitude)
	}
	x, y := plotter.RangeOf(line.X), plotter.RangeOf(line.Y)
	const leastSpan = 60 // degrees, so that a short track has a coast in sight
	half := max(x.Span(), y.Span(), leastSpan) * 0.62
	east, north := x.Min+x.Span()/2, y.Min+y.Span()/2
	p := Panel{
		X: Axis{Range: plotter.Range{Min: east - half, Max: east + half}, Hidden: true},
		Y: Axis{Range: plotter.Range{Min: max(north-half, -90), Max: min(north+half, 90)}, Hidden: true},
	}
	p.Plotters = append(p.Plotters, plotter.Land{Coast: coast, Color: palette.RGB(0xA9A49B), Meridian: east})
	p.Plotters = append(p.Plotters, line, plotter.Line{X: line.X[:1], Y: line.Y[:1], Color: line.Color, Dots: true})
	return p
}
