package ocean

import (
	"cmp"
	"iter"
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

// isArgoTable recognises Argo's profiles in a table that some other program wrote.
func isArgoTable(fields []format.Field) bool {
	index := indexFields(fields)
	return index.find("platform_number") >= 0 && index.find("cycle_number") >= 0 ||
		index.find("data_mode") >= 0 && len(pairAdjusted(fields)) > 0
}

// describeCSV sets the flag rules of delimited text, and chooses between raw and adjusted values, from the names of
// its columns.
func describeCSV(c *format.Content, s format.Sample) {
	var qc format.FlagScheme
	if isERDDAP(c.Fields) {
		qc = CommonFlags
		c.Name = cmp.Or(c.Name, "ERDDAP CSV")
	}
	if isArgoTable(c.Fields) {
		qc = ArgoFlags
	}
	if qc.Bad != nil {
		cells := func(column int) iter.Seq[string] { return presentCells(s, column) }
		ChooseAdjusted(c, cells, s.Whole)
	}
	rules, notes := FindFlags(c.Fields, qc)
	c.Flags = append(c.Flags, rules...)
	c.Notes = append(c.Notes, notes...)
}

// presentCells lists the cells of a sample's column that are neither missing nor fill values.
func presentCells(s format.Sample, column int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, row := range s.Rows {
			if column >= len(row.Cells) {
				continue
			}
			cell := string(row.Cells[column])
			v, isNumber := s.Style.Parse(row.Cells[column])
			if notation.IsMissingValue(cell) || isNumber && notation.IsFill(v) {
				continue
			}
			if !yield(cell) {
				return
			}
		}
	}
}
