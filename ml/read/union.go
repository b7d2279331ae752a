package read

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/column"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/read/ocean"
)

// union presents the rows of several files under all their columns, matched by
// Name. It keeps one file open at a time.
type union struct {
	format.Content
	ctx                      context.Context
	options                  Options
	parts                    []part
	index                    map[string]int    // of each field, by its name in lower case
	files                    []int             // that have each field
	seen                     map[string]bool   // rules and notes
	stations, stationColumns phrase.Dictionary // the first station of each file, and its column
	adjusted                 bool              // some file uses adjusted values
	width                    int               // of the files' own columns

	current int // the part that is open, or the next to be
	file    *file
}

// part is a file of a union.
type part struct {
	member
	columns []int32 // where each of its own goes
	station int     // its column of stations, or -1
}

func newUnion(ctx context.Context, o Options) *union {
	return &union{ctx: ctx, options: o, index: map[string]int{}, seen: map[string]bool{}}
}

// isNew reports whether key has not been seen before.
func (u *union) isNew(key ...any) bool {
	text := fmt.Sprintf("%#v", key)
	seen := u.seen[text]
	u.seen[text] = true
	return !seen
}

// add takes in the columns and flag rules of a file.
func (u *union) add(m member, f *file) error {
	if len(u.parts) == 0 {
		u.Name = f.content.Name
	}
	if u.Name != f.content.Name {
		u.Name = ""
	}
	isStation := func(p column.Plan) bool {
		return p.Named.Role == quantity.Station && !strings.EqualFold(p.Name, "cast")
	}
	m.seen = true
	p := part{member: m, station: slices.IndexFunc(f.columns, isStation)}
	taken := map[int]bool{}
	for _, plan := range f.columns {
		key := strings.ToLower(plan.Name)
		if i, ok := u.index[key]; ok && taken[i] { // the file has both T and t
			key = "=" + plan.Name
		}
		i, err := u.addField(key, plan.Field)
		if err != nil {
			return inMember(m.name, err)
		}
		p.columns = append(p.columns, int32(i))
		taken[i] = true
	}
	if len(u.parts)*len(u.Fields) > MaxCells/10 {
		return errors.New("the files have too many different columns to be one table")
	}
	u.adjusted = u.adjusted || len(f.content.Adjustments) > 0
	for _, rule := range f.content.Flags {
		rule.Value = int(p.columns[rule.Value])
		rule.Flag = int(p.columns[rule.Flag])
		if u.isNew(rule.Value, rule.Flag, rule.Scheme.Name) {
			u.Flags = append(u.Flags, rule)
		}
	}
	if rows := f.sample.Rows; p.station >= 0 && len(rows) > 0 && p.station < len(rows[0].Cells) {
		u.stations.Code(string(rows[0].Text(p.station)))
		u.stationColumns.Code(strings.ToLower(f.columns[p.station].Name))
	}
	u.parts = append(u.parts, p)
	return nil
}

func (u *union) addField(key string, f format.Field) (int, error) {
	i, ok := u.index[key]
	if !ok {
		i = len(u.Fields)
		if i >= format.MaxColumns {
			return 0, format.ErrTooWide
		}
		u.index[key] = i
		u.Fields = append(u.Fields, f)
		u.files = append(u.files, 0)
	}
	known := &u.Fields[i]
	spelling := func(unit string) string { return strings.TrimSuffix(strings.ToLower(unit), "s") }
	known.Unit = cmp.Or(known.Unit, f.Unit)
	if f.Unit != "" && spelling(f.Unit) != spelling(known.Unit) {
		return 0, fmt.Errorf("column %q is in %s, but in %s in an earlier file; open them apart",
			f.Name, f.Unit, known.Unit)
	}
	for _, fill := range f.Fills {
		if !slices.Contains(known.Fills, fill) {
			known.Fills = append(slices.Clip(known.Fills), fill)
		}
	}
	if ocean.UsesAdjusted(f) {
		known.Holds = f.Holds
	}
	u.files[i]++
	return i, nil
}

// finish adds columns for the file and, unless the files tell their stations apart, the station.
func (u *union) finish(kind string) *format.Content {
	u.width = len(u.Fields)
	if u.adjusted {
		ocean.UseAdjusted(&u.Content)
	}
	for i, f := range u.Fields {
		if q := cmp.Or(f.Holds, quantity.Named(f.Name, f.Unit)); u.files[i] < len(u.parts) &&
			(q.HasUnit() || q.Role == quantity.Latitude) {
			u.Notes = append(u.Notes, fmt.Sprintf("Column %q is in only %d of the %d files.",
				f.Name, u.files[i], len(u.parts)))
		}
	}
	if len(u.parts) > 1 {
		taken := map[string]bool{}
		apart := len(u.stations.Words) == len(u.parts) && len(u.stationColumns.Words) == 1
		for i, f := range u.Fields {
			taken[f.Name] = true
			if !apart && cmp.Or(f.Holds, quantity.Named(f.Name, "")).Role == quantity.Station {
				u.Fields[i].Holds.Role = quantity.Identifier
			}
		}
		u.Fields = append(u.Fields, format.Field{Name: phrase.FreeName("File", taken),
			Holds: quantity.Quantity{Role: quantity.Identifier}})
		if !apart {
			u.Fields = append(u.Fields, format.Field{Name: phrase.FreeName("Station", taken),
				Holds: quantity.Quantity{Role: quantity.Station}})
		}
	}
	u.Name = fmt.Sprintf("%s, %s in a %s", cmp.Or(u.Name, "Tables"), phrase.Count(len(u.parts), "file"), kind)
	u.Close = u.closePart
	return &u.Content
}

func (u *union) closePart() error {
	f := u.file
	u.file = nil
	if f == nil {
		return nil
	}
	return f.close()
}
