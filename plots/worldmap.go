package plots

import (
	"context"
	"image/color"
	"math"
	"slices"

	"ecotone/ml/earth"
	"ecotone/ml/shape"
)

// World draws places on a plain latitude–longitude map.
type World struct {
	coast                 [][]earth.Place
	latitudes, longitudes []float64
	grid                  *earth.Grid // nil for scattered sites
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

// Panel shows each place in the colour of its class: as cells if they form a grid, and otherwise as points.
func (w *World) Panel(class []int32, colors []color.NRGBA) Panel {
	around := func(values []float64, limit float64) Range {
		r := RangeOf(values)
		margin := max(0.04*r.Span(), 1.5)
		return Range{max(r.Min-margin, -limit), min(r.Max+margin, limit)}
	}
	p := Panel{
		X:      Axis{Range: around(w.longitudes, 180), Degrees: East, Link: "longitude"},
		Y:      Axis{Range: around(w.latitudes, 90), Degrees: North, Link: "latitude"},
		Layers: []Layer{land{rings: w.coast, color: Blank}, w.Layer(class, colors)},
		Marks:  []Mark{coastline(w.coast)},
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
func (w *World) Layer(class []int32, colors []color.NRGBA) Layer {
	if w.grid == nil {
		return Points{X: w.longitudes, Y: w.latitudes, Class: class, Colors: colors}
	}
	return gridCells{grid: w.grid, class: class, colors: colors}
}

// Hatch marks some of the places: their cells, or a patch around each site.
func (w *World) Hatch(marked []bool) Layer {
	var few World // of the marked sites alone, which are quick to search
	for i, on := range marked {
		if on {
			few.latitudes, few.longitudes = append(few.latitudes, w.latitudes[i]), append(few.longitudes, w.longitudes[i])
		}
	}
	reach := max(RangeOf(w.longitudes).Span(), RangeOf(w.latitudes).Span()) / 50
	return Hatch{Pattern: Stripes, Exact: w.grid != nil, Where: func(_ context.Context, xs, ys []float64) ([]bool, error) {
		holds := make([]bool, len(xs))
		for k, x := range xs {
			if w.grid == nil {
				holds[k] = few.At(x, ys[k], reach) >= 0
			} else if place := w.At(x, ys[k], 0); place >= 0 {
				holds[k] = marked[place]
			}
		}
		return holds, nil
	}}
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

type gridCells struct {
	grid   *earth.Grid
	class  []int32
	colors []color.NRGBA
}

func (g gridCells) Paint(_ context.Context, p *Pixels) error {
	xs, ys := p.centres()
	columns, colors := make([]int, len(xs)), make([]color.NRGBA, len(g.colors))
	for i, x := range xs {
		columns[i] = g.grid.Column(x)
	}
	for class, c := range g.colors {
		colors[class] = p.theme.flat(c)
	}
	for j, y := range ys {
		row := g.grid.Row(y)
		for i, column := range columns {
			if place := g.grid.Place(row, column); place >= 0 && g.class[place] >= 0 {
				p.set(i, j, colors[g.class[place]])
			}
		}
	}
	return nil
}

// land fills rings by the even–odd rule, so that a lake is a hole.
type land struct {
	rings [][]earth.Place
	color color.NRGBA
	turn  float64 // degrees by which this copy of the world lies to the east
}

func (l land) Paint(_ context.Context, p *Pixels) error {
	crossings := make([][]float64, p.height)
	for _, ring := range l.rings {
		x0, y0 := p.frame.Locate(ring[0].Longitude+l.turn, ring[0].Latitude)
		for _, next := range ring[1:] {
			x1, y1 := p.frame.Locate(next.Longitude+l.turn, next.Latitude)
			for y := max(math.Ceil(min(y0, y1)-0.5), 0) + 0.5; y < min(max(y0, y1), float64(p.height)); y++ {
				crossings[int(y)] = append(crossings[int(y)], x0+(x1-x0)*(y-y0)/(y1-y0))
			}
			x0, y0 = x1, y1
		}
	}
	west, _ := p.frame.Locate(l.turn-180, 0)
	east, _ := p.frame.Locate(l.turn+180, 0)
	clamp := func(x float64) int { return int(max(min(max(x, west)+0.5, east+0.5, float64(p.width)), 0)) }
	for j, xs := range crossings {
		slices.Sort(xs)
		for k := 1; k < len(xs); k += 2 {
			for i := clamp(xs[k-1]); i < clamp(xs[k]); i++ {
				p.set(i, j, p.theme.resolve(l.color))
			}
		}
	}
	return nil
}

type coastline [][]earth.Place

func (c coastline) Draw(a *Area) {
	for _, ring := range c {
		line := Line{Color: Muted, Width: 0.7}
		for _, p := range ring {
			if math.Abs(p.Longitude) > 180 { // a ring that crosses the date line comes again from the other side
				p.Longitude = math.NaN()
			}
			line.X, line.Y = append(line.X, p.Longitude), append(line.Y, p.Latitude)
		}
		line.Draw(a)
	}
}

// Track returns a small map of the stations of a section, in their order, with the first marked.
// Their longitudes may run on past the date line.
func Track(stations []earth.Place, coast [][]earth.Place) Panel {
	line := Line{Color: RGB(0xD7301F), Width: 2}
	for _, p := range stations {
		line.X, line.Y = append(line.X, p.Longitude), append(line.Y, p.Latitude)
	}
	x, y := RangeOf(line.X), RangeOf(line.Y)
	half := max(x.Span(), y.Span(), 12) * 0.62
	east, north := x.Min+x.Span()/2, y.Min+y.Span()/2
	return Panel{
		X: Axis{Range: Range{east - half, east + half}, Hidden: true}, Y: Axis{Range: Range{max(north-half, -90), min(north+half, 90)}, Hidden: true},
		Layers: []Layer{land{coast, RGB(0xA9A49B), -360}, land{coast, RGB(0xA9A49B), 0}, land{coast, RGB(0xA9A49B), 360}},
		Marks:  []Mark{line, Line{X: line.X[:1], Y: line.Y[:1], Color: line.Color, Dots: true}},
	}
}
