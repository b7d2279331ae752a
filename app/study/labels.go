package study

import (
	"context"
	"slices"

	"ecotone/app/study/recipe"
	"ecotone/ml/table"
)

// labelled returns the sheet with a column of the labels that the recipe makes, if it makes any.
func (s *Study) labelled(_ context.Context, sheet *Sheet) (*Sheet, error) {
	if s.recipe.Labels.By != recipe.ByKoppen {
		return sheet, nil
	}
	months, err := sheet.Months()
	if err != nil {
		return nil, s.recipe.Blame("labels.by", err)
	}
	return sheet.withLabels("Köppen class", months.koppen), nil
}

// withLabels returns the sheet with a new first-choice label. An empty label leaves a row unlabelled.
func (s *Sheet) withLabels(name string, label func(row int) string) *Sheet {
	codes, column := newCoder(nil), &table.Column{Name: name, Type: table.Text, Codes: make([]int32, s.Rows)}
	for row := range column.Codes {
		column.Codes[row] = -1
		if text := label(row); text != "" {
			column.Codes[row] = codes.code(text)
		}
	}
	column.Levels = codes.levels
	next := s.with(column, table.Quantity{Role: table.Label})
	for j, q := range s.Quantities {
		if q.Role == table.Label || q.Role == table.LongName {
			next.Quantities[j] = table.Quantity{Role: table.Identifier} // the old label must not become a feature
		}
	}
	return next
}

// with returns the sheet with one more column, whose name it makes unique.
func (s *Sheet) with(c *table.Column, q table.Quantity) *Sheet {
	for slices.Contains(s.Names(), c.Name) {
		c.Name += "′"
	}
	next, t := *s, *s.Table
	t.Columns = append(slices.Clone(t.Columns), c)
	next.Table, next.Quantities = &t, append(slices.Clone(s.Quantities), q)
	return &next
}

// coder numbers texts in order of first appearance.
type coder struct {
	levels []string
	codes  map[string]int32
}

func newCoder(levels []string) *coder {
	c := &coder{codes: map[string]int32{}}
	for _, level := range levels {
		c.code(level)
	}
	return c
}

func (c *coder) code(text string) int32 {
	code, ok := c.codes[text]
	if !ok {
		code = int32(len(c.levels))
		c.codes[text], c.levels = code, append(c.levels, text)
	}
	return code
}
