package view

import (
	"image/color"
	"math"

	"ecotone/assets"
	"ecotone/ml/earth"
	"ecotone/ml/grid"
	"ecotone/plots"
	"ecotone/plots/plotter"
)

// EqualArea declares the projection of a map, and reports whether it is Equal Earth and not the plain one.
func (f *Form) EqualArea() bool {
	const plain, equalArea = "plain", "equal-area"
	return f.Axis("projection", "Projection", plain, []string{plain, equalArea}) == equalArea
}

// OnGlobe reports whether a grid is drawn by latitude and longitude, with a coast and a choice of projection.
// Any other is drawn in its own coordinates.
func OnGlobe(g *grid.Geometry) bool { return g.Geographic || g.Latitude != nil && g.X.Metres() == 0 }

// GridMap draws layers of a grid on a map. A layer has a value for each cell of the map's window, in the order of
// [grid.Grid.Read], and each cell stands for the Step × Step cells of the grid that begin at it.
//
//	m := view.NewGridMap(geometry, geometry.Layer(0, 0, step), view.OnGlobe(geometry) && form.EqualArea())
//	panel := m.Panel(m.Classes(class, colors, unfamiliar))
//	panel.Readout = func(x, y float64) string { … m.At(x, y) … }
//
// Cells are painted at the resolution of the screen or the file, so their edges are sharp. Making the map of a
// curvilinear grid indexes the window's cells, so panels should share one.
type GridMap struct {
	plots.Map
	cells plotter.Lattice
}

// NewGridMap returns the map of a whole grid, on which the cells of a window are drawn.
func NewGridMap(g *grid.Geometry, w grid.Window, equalArea bool) *GridMap {
	m := &GridMap{cells: axisCells{g, w}}
	switch {
	case !OnGlobe(g):
		m.Map = plots.NewPlan(planAxis(g.X, "Easting", "Column"), planAxis(g.Y, "Northing", "Row"))
	case g.Geographic:
		m.Map = globeMap(plotter.RangeOf(g.X.Edges), plotter.RangeOf(g.Y.Edges), equalArea)
	default:
		m.cells = curvedCells{g.NewLocator(w)}
		margin := 1 / float64(max(min(g.X.Len(), g.Y.Len())-1, 1))
		longitudes := plotter.RangeOf(earth.Gather(g.Longitude))
		m.Map = globeMap(longitudes.Pad(margin), plotter.RangeOf(g.Latitude).Pad(margin), equalArea)
	}
	return m
}

// globeMap shows the whole world between its usual edges, whichever convention its longitudes follow.
func globeMap(longitudes, latitudes plotter.Range, equalArea bool) plots.Map {
	shift := earth.WrapLongitude(longitudes.Min) - longitudes.Min
	longitudes = plotter.Range{Min: longitudes.Min + shift, Max: longitudes.Max + shift}
	if longitudes.Span() > 330 {
		longitudes = plotter.Range{Min: -180, Max: 180}
	}
	latitudes = plotter.Range{Min: max(latitudes.Min, -90), Max: min(latitudes.Max, 90)}
	return plots.NewMap(longitudes.Pad(0), latitudes.Pad(0), assets.Coastline(), equalArea)
}

func planAxis(a grid.Axis, length, index string) plots.Axis {
	axis := plots.Axis{Label: index, Range: plotter.RangeOf(a.Edges).Pad(0)}
	if a.Unit != "" {
		axis.Label = length + " (" + a.Unit + ")"
	}
	return axis
}

// Classes paints each cell in the colour of its class, and leaves out those whose class is negative.
// Cells that are unfamiliar, which may be nil, are striped.
func (m *GridMap) Classes(class []int32, colors []color.NRGBA, unfamiliar []bool) plotter.Layer {
	return plotter.GridCells{Grid: m.cells, Projection: m.Projection, Class: class, Colors: colors, Striped: unfamiliar}
}

// Numbers is Classes for values on a colour scale, which the panel's Scale should show. It leaves out NaN.
func (m *GridMap) Numbers(values []float64, scale *plotter.ColorScale, unfamiliar []bool) plotter.Layer {
	class, colors := scale.Shades(values)
	return m.Classes(class, colors, unfamiliar)
}

// At returns the index in the window of the cell at a point of a panel, or -1.
func (m *GridMap) At(x, y float64) int { return m.CellAt(m.cells, x, y) }

// axisCells is a window of a grid whose cells lie along the axes of the map.
type axisCells struct {
	*grid.Geometry
	window grid.Window
}

func (c axisCells) Along(y float64) func(x float64) int {
	w := c.window
	row := thinned(c.Y.Find(y), w.Y, w.Step, w.Height)
	if row < 0 || c.X.Values == nil {
		return func(float64) int { return -1 }
	}
	west := min(c.X.Edges[0], c.X.Edges[c.X.Len()])
	cell, from, to := -1, 0.0, 0.0 // the last answer, which holds between two edges
	return func(x float64) int {
		if c.Geographic {
			x -= 360 * math.Floor((x-west)/360)
		}
		if x > from && x < to {
			return cell
		}
		column := thinned(c.X.Find(x), w.X, w.Step, w.Width)
		if column < 0 {
			return -1
		}
		first := w.X + column*w.Step
		a, b := c.X.Edges[first], c.X.Edges[min(first+w.Step, c.X.Len())]
		cell, from, to = row*w.Width+column, min(a, b), max(a, b)
		return cell
	}
}

// thinned returns which of count cells, a step apart from the first, stands for an index of the grid, or -1.
func thinned(index, first, step, count int) int {
	if index < first || index >= first+count*step {
		return -1
	}
	return (index - first) / step
}

// curvedCells is a window of a curvilinear grid.
type curvedCells struct{ locator *grid.Locator }

func (c curvedCells) Along(latitude float64) func(longitude float64) int {
	return func(longitude float64) int {
		cell, _, _ := c.locator.Find(earth.Place{Latitude: latitude, Longitude: longitude})
		return cell
	}
}
