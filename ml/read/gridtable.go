package read

import (
	"context"
	"errors"
	"slices"

	"ecotone/ml/grid"
	"ecotone/ml/table"
)

// A grid that opens as a table is thinned to these limits.
const (
	MaxGridRows   = 1_000_000
	MaxGridValues = 25_000_000
)

// GridTable returns the cells of a grid that are not empty as the rows of a table, and closes it. Its months are
// columns if it has a year of them and neither depths nor classes that change, or if a period is chosen.
// Its errors start with the grid's name.
func GridTable(ctx context.Context, g grid.Grid, o Options) (t *table.Table, err error) {
	h := g.Header()
	defer func() {
		if err = errors.Join(err, g.Close()); err != nil {
			t, err = nil, inFile(h.Name, err)
		}
	}()
	hasDatedClasses := slices.ContainsFunc(h.Variables, func(v grid.Variable) bool { return v.IsLabel() && v.Layered })
	cells := g
	if o.Period != "" && h.Time.Values != nil || h.Depth.Len() == 1 && h.HasMonths() && !hasDatedClasses {
		if cells, err = grid.Monthly(g, o.Period); err != nil {
			return nil, err
		}
	}
	return grid.Table(ctx, cells, min(MaxGridRows, MaxGridValues/len(cells.Header().Variables)))
}
