package read

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/column"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/read/internal/preamble"
	"ecotone/ml/table"
)

// addCast adds columns for the station, date and position in the preamble of a table of one station. A date or a
// station alone may be that of an export, and is taken only for a profile.
func addCast(c *format.Content, s format.Sample, above preamble.Preamble) {
	if len(above) == 0 {
		return
	}
	fields := slices.Clone(c.Fields)
	for _, added := range c.Added {
		fields = append(fields, added.Field)
	}
	isProfile := false
	for i := range c.Fields {
		role := fields[i].Role()
		if role == quantity.Station && varies(s, i) {
			return
		}
		isProfile = isProfile || role == quantity.Depth || role == quantity.Salinity
		if role == quantity.Year || column.NewPlan(fields[i], i, s).Expect == table.Date {
			fields[i].Holds = quantity.Quantity{Role: quantity.Date}
		}
	}
	constants, notes := above.Cast(fields, s.Order)
	isLatitude := func(k preamble.Constant) bool { return k.Holds.Role == quantity.Latitude }
	if !isProfile && !slices.ContainsFunc(constants, isLatitude) {
		return
	}
	var names []string
	for _, constant := range constants {
		value := []byte(constant.Value)
		if notation.IsNumber(value) && constant.Holds.Role != quantity.Station {
			value = inStyle(value, s.Style)
		}
		cell := func(dst []byte, _ [][]byte) []byte { return append(dst, value...) }
		c.Added = append(c.Added, format.Added{Field: constant.Field, Append: cell})
		names = append(names, fmt.Sprintf("%q", constant.Name))
	}
	if len(names) > 0 {
		notes = append(notes, fmt.Sprintf("Took %s from the lines above the table.", strings.Join(names, ", ")))
	}
	c.Notes = append(c.Notes, notes...)
}

// varies reports whether a column of a sample has different cells.
func varies(s format.Sample, column int) bool {
	var seen phrase.Dictionary
	for _, row := range s.Rows {
		if len(row.Cells) > max(1, column) {
			seen.Code(string(row.Cells[column]))
		}
	}
	return len(seen.Words) > 1
}

// inStyle gives a number that has a decimal point the decimal mark of a file.
func inStyle(number []byte, style notation.Style) []byte {
	if point := bytes.IndexByte(number, '.'); point >= 0 {
		number[point] = style.Decimal
	}
	return number
}
