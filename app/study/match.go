package study

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"ecotone/ml"
	"ecotone/ml/earth/seawater"
	"ecotone/ml/parallel"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// feed is how one feature is got from a sheet's columns.
type feed struct {
	columns []int
	convert *seawater.Conversion // nil if the feature is its one column
}

// match returns how to get each feature from the sheet, with a note for each that has another name or is converted.
// A measured quantity goes by its role and kind, so that one kind of temperature never stands in for another.
func (s *Sheet) match(features []Feature) (feeds []feed, notes []string, err error) {
	for _, f := range features {
		column, unknown := s.Find(f.Name)
		switch {
		case unknown == nil && (!f.physical() || !s.feature(column).physical() || s.Quantities[column] == f.Quantity):
			feeds = append(feeds, feed{columns: []int{column}})
			continue
		case !f.physical():
			return nil, nil, s.faultf("the model needs the feature %s: %w", f.Name, unknown)
		case slices.ContainsFunc(features, func(other Feature) bool { return other != f && other.Quantity == f.Quantity }):
			return nil, nil, s.faultf("the model takes more than one %s, so each must keep its name and role, and %s is missing", f.Quantity, f.Name)
		}
		fd, note, err := s.derive(f.Quantity)
		if err != nil {
			return nil, nil, s.lacks(f, err)
		}
		feeds, notes = append(feeds, fd), append(notes, fmt.Sprintf("%s is %s.", f.Name, note))
	}
	return feeds, notes, nil
}

// derive returns how to get a quantity from the sheet, and says so in words.
func (s *Sheet) derive(want quantity.Quantity) (feed, string, error) {
	have := slices.Clone(s.Quantities)
	for j, c := range s.Columns {
		if c.Type != table.Number || c.Summary().Missing == s.Rows { // a file may have a place for what was never measured
			have[j] = quantity.Quantity{}
		}
	}
	if column := slices.Index(have, want); column >= 0 {
		return feed{columns: []int{column}}, fmt.Sprintf("read from %s, which is also %s", s.Columns[column].Name, want), nil
	}
	c, err := seawater.Convert(have, want)
	if err != nil {
		return feed{}, "", err
	}
	return feed{columns: c.Inputs, convert: c}, fmt.Sprintf("%s (%s)", c.Note, strings.Join(take(s.Names(), c.Inputs), ", ")), nil
}

func (s *Sheet) lacks(f Feature, why error) error {
	for j, q := range s.Quantities {
		if q.Role == f.Role && q.Kind != f.Kind {
			return s.faultf("the model was trained on %s (%s), but %s here is %s, and one cannot stand in for the other: %w. If either role is wrong, correct it",
				f.Quantity, f.Name, s.Columns[j].Name, q, why)
		}
	}
	return s.faultf("the model needs %s (%s), and no column has that role", f.Quantity, f.Name)
}

// values returns a feed's value in every row of the sheet.
func (s *Sheet) values(fd feed) ([]float64, error) {
	columns := make([][]float64, len(fd.columns))
	for i, j := range fd.columns {
		var err error
		if columns[i], err = s.numbers(s.Columns[j]); err != nil || fd.convert == nil {
			return columns[i], err
		}
	}
	values := make([]float64, s.Rows)
	return values, parallel.Blocks(context.Background(), s.Rows, 1<<14, func(lo, hi int) error {
		inputs := make([]float64, len(columns))
		for row := lo; row < hi; row++ {
			for i, column := range columns {
				inputs[i] = column[row]
			}
			values[row] = fd.convert.Apply(inputs)
		}
		return nil
	})
}

// inputsOf returns the columns that the feeds read, one feed's after another's.
func inputsOf(feeds []feed) (columns []int) {
	for _, fd := range feeds {
		columns = append(columns, fd.columns...)
	}
	return columns
}

// featuresOf turns rows of the feeds' inputs into rows of features, in place.
func featuresOf(feeds []feed, x []float64, rows int) ml.Matrix {
	out, in := 0, 0
	for range rows {
		for _, fd := range feeds {
			v := x[in]
			if fd.convert != nil {
				v = fd.convert.Apply(x[in : in+len(fd.columns)])
			}
			if tooLarge(v) {
				v = math.NaN()
			}
			x[out], out, in = v, out+1, in+len(fd.columns)
		}
	}
	return ml.Matrix{Rows: rows, Cols: len(feeds), Data: x[:out]}
}

// Derivable returns the quantities that the sheet lacks and can compute.
func (s *Sheet) Derivable() []quantity.Quantity {
	return slices.DeleteFunc(seawater.Derivable(), func(q quantity.Quantity) bool {
		_, err := seawater.Convert(s.Quantities, q)
		return err != nil || slices.Contains(s.Quantities, q)
	})
}

// derived returns the sheet with the columns that the recipe derives.
func (s *Study) derived(sheet *Sheet) (*Sheet, error) {
	read := sheet
	for _, q := range s.recipe.Data.Derive {
		fd, how, err := read.derive(q)
		if err != nil {
			return nil, s.recipe.Blame("data.derive", read.fault(err))
		}
		column := &table.Column{Name: seawater.ColumnName(q), Type: table.Number}
		if column.Values, err = read.values(fd); err != nil {
			return nil, err
		}
		sheet = sheet.with(column, q)
		sheet.Notes = append(slices.Clone(sheet.Notes), fmt.Sprintf("%s is %s.", column.Name, how))
	}
	return sheet, nil
}
