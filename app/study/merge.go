package study

import (
	"context"
	"errors"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// mergedSpec is a sheet in whose label some classes have become one.
type mergedSpec struct {
	Sheet    stage.Stage[*Sheet]
	Merge    map[string][]string
	KeepCase bool
}

func (s *Study) mergedStage(sheet stage.Stage[*Sheet]) stage.Stage[*Sheet] {
	data := s.recipe.Data
	if len(data.Merge) == 0 {
		return sheet
	}
	return stage.New(mergedSpec{Sheet: sheet, Merge: data.Merge, KeepCase: data.KeepCase})
}

// Compute passes over a label that is not there, since a filter may have removed it.
func (m mergedSpec) Compute(ctx context.Context, c *stage.Cache) (*Sheet, error) {
	sheet, err := m.Sheet.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	if sheet.Origin != nil {
		return nil, recipe.At("data.merge", errors.New("the classes of this kind of study cannot be merged"))
	}
	label := sheet.First(quantity.Label)
	if label == nil {
		return sheet, nil
	}
	merged := Merged(label, recipe.Data{Merge: m.Merge, KeepCase: m.KeepCase})
	next := sheet.replacing(label, merged)
	if long := sheet.First(quantity.LongName); long != nil { // a part's long name does not describe the whole
		next = next.replacing(long, TextColumn(long.Name, sheet.Rows, func(row int) string {
			if m.Merge[merged.Text(row)] != nil {
				return ""
			}
			return long.Text(row)
		}))
	}
	return next, nil
}

// Merged returns a column of labels, of the training data or of any other, with the recipe's classes merged.
func Merged(labels *table.Column, data recipe.Data) *table.Column {
	codes, levels := labels.Categories()
	classes := make([]string, len(levels))
	for code, level := range levels {
		classes[code] = data.ClassOf(level)
	}
	return (&Partition{Of: codes}).column(labels.Name, classes)
}

// replacing returns the sheet with one column in place of another.
func (s *Sheet) replacing(old, with *table.Column) *Sheet {
	next, t := *s, *s.Table
	t.Columns = slices.Clone(t.Columns)
	t.Columns[slices.Index(t.Columns, old)] = with
	next.Table = &t
	return &next
}
