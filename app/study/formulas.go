package study

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ecotone/app/recipe"
	"ecotone/ml"
	"ecotone/ml/formula"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// Holds says for each row whether a condition is true there. The condition is a formula, which may name any column
// of the sheet and any quantity that the domains can derive from those. It is not true where it lacks a value.
func (s *Sheet) Holds(ctx context.Context, condition string) ([]bool, error) {
	holds, _, err := s.test(ctx, condition)
	return holds, err
}

func (s *Sheet) test(ctx context.Context, condition string) (holds []bool, undecided int, err error) {
	f, inputs, err := s.prepare(ctx, condition)
	if err != nil {
		return nil, 0, err
	}
	return f.Holds(ctx, inputs.Table)
}

// prepare reads a formula, and returns the sheet with any derived columns that it names.
func (s *Sheet) prepare(ctx context.Context, text string) (*formula.Formula, *Sheet, error) {
	f, err := formula.Parse(text)
	if err != nil {
		return nil, nil, err
	}
	var lacking []quantity.Quantity
	for _, name := range f.Columns() {
		_, absent := s.Find(name)
		v, err := names.Pick("", name, s.domains.Derived(), func(v ml.Variable) string { return v.Name })
		if absent != nil && err == nil && !slices.Contains(lacking, v.Quantity) {
			lacking = append(lacking, v.Quantity)
		}
	}
	inputs, err := s.withDerived(ctx, lacking)
	return f, inputs, err
}

// Named returns the column that a formula would read under a name: one of the sheet's, or a derived one.
func (s *Sheet) Named(ctx context.Context, name string) (*table.Column, error) {
	_, inputs, err := s.prepare(ctx, formula.Name(name))
	if err != nil {
		return nil, err
	}
	j, err := inputs.Find(name)
	if err != nil {
		return nil, err
	}
	return inputs.Columns[j], nil
}

// WithFormula returns the sheet with one more column, whose variable knows how it was computed.
func (s *Sheet) WithFormula(ctx context.Context, c recipe.Column) (*Sheet, error) {
	if slices.ContainsFunc(s.Names(), func(name string) bool { return strings.EqualFold(name, c.Name) }) {
		return nil, fmt.Errorf("there is a column called %s already; give the new one another name", c.Name)
	}
	f, inputs, err := s.prepare(ctx, c.Formula)
	var column *table.Column
	if err == nil {
		column, err = f.Column(ctx, inputs.Table)
	}
	if err != nil {
		return nil, fmt.Errorf("the formula of %s: %w", c.Name, err)
	}
	column.Name = c.Name
	definition := &ml.Definition{Formula: c.Formula}
	for _, name := range f.Columns() {
		j, _ := inputs.Find(name) // the formula has just read it
		if definition.Inputs.Index(inputs.Columns[j].Name) < 0 {
			definition.Inputs = append(definition.Inputs, inputs.input(j))
		}
	}
	if definition.Size() > ml.MaxDefinitionSize {
		return nil, fmt.Errorf("the formula of %s rests on over %d others", c.Name, ml.MaxDefinitionSize)
	}
	next := s.With(column, quantity.Quantity{})
	next.definitions = map[string]*ml.Definition{c.Name: definition}
	maps.Copy(next.definitions, s.definitions)
	return next, nil
}

// input describes a column as an input of a formula.
func (s *Sheet) input(column int) ml.Variable {
	v, c := s.oriented(column), s.Columns[column]
	if c.Type != table.Number || c.Flaw != "" {
		v.Type = ml.Category
	}
	return v
}
