package plots

import (
	"math"

	"gonum.org/v1/plot"

	"ecotone/ml/earth"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// Map is the frame of a map: its axes, its projection and its coast, with nothing on them.
type Map struct {
	Projection earth.Projection
	base       Panel
	coast      *earth.Coast // nil for a plan
}

// NewMap returns a map of a part of the globe, which may run on past the date line.
func NewMap(longitudes, latitudes plotter.Range, coast earth.Coast, equalArea bool) Map {
	middle := (longitudes.Min + longitudes.Max) / 2
	m := Map{Projection: earth.Projection{EqualArea: equalArea, Meridian: middle}, coast: &coast}
	if equalArea {
		m.base = equalAreaPanel(m.Projection, longitudes, latitudes)
		return m
	}
	m.base = Panel{
		X:      Axis{Range: longitudes, Degrees: East, Link: "longitude"},
		Y:      Axis{Range: latitudes, Degrees: North, Link: "latitude"},
		Aspect: 1,
	}
	if latitudes.Span() < 90 { // a region is drawn true to scale at its middle
		m.base.Aspect /= max(math.Cos((latitudes.Min+latitudes.Max)/2*math.Pi/180), 0.3)
	}
	return m
}

// equalAreaPanel has no axes, since its meridians bend. It leaves room around the globe for their names.
func equalAreaPanel(p earth.Projection, longitudes, latitudes plotter.Range) Panel {
	if longitudes.Span() > 300 && latitudes.Span() > 90 {
		longitudes = plotter.Range{Min: p.Meridian - 180, Max: p.Meridian + 180}
		latitudes = plotter.Range{Min: -90, Max: 90}
	}
	widest := p.Parallel(min(max(0, latitudes.Min), latitudes.Max))
	x := plotter.Range{Min: widest.X(longitudes.Min), Max: widest.X(longitudes.Max)}
	y := plotter.Range{Min: p.Parallel(latitudes.Min).Y, Max: p.Parallel(latitudes.Max).Y}
	x.Min -= 0.04 * x.Span()
	y.Min -= 0.06 * y.Span()
	across := Axis{Range: longitudes, Degrees: East}
	up := Axis{Range: latitudes, Degrees: North}
	return Panel{
		X:      Axis{Range: x.Pad(0.005), Hidden: true, Link: "equal-area x"},
		Y:      Axis{Range: y.Pad(0.005), Hidden: true, Link: "equal-area y"},
		Aspect: 1,
		Position: func(x, y float64) []string {
			if at := p.Place(x, y); p.Shows(at) {
				return []string{across.Format(at.Longitude), up.Format(at.Latitude)}
			}
			return nil
		},
	}
}

// NewPlan returns a map in coordinates of its own, which are in one unit. It has no coast.
func NewPlan(across, up Axis) Map {
	across.Link, up.Link = "easting", "northing"
	return Map{base: Panel{X: across, Y: up, Aspect: 1}}
}

// Panel returns the map with some layers between its land and its coastline.
func (m Map) Panel(layers ...plot.Plotter) Panel {
	p := m.base
	p.Plotters = layers
	if m.coast != nil {
		p.Plotters = []plot.Plotter{plotter.Land{Coast: *m.coast, Color: palette.Blank, Projection: m.Projection}}
		p.Plotters = append(p.Plotters, layers...)
		p.Plotters = append(p.Plotters, plotter.Coastline{Coast: *m.coast, Projection: m.Projection})
	}
	if m.Projection.EqualArea {
		lines := plotter.Graticule{Projection: m.Projection, Longitudes: East.ticker(7), Latitudes: North.ticker(7)}
		p.Plotters = append(p.Plotters, lines)
	}
	shape := p.Aspect * p.Y.Span() / p.X.Span() // which must be no sliver
	p.X.Range = p.X.Pad(max(0, shape/1.5-1) / 2)
	p.Y.Range = p.Y.Pad(max(0, 0.3/shape-1) / 2)
	return p
}

// IsWorld reports whether the map has all longitudes.
func (m Map) IsWorld() bool { return m.coast != nil && m.base.X.Span() >= 360 }

// ticker gives round coordinates that divide a range into at most so many parts.
func (d Degrees) ticker(parts float64) plot.Ticker {
	return plot.TickerFunc(func(least, most float64) []plot.Tick {
		a := Axis{Range: plotter.Range{Min: least, Max: most}, Degrees: d}
		return a.evenTicks(a.Span() / parts)
	})
}

// CellAt returns the index of the cell at a point of the map, or -1.
func (m Map) CellAt(cells plotter.Lattice, x, y float64) int {
	at := m.Projection.Place(x, y)
	if m.Projection.EqualArea && !m.Projection.Shows(at) {
		return -1
	}
	return cells.Along(at.Latitude)(at.Longitude)
}
