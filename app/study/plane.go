package study

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"ecotone/ml"
	"ecotone/ml/earth"
	"ecotone/ml/evaluate"
	"ecotone/ml/leak"
	"ecotone/ml/quantity"
	"ecotone/ml/stats"
	"ecotone/ml/table"
)

// Plane is two columns that say where rows lie.
type Plane struct {
	X, Y int           // the columns
	Role quantity.Role // of X: longitude, easting, or none if only its name or its values suggest it
}

// Plane returns the sheet's coordinates, if it has any.
func (s *Sheet) Plane() (Plane, bool) {
	pairs := [][2]quantity.Role{{quantity.Longitude, quantity.Latitude}, {quantity.Easting, quantity.Northing}}
	for _, roles := range pairs {
		x, y := slices.Index(s.Columns, s.First(roles[0])), slices.Index(s.Columns, s.First(roles[1]))
		if x >= 0 && y >= 0 && s.isNumbers(x) && s.isNumbers(y) {
			return Plane{X: x, Y: y, Role: roles[0]}, true
		}
	}
	if p, ok := s.namedPlane(); ok {
		return p, true
	}
	if p, ok := s.gridPlane(); ok {
		return p, true
	}
	if axes := s.unnamedAxes(); len(axes) == 2 {
		return Plane{X: axes[0], Y: axes[1]}, true
	}
	return Plane{}, false
}

// nearEnd reports whether a column is among the first or the last, where a table has its coordinates.
func (s *Sheet) nearEnd(column int) bool { return min(column, len(s.Columns)-1-column) < 8 }

// unnamedAxes returns the column whose values behave as a time's, or the two that behave as a map's, or nil.
// With no label it cannot tell those from measurements that form classes.
func (s *Sheet) unnamedAxes() []int {
	label := s.First(quantity.Label)
	if label == nil {
		return nil
	}
	classes, _ := label.Categories()
	var columns []int
	for j := range s.Columns {
		if s.isPlainNumbers(j) && s.nearEnd(j) && !s.isGrouped(s.Columns[j].Name) {
			columns = append(columns, j)
		}
	}
	rows := s.someRows(2000)
	x := ml.NewMatrix(len(rows), len(columns))
	for i, row := range rows {
		for k, j := range columns {
			x.Row(i)[k] = s.Columns[j].Values[row]
		}
	}
	return take(columns, leak.Axes(x, evaluate.GroupsOf(take(classes, rows))))
}

// unnamedTime returns the column whose values behave as a time's, in a sheet with no dates or positions; or -1.
func (s *Sheet) unnamedTime() int {
	if s.First(quantity.Date) != nil || s.First(quantity.Latitude) != nil || s.First(quantity.Easting) != nil {
		return -1
	}
	if axes := s.unnamedAxes(); len(axes) == 1 {
		return axes[0]
	}
	return -1
}

func (s *Sheet) isNumbers(column int) bool {
	return s.Columns[column].Type == table.Number && s.Columns[column].Flaw == ""
}

func (s *Sheet) isPlainNumbers(column int) bool {
	return column >= 0 && s.isNumbers(column) && s.Quantities[column].Role == quantity.None
}

// namedPlane finds columns called x and y, unless they are small numbers about zero, as scores and anomalies are.
func (s *Sheet) namedPlane() (Plane, bool) {
	find := func(name string) int {
		return slices.IndexFunc(s.Columns, func(c *table.Column) bool { return strings.EqualFold(c.Name, name) })
	}
	p := Plane{X: find("x"), Y: find("y")}
	if !s.isPlainNumbers(p.X) || !s.isPlainNumbers(p.Y) {
		return p, false
	}
	aboutZero := func(column int) bool {
		lo, hi := stats.Range(s.Columns[column].Values)
		return lo < 0 && hi > 0 && hi-lo < 30
	}
	return p, !aboutZero(p.X) || !aboutZero(p.Y)
}

// gridPlane finds neighbouring columns whose values are the axes of a grid.
func (s *Sheet) gridPlane() (Plane, bool) {
	rows := s.someRows(6000)
	var before evaluate.Groups
	for j, c := range s.Columns {
		var levels evaluate.Groups
		if s.isPlainNumbers(j) && s.nearEnd(j) {
			levels = evaluate.GroupsOf(take(c.Values, rows))
		}
		if leak.AreGrid(before, levels) {
			if before.Count < levels.Count { // a map is usually wider than it is high
				return Plane{X: j, Y: j - 1}, true
			}
			return Plane{X: j - 1, Y: j}, true
		}
		before = levels
	}
	return Plane{}, false
}

// someRows returns up to so many rows, chosen at random and in their order.
func (s *Sheet) someRows(enough int) []int {
	random := rand.New(rand.NewPCG(1, 0))
	rows := make([]int, min(s.Rows, enough))
	for i := range rows {
		first, next := i*s.Rows/len(rows), (i+1)*s.Rows/len(rows)
		rows[i] = first + random.IntN(next-first)
	}
	return rows
}

// Positions returns the coordinates of the rows on a plane of their sheet. Longitudes run from −180° to 180°.
func (r *Rows) Positions(p Plane) (x, y []float64) {
	x, y = take(r.Sheet.Columns[p.X].Values, r.Source), take(r.Sheet.Columns[p.Y].Values, r.Source)
	if p.Role == quantity.Longitude {
		for i := range x {
			x[i] = earth.WrapLongitude(x[i])
		}
	}
	return x, y
}

// spansWorld reports whether coordinates with no role have the range of longitudes and latitudes around the world.
func spansWorld(x, y []float64) bool {
	west, east := stats.Range(x)
	south, north := stats.Range(y)
	return east-west > 180 && east-west <= 360 && math.Max(-south, north) <= 90
}
