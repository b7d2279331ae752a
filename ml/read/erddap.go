package read

import (
	"cmp"
	"slices"
	"strings"

	"ecotone/ml/internal/notation"
)

// isERDDAP recognises ERDDAP's .csv, with its row of units, and .csvp, with
// units in the names, by the fixed spelling of their axes.
func isERDDAP(fields []field) bool {
	return slices.ContainsFunc(fields, func(f field) bool {
		name := strings.TrimSuffix(f.name+" ("+f.unit+")", " ()")
		return name == "time (UTC)" || name == "latitude (degrees_north)"
	})
}

// findTextFlags sets the flag rules of delimited text, from the names of its columns.
func (f *file) findTextFlags(rows [][][]byte) {
	fields := make([]field, len(f.columns))
	for i, p := range f.columns {
		fields[i] = p.field
	}
	var qc flagScheme
	if isERDDAP(fields) {
		qc, f.content.format = erddapFlags, cmp.Or(f.content.format, "ERDDAP CSV")
		f.notes = append(f.notes, preferAdjusted(fields, func(column int) bool {
			return slices.ContainsFunc(rows, func(row [][]byte) bool {
				if column >= len(row) {
					return false
				}
				v, ok := f.style.Parse(row[column])
				return ok && !notation.IsFill(v)
			})
		})...)
		for i := range fields {
			f.columns[i].holds = fields[i].holds
		}
	}
	rules, notes := findFlags(fields, qc)
	f.flags, f.notes = rules, append(f.notes, notes...)
}
