package study

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"ecotone/app/recipe"
	"ecotone/ml/quantity"
	"ecotone/ml/read"
	"ecotone/ml/table"
)

// Stream is a file of any length, opened to be classified.
type Stream struct {
	*read.Stream
	Sheet *Sheet   // its first rows
	Notes []string // on how it is read
}

// OpenStream opens rows to predict. A column with the name of one whose unit or role a person corrected in
// the training data takes that correction, unless its own file or source says otherwise.
func (s *Study) OpenStream(ctx context.Context, input recipe.Source) (*Stream, error) {
	training, err := s.Sheet(ctx)
	if err != nil {
		return nil, err
	}
	stream, err := read.OpenStream(ctx, input.File, input.Options)
	if err != nil {
		return nil, err
	}
	head := s.domains.guessed(stream.Head())
	units, unitNotes := s.inheritedUnits(head)
	roles, roleNotes := s.inheritedRoles(head, input)
	if len(units) > 0 {
		stream.Close()
		maps.Copy(units, input.Units)
		input.Units = units
		if stream, err = read.OpenStream(ctx, input.File, input.Options); err != nil {
			return nil, err
		}
	}
	maps.Copy(roles, input.Roles)
	sheet, err := training.relative(stream.Head()).corrected(roles)
	if err != nil {
		stream.Close()
		return nil, err
	}
	notes := slices.Concat(unitNotes, roleNotes, sheet.Notes)
	if where := s.recipe.Data.Where; where != "" {
		notes = append(notes, "Every row is classified, though the model learnt only from those where "+where+".")
	}
	return &Stream{Stream: stream, Sheet: sheet, Notes: notes}, nil
}

func (ds *Domains) guessed(t *table.Table) *Sheet {
	return &Sheet{Table: t, Quantities: table.Guess(t), domains: ds}
}

// inheritedUnits returns the units that were stated in training for columns of which the file states none.
func (s *Study) inheritedUnits(head *Sheet) (units map[string]string, notes []string) {
	units = map[string]string{}
	stated := s.recipe.Data.Units
	for _, name := range slices.Sorted(maps.Keys(stated)) {
		j, err := head.Find(name)
		if err == nil && head.Columns[j].Unit == "" && head.Columns[j].StatedUnit == "" {
			units[head.Columns[j].Name] = stated[name]
			notes = append(notes, fmt.Sprintf("%s is taken to be in %s, as in the training data.", name, stated[name]))
		}
	}
	return units, notes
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
