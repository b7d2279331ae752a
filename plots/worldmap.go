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

// World draws places on a plain latitude–longitude map.
type World struct {
	coast                 [][]earth.Place
	latitudes, longitudes []float64
	grid                  *earth.Grid // nil for scattered sites
}

// Panel shows each place in the colour of its class: as cells if they form a grid, and otherwise as points.
func (w *World) Panel(class []int32, colors []color.NRGBA) Panel {
	around := func(values []float64, limit float64) plotter.Range {
		r := plotter.RangeOf(values)
		margin := max(0.04*r.Span(), 1.5)
		return plotter.Range{Min: max(r.Min-margin, -limit), Max: min(r.Max+margin, limit)}
	}
	p := Panel{
		X: Axis{Range: around(w.longitudes, 180), Degrees: East, Link: "longitude"},
		Y: Axis{Range: around(w.latitudes, 90), Degrees: North, Link: "latitude"},
		Plotters: []plot.Plotter{
			plotter.Land{Rings: w.coast, Color: palette.Blank},
			w.Layer(class, colors),
			plotter.Coastline(w.coast),
		},
	}
	// A region is drawn true to scale at its middle, and never as a sliver.
	p.Aspect = 1
	if p.Y.Span() < 90 {
		p.Aspect /= max(math.Cos((p.Y.Min+p.Y.Max)/2*math.Pi/180), 0.3)
	}
	shape := p.Aspect * p.Y.Span() / p.X.Span()
	p.X.Range, p.Y.Range = p.X.Pad(max(0, shape/1.5-1)/2), p.Y.Pad(max(0, 0.3/shape-1)/2)
	return p
}

// Layer paints the places that have a class.
func (w *World) Layer(class []int32, colors []color.NRGBA) plotter.Layer {
	if w.grid == nil {
		return plotter.Points{X: w.longitudes, Y: w.latitudes, Class: class, Colors: colors}
	}
	return plotter.GridCells{Grid: w.grid, Class: class, Colors: colors}
}

// Hatch marks some of the places: their cells, or a patch around each site.
func (w *World) Hatch(marked []bool) plotter.Layer {
	var few World // of the marked sites alone, which are quick to search
	for i, on := range marked {
		if on {
			few.latitudes = append(few.latitudes, w.latitudes[i])
			few.longitudes = append(few.longitudes, w.longitudes[i])
		}
	}
	reach := max(plotter.RangeOf(w.longitudes).Span(), plotter.RangeOf(w.latitudes).Span()) / 50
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
func (w *World) Within(outline shape.Polygon) []bool { return outline.Holds(w.longitudes, w.latitudes) }

// At returns the index of the place at a point of the map, or of the nearest site within reach degrees, or -1.
func (w *World) At(longitude, latitude, reach float64) int {
	if w.grid != nil {
		return w.grid.Place(w.grid.Row(latitude), w.grid.Column(longitude))
	}
	nearest, least := -1, reach*reach
	for i, lat := range w.latitudes {
		if north, east := lat-latitude, w.longitudes[i]-longitude; north*north+east*east <= least {
			nearest, least = i, north*north+east*east
		}
	}
	return nearest
}

// NewWorld returns a map of the places, over the closed rings of a coastline.
func NewWorld(places []earth.Place, coast [][]earth.Place) *World {
	w := &World{coast: coast}
	places = slices.Clone(places)
	for i := range places {
		places[i].Longitude = earth.WrapLongitude(places[i].Longitude)
		w.latitudes, w.longitudes = append(w.latitudes, places[i].Latitude), append(w.longitudes, places[i].Longitude)
	}
	w.grid = earth.FindGrid(places)
	return w
}

// Track returns a small map of the stations of a section, in their order, with the first marked.
// Their longitudes may run on past the date line.
func Track(stations []earth.Place, coast [][]earth.Place) Panel {
	line := plotter.Line{Color: palette.RGB(0xD7301F), Width: 2}
	for _, p := range stations {
		line.X, line.Y = append(line.X, p.Longitude), append(line.Y, p.Latitude)
	}
	x, y := plotter.RangeOf(line.X), plotter.RangeOf(line.Y)
	half := max(x.Span(), y.Span(), 12) * 0.62
	east, north := x.Min+x.Span()/2, y.Min+y.Span()/2
	p := Panel{
		X: Axis{Range: plotter.Range{Min: east - half, Max: east + half}, Hidden: true},
		Y: Axis{Range: plotter.Range{Min: max(north-half, -90), Max: min(north+half, 90)}, Hidden: true},
	}
	for _, turn := range []float64{-360, 0, 360} {
		p.Plotters = append(p.Plotters, plotter.Land{Rings: coast, Color: palette.RGB(0xA9A49B), Turn: turn})
	}
	p.Plotters = append(p.Plotters, line, plotter.Line{X: line.X[:1], Y: line.Y[:1], Color: line.Color, Dots: true})
	return p
}
