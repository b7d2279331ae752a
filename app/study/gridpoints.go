package study

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/app/words"
	"ecotone/ml/grid"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/read"
	"ecotone/ml/table"
)

// pointsSpec is a table of points, with a column for each variable of a grid.
type pointsSpec struct {
	Points fileSpec
	Grid   string
	Places map[string]quantity.Quantity // the roles that the source corrects, of those that place a point
}

func pointsStage(points fileSpec, source recipe.Source) stage.Stage[*Sheet] {
	placing := []quantity.Role{
		quantity.Latitude, quantity.Longitude, quantity.Easting, quantity.Northing, quantity.Depth, quantity.Date,
	}
	places := map[string]quantity.Quantity{}
	for column, q := range source.Roles {
		if slices.Contains(placing, q.Role) && !source.HasColumn(column) {
			places[column] = q
		}
	}
	return stage.New(pointsSpec{Points: points, Grid: source.FeaturesFrom, Places: places})
}

func (p pointsSpec) Compute(ctx context.Context, c *stage.Cache) (*Sheet, error) {
	g, err := p.openGrid(ctx)
	if err != nil {
		return nil, recipe.At("data.features_from", err)
	}
	defer g.Close() //nolint:errcheck // nothing was written
	file := p.Points
	file.Options.Units = unitsOf(file.Options.Units, g.Header(), false)
	sheet, err := file.Compute(ctx, c)
	if err != nil {
		return nil, err
	}
	placed, err := sheet.corrected(p.Places)
	if err != nil {
		return nil, recipe.At("data.roles", err)
	}
	if err := sheet.addGrid(ctx, g, placed.points(ctx), file.Options.Period); err != nil {
		return nil, recipe.At("data.features_from", fmt.Errorf("%s: %w", g.Header().Name, err))
	}
	sheet.ID = stage.KeyOf(p)
	return sheet, nil
}

// openGrid opens the grid with those of the source's units that are of its variables.
func (p pointsSpec) openGrid(ctx context.Context) (grid.Grid, error) {
	source := recipe.Source{File: p.Grid}
	g, err := OpenGrid(ctx, source)
	if err != nil {
		return nil, err
	}
	units := unitsOf(p.Points.Options.Units, g.Header(), true)
	if len(units) == 0 {
		return g, nil
	}
	if err := g.Close(); err != nil {
		return nil, err
	}
	source.Options = read.Options{Units: units}
	return OpenGrid(ctx, source)
}

// unitsOf returns the units that are of a grid's variables, or else those that are not.
func unitsOf(units map[string]string, h *grid.Header, ofGrid bool) map[string]string {
	units = maps.Clone(units)
	maps.DeleteFunc(units, func(name, _ string) bool {
		_, unknown := names.Select("variable", []string{name}, h.Names())
		return (unknown == nil) != ofGrid
	})
	return units
}

// points returns where and when the sheet's rows are, as far as it says.
func (s *Sheet) points(ctx context.Context) grid.Points {
	values := func(role quantity.Role) []float64 {
		if c := s.First(role); c != nil {
			return c.Values
		}
		return nil
	}
	depths, _, _ := s.Quantity(ctx, quantity.Quantity{Role: quantity.Depth}) // nil if it has none
	return grid.Points{
		Latitude: values(quantity.Latitude), Longitude: values(quantity.Longitude),
		Easting: values(quantity.Easting), Northing: values(quantity.Northing),
		Depth: depths, Date: values(quantity.Date),
	}
}

// addGrid adds a grid's variables at the rows' places, to a sheet that is not yet shared.
func (s *Sheet) addGrid(ctx context.Context, g grid.Grid, at grid.Points, period string) (err error) {
	h := g.Header()
	if period != "" && h.Time.Values != nil || h.HasMonths() && (h.Climatology || at.Date == nil) {
		if g, err = grid.Monthly(g, period); err != nil {
			return err
		}
		h = g.Header()
	}
	columns, cells, err := grid.At(ctx, g, at)
	if err != nil {
		return err
	}
	notes, err := pointNotes(h, at, columns, cells)
	if err != nil {
		return err
	}
	s.Notes = slices.Concat(s.Notes, notes, h.Notes)
	for j, q := range table.Guess(&table.Table{Rows: s.Rows, Columns: columns}) {
		if !q.HasUnit() { // the label and the places are the table's own
			q = quantity.Quantity{}
		}
		if slices.Contains(s.Names(), columns[j].Name) {
			const note = "The table has a column %s, so the grid's is %[1]s′."
			s.Notes = append(s.Notes, fmt.Sprintf(note, columns[j].Name))
		}
		*s = *s.With(columns[j], q)
	}
	return nil
}

// pointNotes says where some columns came from, and which rows got nothing. It fails if none got anything.
func pointNotes(h *grid.Header, at grid.Points, columns []*table.Column, cells []grid.Cell) ([]string, error) {
	off, empty := 0, 0
	for row, cell := range cells {
		hasValue := func(c *table.Column) bool {
			return c.Type == table.Text && c.Codes[row] >= 0 || c.Type != table.Text && !math.IsNaN(c.Values[row])
		}
		switch {
		case cell == grid.Nowhere:
			off++
		case !slices.ContainsFunc(columns, hasValue):
			empty++
		}
	}
	lost := fmt.Sprintf("%s off the grid or unplaced, and %s on cells with no values",
		words.Whole(off), words.Whole(empty))
	if off+empty == len(cells) {
		return nil, fmt.Errorf("no point gets a value, with %s; the grid spans %s", lost, h.Extent())
	}
	var notes []string
	if off+empty > 0 {
		notes = append(notes, fmt.Sprintf("%s has no values for %s of the %s: %s.",
			h.Name, words.Whole(off+empty), words.Count(len(cells), "point"), lost))
	}
	how := "in the cell that holds each point"
	if h.Depth.Len() > 1 && at.Depth == nil {
		how += ", at the top level, since the table has no depths"
	}
	if h.Time.Len() > 1 {
		how += ", at its date"
	}
	return append(notes, fmt.Sprintf("%s from %s, %s.", takenNames(columns), h.Name, how)), nil
}

func takenNames(columns []*table.Column) string {
	if len(columns) == 1 {
		return columns[0].Name + " is"
	}
	return fmt.Sprintf("The columns %s to %s are", columns[0].Name, columns[len(columns)-1].Name)
}
