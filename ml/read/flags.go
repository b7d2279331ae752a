package read

import (
	"fmt"
	"slices"
	"strings"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/table"
)

// A flagScheme says which of a set of quality flags condemn a value.
type flagScheme struct {
	name string // as in "its WOCE flags"
	bad  func(flag string) bool
}

// badFlags is the scheme in which the listed flags, separated by bars, are bad.
// A whole number may be written with decimals, as 4.0.
func badFlags(name, list string) flagScheme {
	bad := strings.Split(list, "|")
	return flagScheme{name, func(flag string) bool {
		if whole, decimals, ok := strings.Cut(flag, "."); ok && strings.Trim(decimals, "0") == "" {
			flag = whole
		}
		return slices.Contains(bad, flag)
	}}
}

// flagRule says that one column holds the quality flags of another. Several
// rules may judge one column, and one column may judge several.
type flagRule struct {
	value, flag int // column indexes
	scheme      flagScheme
}

// condemns reports whether a row has a value that its flag calls bad.
func (f *file) condemns(rule flagRule, cells [][]byte) bool {
	cell, p := cells[rule.value], &f.columns[rule.value]
	if len(cell) == 0 || !rule.scheme.bad(string(cells[rule.flag])) {
		return false
	}
	if v, ok := p.style.Parse(cell); ok {
		return !p.blanks(v)
	}
	return !isMissing(string(cell), p.expect)
}

// applyFlags counts a row's bad values by rule, and empties their cells unless they are to be kept.
func (f *file) applyFlags(cells [][]byte, counts []int) {
	for i, rule := range f.flags {
		if f.condemns(rule, cells) {
			if counts[i]++; !f.keepFlagged {
				cells[rule.value] = nil
			}
		}
	}
}

// reportFlags records in a table what applyFlags counted, with a note for each scheme.
func (f *file) reportFlags(t *table.Table, counts []int, whole bool) {
	var schemes phrase.Dictionary
	var lists [][]string
	for i, rule := range f.flags {
		if counts[i] == 0 {
			continue
		}
		c, scheme := t.Columns[rule.value], int(schemes.Code(rule.scheme.name))
		if scheme == len(lists) {
			lists = append(lists, nil)
		}
		lists[scheme] = append(lists[scheme], fmt.Sprintf("%d in %q", counts[i], c.Name))
		if !f.keepFlagged {
			c.Flagged += counts[i]
		}
	}
	fate := "left out"
	if f.keepFlagged {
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
