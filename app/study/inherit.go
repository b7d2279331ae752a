package study

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"ecotone/app/study/recipe"
	"ecotone/ml/quantity"
	"ecotone/ml/read"
	"ecotone/ml/table"
)

// openLike opens rows to predict. A column with the name of one whose unit or role a person corrected in the training
// data takes that correction, unless its own file or source says otherwise. It adds those to input, and notes each.
func (s *Study) openLike(ctx context.Context, input *recipe.Source) (stream *read.Stream, notes []string, err error) {
	if stream, err = read.OpenStream(ctx, input.File, input.Options); err != nil {
		return nil, nil, err
	}
	head, units, roles := newSheet(stream.Head()), map[string]string{}, map[string]quantity.Quantity{}
	for _, name := range slices.Sorted(maps.Keys(s.recipe.Data.Units)) {
		if j, err := head.Find(name); err == nil && head.Columns[j].Unit == "" && head.Columns[j].StatedUnit == "" {
			units[head.Columns[j].Name] = s.recipe.Data.Units[name]
			notes = append(notes, fmt.Sprintf("%s is taken to be in %s, as in the training data.", name, s.recipe.Data.Units[name]))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.recipe.Data.Roles)) {
		q := s.recipe.Data.Roles[name]
		if j, err := head.Find(name); err == nil && (Feature{Quantity: q}).physical() && !slices.Contains(head.Quantities, q) && input.Roles[name] == (quantity.Quantity{}) {
			roles[head.Columns[j].Name] = q
			notes = append(notes, fmt.Sprintf("%s is taken to be %s, as in the training data.", name, q))
		}
	}
	maps.Copy(roles, input.Roles)
	if input.Roles = roles; len(units) == 0 {
		return stream, notes, nil
	}
	stream.Close()
	maps.Copy(units, input.Units)
	input.Units = units
	stream, err = read.OpenStream(ctx, input.File, input.Options)
	return stream, notes, err
}

// relative returns another table as a sheet. One that has only columns of s is
// more of the same data, and takes its roles, corrections included.
func (s *Sheet) relative(t *table.Table) *Sheet {
	other := &Sheet{Table: t}
	for _, name := range t.Names() {
		column, err := s.Find(name)
		if err != nil {
			return newSheet(t)
		}
		other.Quantities = append(other.Quantities, s.Quantities[column])
	}
	return other
}
