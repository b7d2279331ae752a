package netcdf

import (
	"fmt"
	"io"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/read/internal/cdf"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/table"
)

// arrays builds a content from variables that are in memory.
type arrays struct {
	format.Content
	columns []func(rows []int) *table.Column // each gathers some rows of a field
}

// addNumbers adds a field whose values come from a variable, with no more digits than that has.
func (a *arrays) addNumbers(f format.Field, v *cdf.Variable, value func(row int) float64) {
	a.addValues(f, table.Number, func(row int) float64 { return notation.AsDecimal(value(row), v.Single) })
}

// addValues adds a field of numbers or dates.
func (a *arrays) addValues(f format.Field, t table.Type, value func(row int) float64) {
	a.Fields = append(a.Fields, f)
	a.columns = append(a.columns, func(rows []int) *table.Column {
		c := &table.Column{Name: f.Name, Type: t, Values: make([]float64, len(rows))}
		for i, row := range rows {
			c.Values[i] = value(row)
		}
		return c
	})
}

// addText adds a field of text.
func (a *arrays) addText(f format.Field, text func(row int) string) {
	a.Fields = append(a.Fields, f)
	a.columns = append(a.columns, func(rows []int) *table.Column {
		var levels phrase.Dictionary
		codes := make([]int32, len(rows))
		for i, row := range rows {
			codes[i] = levels.Code(text(row))
		}
		return &table.Column{Name: f.Name, Type: table.Text, Codes: codes, Levels: levels.Words}
	})
}

// rows finishes the content, with those of n rows that keep accepts.
func (a *arrays) rows(n int, keep func(row int) bool) *format.Content {
	const batchRows = 4096
	next := 0
	a.Batch = func() (*table.Table, error) {
		var rows []int
		for ; next < n && len(rows) < batchRows; next++ {
			if keep(next) {
				rows = append(rows, next)
			}
		}
		if len(rows) == 0 {
			return nil, io.EOF
		}
		batch := &table.Table{Rows: len(rows)}
		for _, gather := range a.columns {
			batch.Columns = append(batch.Columns, gather(rows))
		}
		return batch, nil
	}
	return &a.Content
}

// noteInvalid says which variables had values outside their valid ranges.
func (a *arrays) noteInvalid(file *cdf.File) {
	var counts []string
	for _, f := range a.Fields {
		if v := file.Variable(f.Name); v != nil && v.Invalid.Load() > 0 {
			counts = append(counts, fmt.Sprintf("%d in %q", v.Invalid.Load(), v.Name))
		}
	}
	if counts != nil {
		a.Notes = append(a.Notes, "Values outside the valid range that the file states are read as missing: "+
			strings.Join(counts, ", ")+".")
	}
}
