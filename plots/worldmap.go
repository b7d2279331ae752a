package plots

import (
	"context"
	"image/color"
	"math"
	"slices"

	"ecotone/ml/earth"
	"ecotone/ml/shape"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// World draws places on a map.
type World struct {
	Map
	places []earth.Place // with NaN for the longitude of one that is not shown
	xs, ys []float64     // where they lie on the map
	grid   *earth.Grid   // nil for scattered sites
}

// NewWorld returns a map that is centred on the places, even if they lie across the date line.
func NewWorld(places []earth.Place, coast earth.Coast, equalArea bool) *World {
	w := &World{xs: make([]float64, len(places)), ys: make([]float64, len(places))}
	for i, p := range places {
		w.xs[i], w.ys[i] = p.Longitude, p.Latitude
	}
	w.xs = earth.Gather(w.xs)
	w.findPlaces()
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
	w.Map = NewMap(around(w.xs, longitudes), around(w.ys, plotter.Range{Min: -90, Max: 90}), coast, equalArea)
	for i, place := range w.places {
		w.xs[i], w.ys[i] = w.Projection.Point(place)
	}
	return w
}

// NewProjected returns a map of places whose coordinates are lengths in one unit. It has no coast.
func NewProjected(eastings, northings []float64, across, up string) *World {
	w := &World{xs: eastings, ys: northings}
	w.findPlaces()
	around := func(values []float64) plotter.Range {
		r := plotter.RangeOf(values)
		margin := max(0.04*w.extent(), w.cellSide()/2)
		return plotter.Range{Min: r.Min - margin, Max: r.Max + margin}.Pad(0)
	}
	w.Map = NewPlan(Axis{Label: across, Range: around(eastings)}, Axis{Label: up, Range: around(northings)})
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
	some := &World{Map: w.Map, places: slices.Clone(w.places), xs: slices.Clone(w.xs), ys: w.ys}
	for i, on := range shown {
		if !on {
			some.xs[i] = math.NaN()
			some.places[i].Longitude = math.NaN()
		}
	}
	some.grid = earth.FindGrid(some.places)
	return some
}

// findPlaces takes the places, and their grid, from coordinates that have not been projected.
func (w *World) findPlaces() {
	w.places = make([]earth.Place, len(w.xs))
	for i := range w.places {
		w.places[i] = earth.Place{Latitude: w.ys[i], Longitude: w.xs[i]}
	}
	w.grid = earth.FindGrid(w.places)
}

// Panel shows each place in the colour of its class: as cells if they form a grid, and otherwise as points.
func (w *World) Panel(class []int32, colors []color.NRGBA) Panel {
	return w.Map.Panel(w.Layer(class, colors))
}

// Layer paints the places that have a class.
func (w *World) Layer(class []int32, colors []color.NRGBA) plotter.Layer {
	if w.grid == nil {
		return plotter.Points{X: w.xs, Y: w.ys, Class: class, Colors: colors}
	}
	return plotter.GridCells{Grid: w.grid, Projection: w.Projection, Class: class, Colors: colors}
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
	var isMarked func(x, y float64) bool
	if w.grid == nil {
		isMarked = w.patchesAround(marked).cover
	} else {
		isMarked = func(x, y float64) bool {
			place := w.CellAt(w.grid, x, y)
			return place >= 0 && marked[place]
		}
	}
	where := func(_ context.Context, xs, ys []float64) ([]bool, error) {
		holds := make([]bool, len(xs))
		for k, x := range xs {
			holds[k] = isMarked(x, ys[k])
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
		return w.CellAt(w.grid, x, y)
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
	plain := earth.Projection{Meridian: east}
	p.Plotters = append(p.Plotters, plotter.Land{Coast: coast, Color: palette.RGB(0xA9A49B), Projection: plain})
	p.Plotters = append(p.Plotters, line, plotter.Line{X: line.X[:1], Y: line.Y[:1], Color: line.Color, Dots: true})
	return p
}
