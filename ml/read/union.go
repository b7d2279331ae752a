package read

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
)

// union presents the rows of several files under all their columns, matched by
// name. It keeps one file open at a time.
type union struct {
	content
	in                       *input
	parts                    []part
	index                    map[string]int    // of each field, by its name in lower case
	files                    []int             // that have each field
	seen                     map[string]bool   // rules and notes
	stations, stationColumns phrase.Dictionary // the first station of each file, and its column
	width                    int               // of the files' own columns

	current int // the part that is open, or the next to be
	file    *file
	block   block
	reader  rowReader
	cells   []string
}

// part is a file of a union.
type part struct {
	member
	columns []int32 // where each of its own goes
	station int     // its column of stations, or -1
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
	if u.index == nil {
		u.index, u.seen, u.format = map[string]int{}, map[string]bool{}, f.content.format
	}
	if u.format != f.content.format {
		u.format = ""
	}
	p := part{member: m, station: slices.IndexFunc(f.columns, func(p plan) bool { return p.named.Role == quantity.Station && !strings.EqualFold(p.name, "cast") })}
	taken := map[int]bool{}
	for _, column := range f.columns {
		key := strings.ToLower(column.name)
		if i, ok := u.index[key]; ok && taken[i] { // the file has both T and t
			key = "=" + column.name
		}
		i, err := u.addField(key, column.field)
		if err != nil {
			return inMember(m.name, err)
		}
		p.columns, taken[i] = append(p.columns, int32(i)), true
	}
	if len(u.parts)*len(u.fields) > MaxCells/10 {
		return errors.New("the files have too many different columns to be one table")
	}
	for _, rule := range f.flags {
		rule.value, rule.flag = int(p.columns[rule.value]), int(p.columns[rule.flag])
		if u.isNew(rule.value, rule.flag, rule.scheme.name) {
			u.flags = append(u.flags, rule)
		}
	}
	if rows := f.firstRows(); p.station >= 0 && len(rows) > 0 && p.station < len(rows[0]) {
		u.stations.Code(string(rows[0][p.station]))
		u.stationColumns.Code(strings.ToLower(f.columns[p.station].name))
	}
	u.parts = append(u.parts, p)
	return nil
}

func (u *union) addField(key string, f field) (int, error) {
	i, ok := u.index[key]
	if !ok {
		if i = len(u.fields); i >= MaxColumns {
			return 0, errTooWide
		}
		u.index[key], u.fields, u.files = i, append(u.fields, f), append(u.files, 0)
	}
	known := &u.fields[i]
	spelling := func(unit string) string { return strings.TrimSuffix(strings.ToLower(unit), "s") }
	if known.unit = cmp.Or(known.unit, f.unit); f.unit != "" && spelling(f.unit) != spelling(known.unit) {
		return 0, fmt.Errorf("column %q is in %s, but in %s in an earlier file; open them apart", f.name, f.unit, known.unit)
	}
	for _, fill := range f.fills {
		if !slices.Contains(known.fills, fill) {
			known.fills = append(slices.Clip(known.fills), fill)
		}
	}
	// Adjusted values that any file has are preferred in all.
	name, unused := bareName(f.name), f.holds.Role == quantity.Identifier
	if strings.HasSuffix(name, "_adjusted") && !unused || phrase.OneOf(name, argoParameters) && unused {
		known.holds = f.holds
	}
	u.files[i]++
	return i, nil
}

// finish adds columns for the file and, unless the files tell their stations apart, the station.
func (u *union) finish(kind string) *content {
	u.width = len(u.fields)
	for i, f := range u.fields {
		if q := cmp.Or(f.holds, quantity.Named(f.name, f.unit)); u.files[i] < len(u.parts) && (q.HasUnit() || q.Role == quantity.Latitude) {
			u.notes = append(u.notes, fmt.Sprintf("Column %q is in only %d of the %d files.", f.name, u.files[i], len(u.parts)))
		}
	}
	if len(u.parts) > 1 {
		taken := map[string]bool{}
		apart := len(u.stations.Words) == len(u.parts) && len(u.stationColumns.Words) == 1
		for i, f := range u.fields {
			taken[f.name] = true
			if !apart && cmp.Or(f.holds, quantity.Named(f.name, "")).Role == quantity.Station {
				u.fields[i].holds.Role = quantity.Identifier
			}
		}
		u.fields = append(u.fields, field{name: phrase.FreeName("File", taken), holds: quantity.Quantity{Role: quantity.Identifier}})
		if !apart {
			u.fields = append(u.fields, field{name: phrase.FreeName("Station", taken), holds: quantity.Quantity{Role: quantity.Station}})
		}
	}
	u.format = fmt.Sprintf("%s, %s in a %s", cmp.Or(u.format, "Tables"), phrase.Count(len(u.parts), "file"), kind)
	u.cells, u.next, u.close = make([]string, len(u.fields)), u.row, u.closePart
	return &u.content
}

func (u *union) closePart() error {
	f := u.file
	if u.file = nil; f == nil {
		return nil
	}
	return f.close()
}

func (u *union) row() ([]string, int, error) {
	for u.file == nil || !u.reader.next() {
		if err := u.advance(); err != nil {
			return nil, 0, err
		}
	}
	p := &u.parts[u.current]
	for i, cell := range u.reader.cells {
		if style := u.file.style; style.Decimal != '.' {
			if standard, ok := style.AppendStandard(nil, cell); ok {
				cell = standard
			}
		}
		u.cells[p.columns[i]] = string(cell)
	}
	if added := u.cells[u.width:]; len(added) > 0 {
		if added[0] = p.name; len(added) > 1 {
			if added[1] = strings.TrimSuffix(p.name, path.Ext(p.name)); p.station >= 0 {
				added[1] += ":" + string(u.reader.cells[p.station])
			}
		}
	}
	return u.cells, u.reader.line, nil
}

// advance moves to the next block, which may be the next file's first.
func (u *union) advance() (err error) {
	switch {
	case u.in.ctx.Err() != nil:
		return u.in.ctx.Err()
	case u.current == len(u.parts):
		return io.EOF
	}
	p := &u.parts[u.current]
	switch {
	case u.file == nil:
		if u.file, _, err = p.read(u.in); err != nil {
			return err
		}
		if u.block = u.file.head; len(u.file.columns) != len(p.columns) {
			return inMember(p.name, errors.New("the file changed while it was read"))
		}
		clear(u.cells)
	case u.reader.err != nil:
		return inMember(p.name, u.reader.err)
	case u.block.last:
		const mostNotes = 20
		for _, note := range slices.Concat(u.file.content.notes, u.file.notes) {
			if len(u.notes) < mostNotes && u.isNew(note) {
				u.notes = append(u.notes, p.name+": "+note)
			}
		}
		u.current++
		return u.closePart()
	default:
		if u.block, err = u.file.next(u.block.text, blockBytes); err != nil {
			return inMember(p.name, err)
		}
	}
	u.reader.start(u.file, u.block)
	return nil
}
