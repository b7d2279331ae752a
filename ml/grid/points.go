package grid

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"ecotone/ml/earth"
	"ecotone/ml/table"
)

// Points are places at which to read a grid. Each coordinate is nil if they lack it, and NaN where one does.
type Points struct {
	Latitude, Longitude []float64
	Easting, Northing   []float64 // in metres, in the grid's own coordinate system
	Depth               []float64 // in metres; the top level serves if it is nil
	Date                []float64
}

// At returns a column for each variable, of its value in the cell that holds each point, and that cell.
func At(ctx context.Context, g Grid, p Points) ([]*table.Column, []Cell, error) {
	h := g.Header()
	cells, err := h.place(p)
	if err != nil {
		return nil, nil, err
	}
	if h.Time.Len() > 1 && p.Date == nil {
		return nil, nil, fmt.Errorf("the grid has %d steps of time, and the points have no dates", h.Time.Len())
	}
	for row := range cells {
		depth, time := h.levelAt(p.Depth, row), h.stepAt(p.Date, row)
		cells[row].Depth, cells[row].Time = int32(depth), int32(time)
		if cells[row].X < 0 || cells[row].Y < 0 || depth < 0 || time < 0 {
			cells[row] = Nowhere
		}
	}
	part, err := Pick(ctx, g, cells, h.All())
	if err != nil {
		return nil, nil, err
	}
	t, err := part.Tidy(ctx)
	if err != nil {
		return nil, nil, err
	}
	return t.Columns[len(t.Columns)-len(h.Variables):], cells, nil
}

// place returns the column and the row of each point, of which one is negative if it is off the grid.
func (g *Geometry) place(p Points) ([]Cell, error) {
	isPlaced := p.Latitude != nil && p.Longitude != nil
	isProjected := p.Easting != nil && p.Northing != nil
	var find func(row int) (x, y int)
	switch {
	case isPlaced && g.Geographic:
		find = func(row int) (x, y int) { return g.X.FindLongitude(p.Longitude[row]), g.Y.Find(p.Latitude[row]) }
	case isPlaced && g.Latitude != nil:
		locator := g.NewLocator(g.Layer(0, 0, 1))
		find = func(row int) (x, y int) {
			i, _, _ := locator.Find(earth.Place{Latitude: p.Latitude[row], Longitude: p.Longitude[row]})
			if i < 0 {
				return -1, -1
			}
			return i % g.X.Len(), i / g.X.Len()
		}
	case isProjected && g.X.Metres() > 0:
		find = func(row int) (x, y int) {
			return g.X.Find(p.Easting[row] / g.X.Metres()), g.Y.Find(p.Northing[row] / g.Y.Metres())
		}
	case g.Geographic || g.Latitude != nil:
		return nil, errors.New("the points need columns whose roles are latitude and longitude")
	case g.X.Metres() > 0:
		return nil, errors.New("the grid is projected, and Ecotone does not reproject; " +
			"the points need columns whose roles are easting and northing, in the grid's own coordinates")
	default:
		return nil, errors.New("the grid does not say where its cells are")
	}
	cells := make([]Cell, max(len(p.Latitude), len(p.Easting)))
	for row := range cells {
		x, y := find(row)
		cells[row] = Cell{X: int32(x), Y: int32(y)}
	}
	return cells, nil
}

// levelAt returns the level that holds a row's depth, or -1. The top one reaches up to the surface.
func (g *Geometry) levelAt(depths []float64, row int) int {
	if g.Depth.Len() == 1 {
		return 0
	}
	top := slices.Min(g.Depth.Values)
	if depths == nil {
		return slices.Index(g.Depth.Values, top)
	}
	return g.Depth.Find(max(depths[row], top))
}

// stepAt returns the step that holds a row's date, or -1. A day that has no time of day is taken at noon.
func (g *Geometry) stepAt(dates []float64, row int) int {
	if g.Time.Len() == 1 {
		return 0
	}
	date := dates[row]
	if math.IsNaN(date) {
		return -1
	}
	if date == math.Floor(date) {
		date += 0.5
	}
	// A mean of a day or a month may be dated at its start, its middle or its last day, so its own comes first.
	nearest, _ := slices.BinarySearch(g.Time.Values, date)
	for step := max(nearest-1, 0); step < min(nearest+1, g.Time.Len()); step++ {
		if g.isSameSpan(step, date) {
			return step
		}
	}
	return g.Time.Find(date)
}

// isSameSpan reports whether a step is the only one of its day or its month, and a date lies in that.
func (g *Geometry) isSameSpan(step int, date float64) bool {
	own := g.Time.Values[step]
	switch days := g.Time.width(step); {
	case days >= shortestMonth && days <= 32:
		a, b := table.Time(own), table.Time(date)
		return a.Year() == b.Year() && a.Month() == b.Month()
	case math.Abs(days-1) < 0.01:
		return math.Floor(own) == math.Floor(date)
	}
	return false
}
