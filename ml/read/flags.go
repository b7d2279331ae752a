package read

import (
	"fmt"
	"strings"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/table"
)

// applyFlags counts a row's bad values by rule, and empties their cells unless they are to be kept.
func (f *file) applyFlags(row *format.Row, counts []int) {
	for i, rule := range f.content.Flags {
		if !rule.Scheme.Bad(string(row.Text(rule.Flag))) || !f.columns[rule.Value].Present(row, rule.Value) {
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
	var schemes phrase.Dictionary
	var lists [][]string
	for i, rule := range f.content.Flags {
		if counts[i] == 0 {
			continue
		}
		c, scheme := t.Columns[rule.Value], int(schemes.Code(rule.Scheme.Name))
		if scheme == len(lists) {
			lists = append(lists, nil)
		}
		lists[scheme] = append(lists[scheme], fmt.Sprintf("%d in %q", counts[i], c.Name))
		if !f.options.KeepFlagged {
			c.Flagged += counts[i]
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
}
