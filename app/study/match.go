package study

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"ecotone/ml"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// Match is how a model's features are got from new data.
type Match struct {
	*ml.Binding
	Label int // the column that holds each row's true class, or -1
}

// matching is new data and a model's schema, on their way to being bound. It owns both.
type matching struct {
	sheet  *Sheet
	schema ml.Schema
	notes  []string
}

// Match finds a model's features in new data. chosen gives, by feature, any columns that a person has named.
// Twelve months of temperature or precipitation are found under any names.
func (s *Study) Match(ctx context.Context, model *Model, sheet *Sheet, chosen map[string]string) (*Match, error) {
	rows, err := s.Rows(ctx)
	if err != nil {
		return nil, err
	}
	m := &matching{sheet: sheet.copied(), schema: slices.Clone(model.Schema)}
	for _, group := range rows.Sheet.Groups {
		m.matchMonths(group, sheet, chosen)
	}
	for _, feature := range slices.Sorted(maps.Keys(chosen)) {
		if err := m.choose(feature, chosen[feature], sheet); err != nil {
			return nil, sheet.Faultf("match: %w", err)
		}
	}
	if err := m.checkMonths(rows.Sheet.Groups); err != nil {
		return nil, err
	}
	binding, err := m.sheet.Bind(m.schema)
	if err != nil {
		return nil, err
	}
	binding.Notes = append(m.notes, binding.Notes...)
	return &Match{Binding: binding, Label: s.findLabel(rows, sheet)}, nil
}

// copied returns the sheet with descriptions of its columns that can be changed. It shares their values.
func (s *Sheet) copied() *Sheet {
	next, t := *s, *s.Table
	t.Columns = make([]*table.Column, len(s.Columns))
	for j, c := range s.Columns {
		t.Columns[j] = new(*c)
	}
	next.Table = &t
	next.Quantities = slices.Clone(s.Quantities)
	return &next
}

// rename gives a column the name of a feature, and takes that name from any other.
func (m *matching) rename(column int, feature string) {
	if other, err := m.sheet.Find(feature); err == nil {
		m.sheet.Columns[other].Name += "′"
	}
	m.sheet.Columns[column].Name = feature
}

// choose makes a column of the original sheet the one that a feature is read or converted from.
func (m *matching) choose(feature, column string, original *Sheet) error {
	i, err := names.Find("feature", feature, m.schema.Names())
	if err != nil {
		return err
	}
	j, err := original.Find(column)
	if err != nil {
		return err
	}
	v, q := m.schema[i], original.Quantities[j]
	if v.IsMeasured() && q.Role != v.Role { // one of another kind stays so, and is converted
		q = v.Quantity
	}
	for other, held := range m.sheet.Quantities {
		if v.IsMeasured() && held.Role == v.Role {
			m.sheet.Quantities[other] = quantity.Quantity{}
		}
	}
	m.sheet.Quantities[j] = q
	m.rename(j, v.Name)
	m.schema[i].Definition = nil
	return nil
}

// matchMonths pairs twelve months of the training data with those of the same measure in the original sheet.
func (m *matching) matchMonths(trained Group, original *Sheet, chosen map[string]string) {
	isFeature := func(name string) bool { return m.schema.Index(name) >= 0 }
	if trained.Holds == "" || !slices.ContainsFunc(trained.Columns, isFeature) {
		return
	}
	_, lacksName := original.Find(trained.Columns[0])
	found := slices.DeleteFunc(original.monthlyGroups(nil), func(g Group) bool {
		isAlike := g.Holds.IsTemperature() == trained.Holds.IsTemperature()
		return !isAlike || lacksName == nil && g.Columns[0] != trained.Columns[0]
	})
	if len(found) != 1 {
		return
	}
	for month, feature := range trained.Columns {
		i := m.schema.Index(feature)
		if i < 0 || chosen[feature] != "" {
			continue
		}
		j, _ := original.Find(found[0].Columns[month])
		m.rename(j, feature)
		if lacksName != nil && original.Columns[j].Unit == "" { // under the same names, the unit is the same too
			m.sheet.Columns[j].Unit = found[0].Holds.Unit()
		}
		if m.schema[i].Unit == "" {
			m.schema[i].Unit = trained.Holds.Unit()
		}
	}
	if lacksName != nil {
		m.notes = append(m.notes, fmt.Sprintf("%s are read from %s, as %s.", trained.Name, found[0].Name, found[0].Holds))
	}
}

// checkMonths names a monthly measure that the model needs, and of which the data have no month.
func (m *matching) checkMonths(trained []Group) error {
	isFeature := func(name string) bool { return m.schema.Index(name) >= 0 }
	isFound := func(name string) bool {
		_, err := m.sheet.Find(name)
		return err == nil
	}
	for _, g := range trained {
		if g.Holds != "" && slices.ContainsFunc(g.Columns, isFeature) && !slices.ContainsFunc(g.Columns, isFound) {
			return m.sheet.Faultf("the model needs twelve months of %s (%s), and they are not found here", g.Holds, g.Name)
		}
	}
	return nil
}

// NeedsMonths reports whether some of a model's features are among twelve months of temperature or precipitation.
func (s *Study) NeedsMonths(ctx context.Context, model *Model) bool {
	sheet, err := s.Sheet(ctx)
	isFeature := func(name string) bool { return model.Schema.Index(name) >= 0 }
	return err == nil && slices.ContainsFunc(sheet.Groups, func(g Group) bool {
		return len(g.Columns) == 12 && slices.ContainsFunc(g.Columns, isFeature)
	})
}
