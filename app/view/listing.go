package view

import (
	"slices"

	"ecotone/ml/table"
)

// Listing is a small table of text, which the window and the commands both show.
type Listing struct {
	Header []string
	Rows   [][]string // a short row ends in a message, which runs on over the missing cells
}

// Failed starts the message in the row of a candidate that has no scores.
const Failed = "failed: "

// Cell returns a cell, which is empty past the end of a short row.
func (l Listing) Cell(row, column int) string {
	if column < len(l.Rows[row]) {
		return l.Rows[row][column]
	}
	return ""
}

// Add adds a row.
func (l *Listing) Add(cells ...string) { l.Rows = append(l.Rows, slices.Clone(cells)) }

// Table returns the listing as columns of text.
func (l Listing) Table() *table.Table {
	t := &table.Table{Rows: len(l.Rows)}
	for j, name := range l.Header {
		c := &table.Column{Name: name, Type: table.Text}
		for i := range l.Rows {
			c.Codes = append(c.Codes, int32(i))
			c.Levels = append(c.Levels, l.Cell(i, j))
		}
		t.Columns = append(t.Columns, c)
	}
	return t
}
