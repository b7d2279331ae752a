package study

import (
	"cmp"
	"context"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// Labeller declares a way to make labels, in place of any that the file has.
type Labeller struct {
	Name   string // the value of by under [labels]
	Column string // the name of the column that it adds
	How    string // completes "The labels were made by"
	// Divide returns the stage that divides the rows of the study's UnlabelledStage.
	Divide func(s *Study) stage.Stage[*Partition]
	// Names, if set, names the parts, so that renaming one divides nothing afresh. Long names may be nil.
	Names func(recipe.Labels) (names, longNames []string)
	// TooFew, if set, is what the study lacks while the parts make fewer than two classes.
	TooFew Lack
}

// Partition is how a labeller divides the rows.
// A saved study stores it, so that it never rests on a later release's sums.
type Partition struct {
	Of    []int32  // each row's part, or ml.NoClass
	Names []string // of the parts, unless the labeller's Names gives them
}

func (l *Labeller) stage(s *Study) stage.Stage[*Sheet] {
	spec := labelledSpec{Sheet: s.UnlabelledStage(), Partition: l.Divide(s), Column: l.Column}
	if l.Names != nil {
		spec.Names, spec.LongNames = l.Names(s.recipe.Labels)
	}
	return stage.New(spec)
}

// labelledSpec is a sheet with a column of made labels.
type labelledSpec struct {
	Sheet            stage.Stage[*Sheet]
	Partition        stage.Stage[*Partition]
	Column           string
	Names, LongNames []string
}

func (l labelledSpec) Compute(ctx context.Context, c *stage.Cache) (*Sheet, error) {
	unlabelled, err := l.Sheet.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	parts, err := l.Partition.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	if l.Names == nil {
		l.Names = parts.Names
	}
	sheet := unlabelled.With(parts.column(l.Column, l.Names), quantity.Quantity{Role: quantity.Label})
	for j, q := range unlabelled.Quantities {
		if q.Role == quantity.Label || q.Role == quantity.LongName { // the old label must not become a feature
			sheet.Quantities[j] = quantity.Quantity{Role: quantity.Identifier}
			sheet.oldLabels = append(sheet.oldLabels, sheet.Columns[j].Name)
		}
	}
	if cmp.Or(l.LongNames...) != "" {
		sheet = sheet.With(parts.column(l.Column+" long name", l.LongNames), quantity.Quantity{Role: quantity.LongName})
	}
	return sheet, nil
}

// column returns a column with the text of each row's part.
func (p *Partition) column(name string, texts []string) *table.Column {
	return TextColumn(name, len(p.Of), func(row int) string {
		if p.Of[row] < 0 {
			return ""
		}
		return texts[p.Of[row]]
	})
}

// TextColumn returns a column with a text for each row. An empty text is missing.
func TextColumn(name string, rows int, textOf func(row int) string) *table.Column {
	column := &table.Column{Name: name, Type: table.Text, Codes: slices.Repeat([]int32{-1}, rows)}
	codes := map[string]int32{}
	for row := range rows {
		text := textOf(row)
		if text == "" {
			continue
		}
		code, known := codes[text]
		if !known {
			code = int32(len(column.Levels))
			codes[text] = code
			column.Levels = append(column.Levels, text)
		}
		column.Codes[row] = code
	}
	return column
}
