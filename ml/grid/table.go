package grid

import (
	"cmp"
	"context"
	"math"
	"slices"

	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// Cell is one cell of a grid, by its index along each axis.
type Cell struct{ X, Y, Depth, Time int32 }

// Nowhere stands for a place that is not on the grid.
var Nowhere = Cell{X: -1}

// Part is some cells of a grid as the rows of a table. Its columns are their coordinates, and then some variables.
type Part struct {
	*table.Table
	Cells []Cell // by row
}

// Index returns the place of one of the window's cells among the values that are read for it.
func (w Window) Index(c Cell) int {
	x, y := int(c.X)-w.X, int(c.Y)-w.Y
	if w.Step > 1 {
		x, y = x/w.Step, y/w.Step
	}
	return y*w.Width + x
}

// Rows returns the cells of a window in which some of the variables has a value. Those that are not Layered,
// such as the sea floor, count only if none is.
func Rows(ctx context.Context, g Grid, w Window, variables []int) (*Part, error) {
	cells, values, err := presentCells(ctx, g, w, variables)
	if err != nil {
		return nil, err
	}
	return g.Header().part(cells, variables, values), nil
}

// presentCells returns the cells that Rows does, and the values of each variable in them.
func presentCells(ctx context.Context, g Grid, w Window, variables []int) ([]Cell, [][]float64, error) {
	h := g.Header()
	anyLayered := slices.ContainsFunc(variables, func(v int) bool { return h.Variables[v].Layered })
	values := make([][]float64, len(variables))
	present := make([]bool, w.Cells())
	for j, v := range variables {
		values[j] = make([]float64, w.Cells())
		if err := g.Read(ctx, v, w, values[j]); err != nil {
			return nil, nil, err
		}
		if anyLayered && !h.Variables[v].Layered {
			continue
		}
		for i, value := range values[j] {
			present[i] = present[i] || !math.IsNaN(value)
		}
	}
	for j := range values {
		values[j] = compact(values[j], present)
	}
	return w.cellsWhere(present), values, nil
}

// compact returns the values that are present, in the same memory.
func compact[T any](values []T, present []bool) []T {
	n := 0
	for i, v := range values {
		if present[i] {
			values[n] = v
			n++
		}
	}
	return values[:n]
}

func (w Window) cellsWhere(present []bool) []Cell {
	cells := make([]Cell, 0, len(present))
	cell := Cell{Depth: int32(w.Depth), Time: int32(w.Time)}
	for row := range w.Height {
		cell.Y = int32(w.Y + row*w.Step)
		for column, on := range present[row*w.Width : (row+1)*w.Width] {
			if on {
				cell.X = int32(w.X + column*w.Step)
				cells = append(cells, cell)
			}
		}
	}
	return cells
}

// pickedStrip is the most cells that Pick reads at once, unless one row has more.
const pickedStrip = 1 << 18

// Pick returns a row for each of some cells, in their order. That of Nowhere is empty.
func Pick(ctx context.Context, g Grid, cells []Cell, variables []int) (*Part, error) {
	values, err := pickValues(ctx, g, cells, variables)
	if err != nil {
		return nil, err
	}
	return g.Header().part(cells, variables, values), nil
}

// pickValues returns the values of each variable in some cells.
func pickValues(ctx context.Context, g Grid, cells []Cell, variables []int) ([][]float64, error) {
	var order []int // of the rows that are on the grid, as the file has them
	for row, c := range cells {
		if c != Nowhere {
			order = append(order, row)
		}
	}
	slices.SortFunc(order, func(i, j int) int {
		a, b := cells[i], cells[j]
		return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Depth, b.Depth), cmp.Compare(a.Y, b.Y))
	})
	values := make([][]float64, len(variables))
	for j := range values {
		values[j] = slices.Repeat([]float64{math.NaN()}, len(cells))
	}
	for len(order) > 0 {
		w, n := around(cells, order, max(1, pickedStrip/g.Header().X.Len()))
		read := make([]float64, w.Cells())
		for j, v := range variables {
			if err := g.Read(ctx, v, w, read); err != nil {
				return nil, err
			}
			for _, row := range order[:n] {
				values[j][row] = read[w.Index(cells[row])]
			}
		}
		order = order[n:]
	}
	return values, nil
}

// around returns a window of at most the given height around the first n cells in an order.
func around(cells []Cell, order []int, height int) (w Window, n int) {
	first := cells[order[0]]
	left, right, last := first.X, first.X, first.Y
	for _, row := range order {
		c := cells[row]
		if c.Time != first.Time || c.Depth != first.Depth || int(c.Y-first.Y) >= height {
			break
		}
		left, right, last = min(left, c.X), max(right, c.X), c.Y
		n++
	}
	return Window{
		Time: int(first.Time), Depth: int(first.Depth), X: int(left), Y: int(first.Y),
		Width: int(right-left) + 1, Height: int(last-first.Y) + 1, Step: 1,
	}, n
}

func (h *Header) part(cells []Cell, variables []int, values [][]float64) *Part {
	t := &table.Table{Name: h.Name, Rows: len(cells), Format: table.Format{Name: h.Format}}
	t.Columns = h.coordinates(cells)
	for j, v := range variables {
		t.Columns = append(t.Columns, h.Variables[v].column(values[j]))
	}
	return &Part{Table: t, Cells: cells}
}

// coordinates returns the columns that say where some cells are.
func (g *Geometry) coordinates(cells []Cell) (columns []*table.Column) {
	add := func(name, unit string, role quantity.Role, of func(Cell) float64) *table.Column {
		c := &table.Column{Name: name, Type: table.Number, Unit: unit, Holds: quantity.Quantity{Role: role}}
		c.Values = make([]float64, len(cells))
		for row, cell := range cells {
			c.Values[row] = math.NaN()
			if cell != Nowhere {
				c.Values[row] = of(cell)
			}
		}
		columns = append(columns, c)
		return c
	}
	width := g.X.Len()
	switch {
	case g.Geographic:
		add("Latitude", "", quantity.Latitude, func(c Cell) float64 { return g.Y.Values[c.Y] })
		add("Longitude", "", quantity.Longitude, func(c Cell) float64 { return wrapped(g.X.Values[c.X]) })
	case g.Latitude != nil:
		add("Latitude", "", quantity.Latitude, func(c Cell) float64 { return g.Latitude[int(c.Y)*width+int(c.X)] })
		add("Longitude", "", quantity.Longitude, func(c Cell) float64 {
			return wrapped(g.Longitude[int(c.Y)*width+int(c.X)])
		})
	case g.X.Metres() > 0:
		across, up := g.X.Metres(), g.Y.Metres()
		add("Easting", "m", quantity.Easting, func(c Cell) float64 { return across * g.X.Values[c.X] })
		add("Northing", "m", quantity.Northing, func(c Cell) float64 { return up * g.Y.Values[c.Y] })
	default:
		add("Column", "", quantity.Identifier, func(c Cell) float64 { return float64(c.X + 1) })
		add("Row", "", quantity.Identifier, func(c Cell) float64 { return float64(c.Y + 1) })
	}
	if g.Depth.Values != nil {
		add("Depth", "m", quantity.Depth, func(c Cell) float64 { return g.Depth.Values[c.Depth] })
	}
	if g.Time.Values != nil {
		add("Date", "", quantity.Date, func(c Cell) float64 { return g.Time.Values[c.Time] }).Type = table.Date
	}
	return columns
}

// wrapped returns a longitude from −180 to 180.
func wrapped(longitude float64) float64 {
	if math.Abs(longitude) <= 180 {
		return longitude
	}
	return math.Round(math.Remainder(longitude, 360)*1e9) / 1e9 // so that 180.1 does not gain digits
}

// column returns values of the variable as a column: of text, if they are the codes of classes.
func (v Variable) column(values []float64) *table.Column {
	c := &table.Column{Name: v.Name, Type: table.Number, Unit: v.Unit, StatedUnit: v.StatedUnit, Holds: v.Holds}
	if v.Classes == nil {
		c.Values = values
		return c
	}
	c.Type = table.Text
	levelOf := map[float64]int32{}
	for _, class := range v.Classes {
		if !slices.Contains(c.Levels, class.Name) {
			c.Levels = append(c.Levels, class.Name)
		}
		levelOf[float64(class.Code)] = int32(slices.Index(c.Levels, class.Name))
	}
	c.Codes = make([]int32, len(values))
	for row, value := range values {
		level, known := levelOf[value]
		if !known {
			level = -1
		}
		c.Codes[row] = level
	}
	return c
}
