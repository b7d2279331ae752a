package read

import (
	"fmt"
	"slices"
	"strings"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/table"
)

// bottleSalinity lets a bottle's salinity stand in for a CTD's that is flagged.
type bottleSalinity struct {
	ctd, bottle int               // columns
	bottleFlags []format.FlagRule // those that judge the bottle's
}

// findBottleSalinity returns nil unless the file has both salinities, under their WOCE names.
func (f *file) findBottleSalinity() *bottleSalinity {
	find := func(name string) int {
		return slices.IndexFunc(f.content.Fields, func(c format.Field) bool { return strings.EqualFold(c.Name, name) })
	}
	b := &bottleSalinity{ctd: find("CTDSAL"), bottle: find("SALNTY")}
	if b.ctd < 0 || b.bottle < 0 || f.options.KeepFlagged {
		return nil
	}
	for _, rule := range f.content.Flags {
		if rule.Value == b.bottle {
			b.bottleFlags = append(b.bottleFlags, rule)
		}
	}
	return b
}

// takeBottleSalinity replaces a flagged value if it is the CTD's salinity and the row has a good one from a bottle.
func (f *file) takeBottleSalinity(row *format.Row, flagged int) (taken bool) {
	b := f.bottle
	if b == nil || flagged != b.ctd || !f.columns[b.bottle].Present(row, b.bottle) {
		return false
	}
	for _, rule := range b.bottleFlags {
		if rule.Scheme.Bad(string(row.Text(rule.Flag))) {
			return false
		}
	}
	row.Copy(b.ctd, b.bottle)
	return true
}

// reportBottleSalinity notes in how many rows the bottle's salinity was taken.
func (f *file) reportBottleSalinity(t *table.Table, rows int, whole bool) {
	if rows == 0 {
		return
	}
	where := phrase.Count(rows, "row")
	if !whole {
		where += fmt.Sprintf(" of the first %d", t.Rows)
	}
	t.Notes = append(t.Notes, fmt.Sprintf("The bottle salinity %q stands in for a flagged %q in %s.",
		t.Columns[f.bottle.bottle].Name, t.Columns[f.bottle.ctd].Name, where))
}
