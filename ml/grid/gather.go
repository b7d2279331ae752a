package grid

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"ecotone/ml/internal/notation"
	"ecotone/ml/progress"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// gathering is the cells of a grid that are kept so far, with their values.
type gathering struct {
	*Header
	cells  []Cell
	values [][]float64 // by variable

	// What is kept, which narrows whenever there is too much.
	step, timeStep int
	label          int  // the variable of classes, or -1 unless there is just one
	labelledOnly   bool // cells with no class are passed over
}

// Table returns a row for each cell of a grid that is not empty. If there are more than mostRows, it leaves out
// those with no class, and then takes every second, fourth or further cell along each axis, and says so in a note.
func Table(ctx context.Context, g Grid, mostRows int) (*table.Table, error) {
	const stripCells = 1 << 16
	h := g.Header()
	s := &gathering{Header: h, values: make([][]float64, len(h.Variables)), step: 1, timeStep: 1, label: h.label()}
	meter := progress.Start(ctx, "Reading "+h.Name, int64(h.Cells()))
	for time := range h.Time.Len() {
		for depth := range h.Depth.Len() {
			for _, strip := range h.Layer(time, depth, 1).Strips(stripCells) {
				if err := s.add(ctx, g, strip); err != nil {
					return nil, err
				}
				for len(s.cells) > max(mostRows, h.Depth.Len()) {
					s.narrow()
				}
				meter.Add(int64(strip.Cells()))
			}
		}
	}
	if len(s.cells) == 0 {
		return nil, errors.New("every cell of the grid is empty")
	}
	return s.table(ctx, mostRows)
}

// All returns the index of each variable.
func (h *Header) All() []int { return indices(len(h.Variables)) }

func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// IsLabel reports whether the variable holds classes that are not flags of quality.
func (v Variable) IsLabel() bool { return v.Classes != nil && v.Holds.Role != quantity.Identifier }

// label returns the one variable that IsLabel, or else -1.
func (h *Header) label() int {
	found := slices.DeleteFunc(h.All(), func(i int) bool { return !h.Variables[i].IsLabel() })
	if len(found) != 1 {
		return -1
	}
	return found[0]
}

// add takes the cells that are kept from a strip of whole rows.
func (s *gathering) add(ctx context.Context, g Grid, strip Window) error {
	w := s.Layer(strip.Time, strip.Depth, s.step)
	w.Y = (strip.Y + s.step - 1) / s.step * s.step
	w.Height = (strip.Y + strip.Height - w.Y + s.step - 1) / s.step
	if w.Height <= 0 || w.Time%s.timeStep != 0 {
		return ctx.Err()
	}
	cells, values, err := presentCells(ctx, g, w, s.All())
	if err != nil {
		return err
	}
	if s.labelledOnly {
		cells = s.keep(cells, values)
	}
	s.cells = append(s.cells, cells...)
	for j := range values {
		s.values[j] = append(s.values[j], values[j]...)
	}
	return nil
}

// narrow keeps fewer cells from now on, and drops the others that it has.
func (s *gathering) narrow() {
	across, times := max(s.X.Len(), s.Y.Len())/s.step, s.Time.Len()/s.timeStep
	switch {
	case s.label >= 0 && !s.labelledOnly && slices.ContainsFunc(s.values[s.label], math.IsNaN):
		s.labelledOnly = true
	case times > across:
		s.timeStep *= 2
	default:
		s.step *= 2
	}
	s.cells = s.keep(s.cells, s.values)
}

// keep returns those of some cells that are kept, and shortens their values to match.
func (s *gathering) keep(cells []Cell, values [][]float64) []Cell {
	kept := make([]bool, len(cells))
	for row, c := range cells {
		onLattice := int(c.X)%s.step == 0 && int(c.Y)%s.step == 0 && int(c.Time)%s.timeStep == 0
		kept[row] = onLattice && !(s.labelledOnly && math.IsNaN(values[s.label][row]))
	}
	for j := range values {
		values[j] = compact(values[j], kept)
	}
	return compact(cells, kept)
}

func (s *gathering) table(ctx context.Context, mostRows int) (*table.Table, error) {
	t, err := s.part(s.cells, s.All(), s.values).Tidy(ctx)
	if err != nil {
		return nil, err
	}
	if s.label >= 0 {
		t.Columns[len(t.Columns)-len(s.Variables)+s.label].Holds = quantity.Quantity{Role: quantity.Label}
	}
	t.Notes = slices.Clone(s.Notes)
	note := func(what string, values ...any) {
		const start = "The grid has more cells with values than the limit of %d rows, so "
		t.Notes = append(t.Notes, fmt.Sprintf(start, mostRows)+fmt.Sprintf(what, values...))
	}
	if s.labelledOnly {
		note("those with no %s are left out.", s.Variables[s.label].Name)
	}
	if s.step > 1 {
		note("it is thinned evenly, to one in %d along each of %s and %s.", s.step, s.X.Name, s.Y.Name)
	}
	if s.timeStep > 1 {
		note("one in %d of its steps of time is read.", s.timeStep)
	}
	return t, nil
}

// Tidy returns the part as a file of text would have it: with fractions of the seven digits that grids are kept to,
// and only the classes that occur.
func (p *Part) Tidy(ctx context.Context) (*table.Table, error) {
	for j, c := range p.Columns {
		switch {
		case c.Type == table.Text:
			one, err := (&table.Table{Columns: []*table.Column{c}}).Take(ctx, indices(p.Rows))
			if err != nil {
				return nil, err
			}
			p.Columns[j] = one.Columns[0]
		case c.Type == table.Number && !isPlace(c.Holds.Role):
			for row, v := range c.Values {
				if v != math.Trunc(v) {
					c.Values[row] = notation.AsDecimal(v, true)
				}
			}
		}
	}
	return p.Table, ctx.Err()
}

func isPlace(r quantity.Role) bool {
	return r == quantity.Latitude || r == quantity.Longitude || r == quantity.Easting || r == quantity.Northing
}
