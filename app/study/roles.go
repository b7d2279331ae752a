package study

import (
	"maps"
	"slices"
	"strings"

	"ecotone/app/study/recipe"
	"ecotone/ml/quantity"
)

// repeatable reports whether several columns of a table can have the role.
func repeatable(role quantity.Role) bool {
	return slices.Contains([]quantity.Role{quantity.None, quantity.Temperature, quantity.Salinity, quantity.Depth, quantity.Identifier, quantity.Density, quantity.Freezing, quantity.Conductivity}, role)
}

// SetRole corrects a column's role in a source, taking it from any column that had it alone.
func SetRole(source *recipe.Source, column string, q quantity.Quantity) {
	maps.DeleteFunc(source.Roles, func(name string, other quantity.Quantity) bool {
		return strings.EqualFold(name, column) || other.Role == q.Role && !repeatable(q.Role)
	})
	source.Roles[column] = q
}

// SetDataRole is SetRole for the table to learn from. A new label stops being a feature.
func SetDataRole(r *recipe.Recipe, column string, q quantity.Quantity) {
	is := func(name string) bool { return strings.EqualFold(name, column) }
	SetRole(&r.Data.Source, column, q)
	if q.Role == quantity.Label {
		r.Labels = recipe.Labels{}
		r.Data.Label, r.Data.Features = column, slices.DeleteFunc(r.Data.Features, is)
	} else if is(r.Data.Label) {
		r.Data.Label = ""
	}
}

// corrected returns the sheet with the given roles, each taken from any column that had it alone.
func (s *Sheet) corrected(roles map[string]quantity.Quantity) (*Sheet, error) {
	quantities := slices.Clone(s.Quantities)
	given := make([]bool, len(quantities))
	for _, name := range slices.Sorted(maps.Keys(roles)) {
		column, err := s.Find(name)
		if err != nil {
			return nil, err
		}
		q := roles[name]
		for i, other := range quantities {
			// A long name spells out the label that it was guessed for, and no other.
			orphan := other.Role == quantity.LongName && !given[i] && q.Role == quantity.Label && s.Quantities[column] != q
			if other.Role == q.Role && !repeatable(q.Role) || orphan {
				if quantities[i] = (quantity.Quantity{}); other.Role == quantity.Label { // as a feature, it might give the new label away
					quantities[i].Role = quantity.Identifier
				}
			}
		}
		quantities[column], given[column] = q, true
	}
	return &Sheet{Table: s.Table, Quantities: quantities}, nil
}
