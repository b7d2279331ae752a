package archive

import (
	"errors"

	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/evaluate"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// each returns the result of a function for each item, and nil for none.
func each[From, To any](items []From, convert func(From) To) []To {
	var converted []To
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}

func storeFile(f study.File) storedTable {
	t := f.Table
	return storedTable{
		Name: t.Name, Rows: t.Rows, Columns: each(t.Columns, storeColumn), Notes: t.Notes,
		Quantities: each(f.Quantities, storeQuantity),
		Format: storedFormat{
			Name:       t.Format.Name,
			Container:  t.Format.Container,
			Encoding:   t.Format.Encoding,
			Separator:  t.Format.Separator,
			Decimal:    t.Format.Decimal,
			HeaderLine: t.Format.HeaderLine,
			Sheets:     t.Format.Sheets,
		},
	}
}

func (s storedTable) restore() (study.File, error) {
	if len(s.Quantities) != len(s.Columns) {
		return study.File{}, errors.New("a table does not match its roles")
	}
	t := &table.Table{
		Name: s.Name, Rows: s.Rows, Columns: each(s.Columns, storedColumn.restore), Notes: s.Notes,
		Format: table.Format{
			Name:       s.Format.Name,
			Container:  s.Format.Container,
			Encoding:   s.Format.Encoding,
			Separator:  s.Format.Separator,
			Decimal:    s.Format.Decimal,
			HeaderLine: s.Format.HeaderLine,
			Sheets:     s.Format.Sheets,
		},
	}
	return study.File{Table: t, Quantities: each(s.Quantities, storedQuantity.restore)}, t.Validate()
}

func storeColumn(c *table.Column) storedColumn {
	return storedColumn{
		Name: c.Name, Type: string(c.Type), Values: c.Values, Codes: c.Codes, Levels: c.Levels,
		Unit: c.Unit, StatedUnit: c.StatedUnit, Holds: storeQuantity(c.Holds), Flagged: c.Flagged, Flaw: c.Flaw,
		Spellings: c.Spellings, Spelled: c.Spelled,
		Strays: each(c.Strays, func(s table.Stray) storedStray { return storedStray{Row: s.Row, Word: s.Word} }),
	}
}

func (s storedColumn) restore() *table.Column {
	return &table.Column{
		Name: s.Name, Type: table.Type(s.Type), Values: s.Values, Codes: s.Codes, Levels: s.Levels,
		Unit: s.Unit, StatedUnit: s.StatedUnit, Holds: s.Holds.restore(), Flagged: s.Flagged, Flaw: s.Flaw,
		Spellings: s.Spellings, Spelled: s.Spelled,
		Strays: each(s.Strays, func(s storedStray) table.Stray { return table.Stray{Row: s.Row, Word: s.Word} }),
	}
}

func storeQuantity(q quantity.Quantity) storedQuantity {
	return storedQuantity{Role: string(q.Role), Kind: string(q.Kind)}
}

func (s storedQuantity) restore() quantity.Quantity {
	return quantity.Quantity{Role: quantity.Role(s.Role), Kind: quantity.Kind(s.Kind)}
}

func storeVariable(v ml.Variable) storedVariable {
	stored := storedVariable{
		Name: v.Name, Category: v.Type == ml.Category, Levels: v.Levels,
		Quantity: storeQuantity(v.Quantity), Unit: v.Unit, Meridian: v.Meridian, Upward: v.Upward,
	}
	if v.Definition != nil {
		stored.Formula = v.Definition.Formula
		for _, input := range v.Definition.Inputs {
			stored.Inputs = append(stored.Inputs, storeVariable(input))
		}
	}
	return stored
}

func (s storedVariable) restore() ml.Variable {
	v := ml.Variable{
		Name: s.Name, Levels: s.Levels, Quantity: s.Quantity.restore(), Unit: s.Unit,
		Meridian: s.Meridian, Upward: s.Upward,
	}
	if s.Category {
		v.Type = ml.Category
	}
	if s.Formula != "" {
		v.Definition = &ml.Definition{Formula: s.Formula}
		for _, input := range s.Inputs {
			v.Definition.Inputs = append(v.Definition.Inputs, input.restore())
		}
	}
	return v
}

func storeSplit(s *study.Split) storedSplit {
	return storedSplit{
		Folds: storedFolds(s.Folds), How: s.How,
		Groups: s.Groups.Of, HeldOut: s.HeldOut, Notes: s.Notes,
		Trials: each(s.Trials, storeTrial),
	}
}

func (s storedSplit) restore() *study.Split {
	if s.Groups == nil {
		s = s.fromFormat1()
	}
	return &study.Split{
		Folds: evaluate.Folds(s.Folds), How: s.How,
		Groups: evaluate.GroupsOf(s.Groups), HeldOut: s.HeldOut, Notes: s.Notes,
		Trials: each(s.Trials, storedTrial.restore),
	}
}

func storeTrial(t study.Trial) storedTrial {
	return storedTrial{HeldOut: t.HeldOut, Accuracy: t.Accuracy}
}

func (s storedTrial) restore() study.Trial {
	return study.Trial{HeldOut: s.HeldOut, Accuracy: s.Accuracy}
}

func storeOutcome(o *study.Outcome) storedOutcome {
	return storedOutcome{
		Predicted:     o.Predicted,
		Probabilities: o.Probabilities,
		Estimates:     o.Estimates,
		Failure:       o.Failure,
	}
}

func (s storedOutcome) restore() *study.Outcome {
	return &study.Outcome{
		Predicted:     s.Predicted,
		Probabilities: s.Probabilities,
		Estimates:     s.Estimates,
		Failure:       s.Failure,
	}
}
