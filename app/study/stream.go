package study

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"ecotone/app/recipe"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/read"
	"ecotone/ml/table"
)

// OpenStream opens rows to predict, with the corrections that they inherit from the training data.
// The sheet is of its first rows.
func (s *Study) OpenStream(ctx context.Context, input recipe.Source) (*read.Stream, *Sheet, error) {
	stream, err := read.OpenStream(ctx, input.File, input.Options)
	if err != nil {
		return nil, nil, err
	}
	input, unitNotes := s.WithInheritedUnits(input, stream.Head())
	if unitNotes != nil {
		stream.Close()
		if stream, err = read.OpenStream(ctx, input.File, input.Options); err != nil {
			return nil, nil, err
		}
	}
	sheet, err := s.NewSheet(ctx, stream.Head(), input)
	if err != nil {
		stream.Close()
		return nil, nil, err
	}
	sheet.Notes = append(unitNotes, sheet.Notes...)
	return stream, sheet, nil
}

// NewData reads a whole table to predict, with the corrections that it inherits from the training data,
// but before its formulas and its filter.
func (s *Study) NewData(ctx context.Context, input recipe.Source) (*Sheet, error) {
	input, file, unitNotes, err := s.newFile(ctx, input)
	if err != nil {
		return nil, err
	}
	sheet, err := s.NewSheet(ctx, file.Table, input)
	if err != nil {
		return nil, err
	}
	sheet.ID = file.ID
	sheet.Notes = append(unitNotes, sheet.Notes...)
	return sheet, nil
}

// newFile reads a table to predict, and returns its source with any units that it inherits, and a note on each.
func (s *Study) newFile(ctx context.Context, input recipe.Source) (recipe.Source, *Sheet, []string, error) {
	file, err := s.domains.fileStage(input).Get(ctx, s.cache)
	if err != nil || s.Holds(input) {
		return input, file, nil, err
	}
	input, notes := s.WithInheritedUnits(input, file.Table)
	file, err = s.domains.fileStage(input).Get(ctx, s.cache)
	return input, file, notes, err
}

// NewSheet gives roles to rows to predict. A column with the name of one whose role a person corrected in
// the training data takes that correction, unless its own source says otherwise.
func (s *Study) NewSheet(ctx context.Context, t *table.Table, input recipe.Source) (*Sheet, error) {
	training, err := s.Sheet(ctx)
	if err != nil {
		return nil, err
	}
	t = new(*t)
	roles, notes := s.inheritedRoles(s.domains.guessed(t), input)
	t.Notes = append(notes, t.Notes...)
	if where := s.recipe.Data.Where; where != "" && !input.Filters() {
		t.Notes = append(t.Notes, "Every row is classified, though the model learnt only from those where "+where+".")
	}
	maps.Copy(roles, input.Roles)
	maps.DeleteFunc(roles, func(column string, _ quantity.Quantity) bool { return input.HasColumn(column) })
	return training.relative(t).corrected(roles)
}

func (ds *Domains) guessed(t *table.Table) *Sheet {
	return &Sheet{Table: t, Quantities: table.Guess(t), domains: ds}
}

// WithInheritedUnits returns a source with the units that were stated in training for columns of which neither
// it nor its file states any, and a note on each.
func (s *Study) WithInheritedUnits(input recipe.Source, head *table.Table) (_ recipe.Source, notes []string) {
	units, stated := map[string]string{}, s.recipe.Data.Units
	for _, name := range slices.Sorted(maps.Keys(stated)) {
		j, err := names.Find("column", name, head.Names())
		if err == nil && head.Columns[j].Unit == "" && head.Columns[j].StatedUnit == "" {
			units[head.Columns[j].Name] = stated[name]
			notes = append(notes, fmt.Sprintf("%s is taken to be in %s, as in the training data.", name, stated[name]))
		}
	}
	if notes != nil {
		maps.Copy(units, input.Units)
		input.Units = units
	}
	return input, notes
}

// inheritedRoles returns the measured quantities that were stated in training, and that the file has in no column.
func (s *Study) inheritedRoles(head *Sheet, input recipe.Source) (roles map[string]quantity.Quantity, notes []string) {
	roles = map[string]quantity.Quantity{}
	stated := s.recipe.Data.Roles
	for _, name := range slices.Sorted(maps.Keys(stated)) {
		q := stated[name]
		j, err := head.Find(name)
		if err == nil && q.IsMeasured() && !slices.Contains(head.Quantities, q) && input.Roles[name].Role == quantity.None {
			roles[head.Columns[j].Name] = q
			notes = append(notes, fmt.Sprintf("%s is taken to be %s, as in the training data.", name, q))
		}
	}
	return roles, notes
}

// relative returns another table as a sheet. One that has only columns of s, in
// their units, is more of the same data, and takes its roles, corrections included.
func (s *Sheet) relative(t *table.Table) *Sheet {
	other := &Sheet{Table: t, domains: s.domains}
	for _, c := range t.Columns {
		j, err := s.Find(c.Name)
		if err != nil || c.Unit != "" && c.Unit != s.Columns[j].Unit {
			return s.domains.guessed(t)
		}
		other.Quantities = append(other.Quantities, s.Quantities[j])
	}
	return other
}
