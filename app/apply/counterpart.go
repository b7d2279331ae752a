package apply

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/grid"
	"ecotone/ml/quantity"
)

// counterpart gives the answers of one target in the places of another.
type counterpart interface {
	// answersFor returns an answer for each row of a part of the other target.
	answersFor(context.Context, *Part) (*Layer, error)
	close()
}

func (c *Comparison) newCounterpart(ctx context.Context) (counterpart, error) {
	if c.other.Grid == nil {
		rows, err := pairRows(c.Lead.Sheet, c.other.Sheet)
		if err != nil {
			return nil, c.fault(err)
		}
		return tableCounterpart{target: c.other, rows: rows}, nil
	}
	locate, err := locator(c.Lead, c.other.Grid)
	if err != nil {
		return nil, c.fault(err)
	}
	r, err := c.other.newReader(ctx)
	return gridCounterpart{reader: r, locate: locate}, err
}

// tableCounterpart is a table that is compared with a table.
type tableCounterpart struct {
	target *Target
	rows   []int // by row of the other table; -1 for none
}

func (tableCounterpart) close() {}

func (c tableCounterpart) answersFor(ctx context.Context, _ *Part) (*Layer, error) {
	whole, err := c.target.Whole(ctx)
	if err != nil {
		return nil, err
	}
	own, answers := layerOf(whole), newLayer(grid.Window{}, len(c.rows))
	for i, row := range c.rows {
		if row >= 0 {
			answers.set(i, own, row)
		}
	}
	return answers, nil
}

// position is where a row lies, rounded so that two files agree on it: north, east and down.
type position [3]int64

// positionsOf returns the position of each row, or nil if the sheet has none.
func positionsOf(sheet *study.Sheet) []position {
	places, projected := sheet.Positions()
	if places == nil {
		return nil
	}
	steps := 1e4 // to a degree
	if projected {
		steps = 10 // to a metre
	}
	depths, positions := sheet.NumbersOf(quantity.Depth), make([]position, sheet.Rows)
	for row, p := range places {
		east := p.Longitude
		if !projected {
			east -= 360 * math.Floor(east/360)
		}
		positions[row] = position{int64(math.Round(p.Latitude * steps)), int64(math.Round(east * steps))}
		if depths != nil {
			positions[row][2] = int64(math.Round(depths[row] * 100))
		}
	}
	return positions
}

// pairRows returns for each row of one table its row in another: by position, or in order if they have none.
func pairRows(lead, other *study.Sheet) ([]int, error) {
	wanted, offered := positionsOf(lead), positionsOf(other)
	if wanted == nil || offered == nil || slices.Equal(wanted, offered) {
		if lead.Rows != other.Rows {
			const format = "without positions in both, rows are paired in order, but one has %d and the other %d"
			return nil, fmt.Errorf(format, lead.Rows, other.Rows)
		}
		return ml.UpTo(lead.Rows), nil
	}
	rowsAt := map[position][]int{} // several rows at one position are paired in order
	for row, p := range offered {
		rowsAt[p] = append(rowsAt[p], row)
	}
	rows := slices.Repeat([]int{-1}, lead.Rows)
	for row, p := range wanted {
		if left := rowsAt[p]; len(left) > 0 {
			rows[row], rowsAt[p] = left[0], left[1:]
		}
	}
	return rows, nil
}

// gridCounterpart is a grid that is compared with a table or a grid.
type gridCounterpart struct {
	*reader
	locate func(*Part) []grid.Cell
}

func (c gridCounterpart) answersFor(ctx context.Context, p *Part) (*Layer, error) {
	cells := c.locate(p)
	picked, err := grid.Pick(ctx, c.grid, cells, c.variables)
	if err != nil {
		return nil, err
	}
	part, err := c.classify(ctx, picked)
	if err != nil {
		return nil, err
	}
	own, answers, next := layerOf(part), newLayer(grid.Window{}, len(cells)), 0
	for row, cell := range cells { // a filter may have left some out
		if next < len(part.Cells) && part.Cells[next] == cell {
			answers.set(row, own, next)
			next++
		}
	}
	return answers, nil
}

// locator returns the function that gives the cell of a grid in which each row of a part of a target lies.
func locator(t *Target, g *grid.Header) (func(*Part) []grid.Cell, error) {
	across, err := horizontalLocator(t, g)
	if err != nil {
		return nil, err
	}
	steps := 1
	if t.Grid != nil {
		steps = t.Grid.Time.Len()
	}
	hasDepths := t.Sheet.First(quantity.Depth) != nil
	switch {
	case g.Time.Len() > 1 && g.Time.Len() != steps:
		return nil, fmt.Errorf("one has %d steps of time, and the other %d", g.Time.Len(), steps)
	case g.Depth.Len() > 1 && !hasDepths:
		return nil, errors.New("only one has depths")
	}
	return func(p *Part) []grid.Cell {
		find, depths := across(p), p.Sheet.NumbersOf(quantity.Depth)
		cells := slices.Repeat([]grid.Cell{grid.Nowhere}, p.Sheet.Rows)
		for row := range cells {
			x, y := find(row)
			level := 0
			if g.Depth.Len() > 1 {
				level = g.Depth.Find(depths[row])
			}
			if min(x, y, level) >= 0 {
				time := min(p.Window.Time, g.Time.Len()-1)
				cells[row] = grid.Cell{X: int32(x), Y: int32(y), Depth: int32(level), Time: int32(time)}
			}
		}
		return cells
	}, nil
}

// finder returns the column and the row of a grid in which a row of a part lies. Either is -1 if it is outside.
type finder func(row int) (x, y int)

func horizontalLocator(t *Target, g *grid.Header) (func(*Part) finder, error) {
	has := func(north, east quantity.Role) bool {
		return t.Sheet.NumbersOf(north) != nil && t.Sheet.NumbersOf(east) != nil
	}
	switch {
	case t.Grid != nil && haveSameCells(t.Grid, g):
		return func(p *Part) finder {
			return func(row int) (x, y int) { return int(p.Cells[row].X), int(p.Cells[row].Y) }
		}, nil
	case g.Geographic && has(quantity.Latitude, quantity.Longitude):
		return func(p *Part) finder {
			north, east := p.Sheet.NumbersOf(quantity.Latitude), p.Sheet.NumbersOf(quantity.Longitude)
			return func(row int) (x, y int) { return g.X.FindLongitude(east[row]), g.Y.Find(north[row]) }
		}, nil
	case g.X.Metres() > 0 && has(quantity.Northing, quantity.Easting) && (t.Grid == nil || t.Grid.CRS == g.CRS):
		return func(p *Part) finder {
			north, east := p.Sheet.NumbersOf(quantity.Northing), p.Sheet.NumbersOf(quantity.Easting)
			return func(row int) (x, y int) {
				return g.X.Find(east[row] / g.X.Metres()), g.Y.Find(north[row] / g.Y.Metres())
			}
		}, nil
	}
	return nil, errors.New("their places are not in the same coordinates, and Ecotone does not reproject")
}

func haveSameCells(a, b *grid.Header) bool {
	same := func(x, y float64) bool { return x == y || math.IsNaN(x) && math.IsNaN(y) }
	return a.CRS == b.CRS && slices.Equal(a.X.Values, b.X.Values) && slices.Equal(a.Y.Values, b.Y.Values) &&
		slices.EqualFunc(a.Latitude, b.Latitude, same) && slices.EqualFunc(a.Longitude, b.Longitude, same)
}
