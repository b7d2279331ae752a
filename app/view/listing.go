package view

import (
	"slices"

	"ecotone/app/study"
	"ecotone/ml/table"
)

// Listing is a small table of text, which the window and the commands both show.
type Listing struct {
	Header []string
	Rows   [][]string   // a short row ends in a message, which runs on over the missing cells
	Whole  *table.Table // if not nil, has the cells in place of Rows, as there may be millions
}

// Failed starts the message in the row of a candidate that has no scores.
const Failed = "failed: "

// Len returns the number of rows.
func (l Listing) Len() int {
	if l.Whole != nil {
		return l.Whole.Rows
	}
	return len(l.Rows)
}

// Row returns the cells of a row.
func (l Listing) Row(row int) []string {
	if l.Whole != nil {
		return mapped(l.Whole.Columns, func(c *table.Column) string { return c.Text(row) })
	}
	return l.Rows[row]
}

// Cell returns a cell, which is empty past the end of a short row.
func (l Listing) Cell(row, column int) string {
	if l.Whole != nil {
		return l.Whole.Columns[column].Text(row)
	}
	if column < len(l.Rows[row]) {
		return l.Rows[row][column]
	}
	return ""
}

// Add adds a row.
func (l *Listing) Add(cells ...string) { l.Rows = append(l.Rows, slices.Clone(cells)) }

// addLongNames ends a listing that has a row for each class with their long names, if any has one.
func (l *Listing) addLongNames(classes []study.Class) {
	if !slices.ContainsFunc(classes, func(c study.Class) bool { return c.LongName != "" }) {
		return
	}
	l.Header = append(l.Header, "Name")
	for i := range l.Rows {
		l.Rows[i] = append(l.Rows[i], classes[i].LongName)
	}
}

// Table returns the listing as columns of text.
func (l Listing) Table() *table.Table {
	if l.Whole != nil {
		return l.Whole
	}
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
