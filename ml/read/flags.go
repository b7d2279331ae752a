package read

import (
	"fmt"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/read/ocean"
	"ecotone/ml/table"
)

// fillAdjusted gives a row that is not yet adjusted its raw values and flags in the adjusted columns.
func (f *file) fillAdjusted(row *format.Row) {
	for _, a := range f.content.Adjustments {
		if !a.Pending(row, f.columns[a.Adjusted].Present(row, a.Adjusted)) {
			continue
		}
		row.Copy(a.Adjusted, a.Raw)
		switch {
		case a.RawFlag < 0:
		case a.AdjustedFlag >= 0:
			row.Copy(a.AdjustedFlag, a.RawFlag)
		case !f.options.KeepFlagged && ocean.ArgoFlags.Bad(string(row.Text(a.RawFlag))): // no column carries the flag
			row.Clear(a.Adjusted)
		}
	}
}

// takeFlag returns the flag that a rule finds in a row. One that is written before a number is cut from its cell.
func takeFlag(row *format.Row, rule format.FlagRule) []byte {
	if rule.Flag != rule.Value || rule.Scheme.Marks == "" {
		return row.Text(rule.Flag)
	}
	cell := row.Cells[rule.Value]
	if len(cell) < 2 || strings.IndexByte(rule.Scheme.Marks, cell[0]) < 0 || !notation.IsNumber(cell[1:]) {
		return nil
	}
	row.SetCell(rule.Value, cell[1:])
	return cell[:1]
}

// newFlagCounts returns a count for each rule, and a last one of the bottle salinities that are taken.
func (f *file) newFlagCounts() []int { return make([]int, len(f.content.Flags)+1) }

// applyFlags counts a row's bad values by rule, and empties their cells unless they are to be kept.
func (f *file) applyFlags(row *format.Row, counts []int) {
	f.fillAdjusted(row)
	for i, rule := range f.content.Flags {
		if !rule.Scheme.Bad(string(takeFlag(row, rule))) {
			continue
		}
		if f.takeBottleSalinity(row, rule.Value) {
			counts[len(counts)-1]++
			continue
		}
		if !f.columns[rule.Value].Present(row, rule.Value) {
			continue
		}
		counts[i]++
		if !f.options.KeepFlagged {
			row.Clear(rule.Value)
		}
	}
}

// reportFlags records in a table what applyFlags counted, with a note for each scheme.
func (f *file) reportFlags(t *table.Table, counts []int, whole bool) {
	type judged struct {
		column int
		scheme string
	}
	totals := map[judged]int{}
	for i, rule := range f.content.Flags {
		totals[judged{rule.Value, rule.Scheme.Name}] += counts[i]
	}
	var schemes phrase.Dictionary
	var lists [][]string
	for _, rule := range f.content.Flags {
		key := judged{rule.Value, rule.Scheme.Name}
		count := totals[key]
		if count == 0 {
			continue
		}
		delete(totals, key)
		c, scheme := t.Columns[rule.Value], int(schemes.Code(rule.Scheme.Name))
		if scheme == len(lists) {
			lists = append(lists, nil)
		}
		lists[scheme] = append(lists[scheme], fmt.Sprintf("%d in %q", count, c.Name))
		if !f.options.KeepFlagged {
			c.Flagged += count
		}
	}
	fate := "left out"
	if f.options.KeepFlagged {
		fate = "kept, because keep_flagged is set"
	}
	if !whole {
		fate += "; in the first " + phrase.Count(t.Rows, "row")
	}
	for i, list := range lists {
		t.Notes = append(t.Notes, fmt.Sprintf("Values that the file's %s flags call bad or doubtful are %s: %s.",
			schemes.Words[i], fate, strings.Join(list, ", ")))
	}
	f.reportBottleSalinity(t, counts[len(counts)-1], whole)
}
