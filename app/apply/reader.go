package apply

import (
	"context"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/grid"
	"ecotone/ml/quantity"
)

// reader reads and classifies parts of a target's open grid.
type reader struct {
	*Target
	grid      grid.Grid
	variables []int // those that are read
	place     []int // by column of the target's sheet, its place in a part's
	roles     []quantity.Quantity
}

func (r *reader) close() { _ = r.grid.Close() } // nothing was written

// newReader opens the target's grid. The caller closes it.
func (t *Target) newReader(ctx context.Context) (*reader, error) {
	g, err := t.openGrid(ctx)
	if err != nil {
		return nil, err
	}
	r := &reader{Target: t, grid: g, place: ml.UpTo(len(t.Sheet.Columns))}
	coordinates := len(t.plain.Columns) - len(t.Grid.Variables)
	hasFormulas := len(t.settings.Columns) > 0 || t.settings.Where != ""
	for j, q := range t.plain.Quantities {
		isNeeded := slices.Contains(t.Match.Inputs, j) || j == t.Match.Label || q.Role == quantity.BottomDepth
		if j >= coordinates && !isNeeded && !hasFormulas {
			continue
		}
		r.place[j] = len(r.roles)
		r.roles = append(r.roles, q)
		if j >= coordinates {
			r.variables = append(r.variables, j-coordinates)
		}
	}
	if r.variables == nil { // the model takes only coordinates, and the first variable says which cells there are
		r.variables = []int{0}
		r.roles = t.plain.Quantities[:coordinates+1]
	}
	return r, nil
}

// window classifies the cells of a window that have values.
func (r *reader) window(ctx context.Context, w grid.Window) (*Part, error) {
	cells, err := grid.Rows(ctx, r.grid, w, r.variables)
	if err != nil {
		return nil, err
	}
	part, err := r.classify(ctx, cells)
	if err != nil {
		return nil, err
	}
	part.Window = w
	return part, nil
}

// classify returns the answers for those of some cells that pass the filter.
func (r *reader) classify(ctx context.Context, cells *grid.Part) (*Part, error) {
	sheet := new(*r.plain)
	sheet.Table, sheet.Quantities = cells.Table, r.roles
	var err error
	if len(r.settings.Columns) > 0 {
		if sheet, err = sheet.Computed(ctx, r.name, r.settings.Source); err != nil {
			return nil, err
		}
	}
	kept := cells.Cells
	if r.settings.Where != "" {
		if kept, err = r.filter(ctx, sheet, kept); err != nil {
			return nil, err
		}
	}
	part, err := r.answer(ctx, sheet, r.place)
	if err != nil {
		return nil, err
	}
	part.Cells = kept
	return part, nil
}

// filter leaves in a sheet only the rows that pass the filter, and returns their cells.
func (r *reader) filter(ctx context.Context, sheet *study.Sheet, cells []grid.Cell) (kept []grid.Cell, err error) {
	passes, err := sheet.Holds(ctx, r.settings.Where)
	if err != nil {
		return nil, r.study.Recipe().Locate(recipe.At(r.name+".where", err))
	}
	var rows []int
	kept = []grid.Cell{}
	for row, passed := range passes {
		if passed {
			rows = append(rows, row)
			kept = append(kept, cells[row])
		}
	}
	sheet.Table, err = sheet.Take(ctx, rows)
	return kept, err
}
