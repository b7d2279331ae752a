package ocean

import (
	"cmp"
	"slices"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/read/internal/format"
)

// isERDDAP recognises ERDDAP's .csv, with its row of units, and .csvp, with
// units in the names, by the fixed spelling of their axes.
func isERDDAP(fields []format.Field) bool {
	return slices.ContainsFunc(fields, func(f format.Field) bool {
		name := strings.TrimSuffix(f.Name+" ("+f.Unit+")", " ()")
		return name == "time (UTC)" || name == "latitude (degrees_north)"
	})
}

// describeCSV sets the flag rules of delimited text, from the names of its columns.
func describeCSV(c *format.Content, s format.Sample) {
	var qc format.FlagScheme
	if isERDDAP(c.Fields) {
		qc = erddapFlags
		c.Name = cmp.Or(c.Name, "ERDDAP CSV")
		notes := PreferAdjusted(c.Fields, func(column int) bool { return hasNumbers(s, column) })
		c.Notes = append(c.Notes, notes...)
	}
	rules, notes := FindFlags(c.Fields, qc)
	c.Flags = append(c.Flags, rules...)
	c.Notes = append(c.Notes, notes...)
}

// hasNumbers reports whether a column of a sample has a number that is no fill value.
func hasNumbers(s format.Sample, column int) bool {
	return slices.ContainsFunc(s.Rows, func(row format.Row) bool {
		if column >= len(row.Cells) {
			return false
		}
		v, ok := s.Style.Parse(row.Cells[column])
		return ok && !notation.IsFill(v)
	})
}
