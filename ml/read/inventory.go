package read

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/geotiff"
	"ecotone/ml/read/internal/column"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/read/ocean"
	"ecotone/ml/table"
)

// inventory sorts the members of a folder or an archive into groups by their heads. One group makes the table,
// and the rest are side files: station lists, logs, manifests.
type inventory struct {
	groups   []*group
	others   []string // the names of those that are no tables
	failures []failure
}

// origin ranks what wrote a file, from the least likely to be the data.
type origin int

const (
	ownOutput origin = iota
	plainText
	bottleSummary // which repeats its cast
	knownFormat
)

// group is files of one sort.
type group struct {
	*union
	origin  origin
	numeric bool  // some file has a column of numbers
	bytes   int64 // of all its files
	err     error // why its files make no table
}

// failure is a member that could not be opened.
type failure struct {
	name string
	err  error
}

func (s *inventory) add(ctx context.Context, m member, o Options) error {
	const mostGroups = 100
	if strings.HasPrefix(path.Base(m.name), ".") { // hidden, or a temporary file of ours
		return nil
	}
	if !m.isData() {
		s.others = append(s.others, m.name)
		return nil
	}
	f, err := m.read(ctx, o)
	if err != nil {
		s.failures = append(s.failures, failure{name: m.name, err: err})
		return ctx.Err()
	}
	from := f.origin()
	i := slices.IndexFunc(s.groups, func(g *group) bool { return g.origin == from && g.admits(f) })
	switch {
	case i >= 0:
		s.groups[i].take(m, f)
	case len(s.groups) < mostGroups:
		g := &group{union: newUnion(ctx, o), origin: from}
		g.take(m, f)
		s.groups = append(s.groups, g)
	default:
		s.others = append(s.others, m.name)
	}
	return f.close()
}

// outputColumns are the names that mark a table as Ecotone's own: predictions, and scores.
var outputColumns = [][]string{{"Predicted", "Confidence", "Unfamiliar"}, {"Precision", "Recall", "F1"}}

func (f *file) origin() origin {
	lacks := func(name string) bool {
		return !slices.ContainsFunc(f.columns, func(p column.Plan) bool { return p.Name == name })
	}
	switch {
	case slices.ContainsFunc(outputColumns, func(names []string) bool { return !slices.ContainsFunc(names, lacks) }):
		return ownOutput
	case f.content.Name == ocean.SeaBirdBottles:
		return bottleSummary
	case f.content.Name != "":
		return knownFormat
	}
	return plainText
}

// admits reports whether a file is of the group's sort: in its format, or with half the columns of the narrower
// of the two. Columns that only say where and when do not show it, since a list of stations has those too.
func (g *group) admits(f *file) bool {
	if g.origin > plainText && g.Name == f.content.Name {
		return true
	}
	placing := []quantity.Role{
		quantity.Station, quantity.Identifier, quantity.Date, quantity.Year, quantity.Latitude, quantity.Longitude,
	}
	shared, measured := 0, false
	for _, p := range f.columns {
		if _, ok := g.index[strings.ToLower(p.Name)]; ok {
			shared++
			measured = measured || !slices.Contains(placing, p.Named.Role)
		}
	}
	same := shared == len(f.columns) && shared == len(g.Fields)
	return same || measured && 2*shared >= min(len(f.columns), len(g.Fields))
}

func (g *group) take(m member, f *file) {
	g.err = cmp.Or(g.err, g.add(m, f))
	g.bytes += m.size
	g.numeric = g.numeric || slices.ContainsFunc(f.columns, func(p column.Plan) bool { return p.Expect != table.Text })
}

// rank orders groups as the data: by origin, then by having numbers, measurements of water, and bulk.
func (g *group) rank() []int64 {
	kind := int64(0)
	if g.numeric {
		kind = 1
	}
	isWater := func(f format.Field) bool { return f.Role() == quantity.Temperature || f.Role() == quantity.Salinity }
	if g.numeric && slices.ContainsFunc(g.Fields, isWater) {
		kind = 2
	}
	return []int64{int64(g.origin), kind, g.bytes}
}

// choose returns the files that make the table, with notes on the rest.
func (s *inventory) choose(kind string) (*union, error) {
	if len(s.groups) == 0 && len(s.failures) == 0 {
		if kind != "folder" && slices.ContainsFunc(s.others, geotiff.IsName) {
			return nil, fmt.Errorf("the %s holds GeoTIFF files; unpack it, and open the folder", kind)
		}
		return nil, fmt.Errorf("the %s has no data files, such as .csv, .txt, .cnv or .nc", kind)
	}
	if len(s.groups) == 0 {
		return nil, s.failures[0].err
	}
	chosen := slices.MaxFunc(s.groups, func(a, b *group) int { return slices.Compare(a.rank(), b.rank()) })
	if err := cmp.Or(chosen.err, s.damagedData(chosen)); err != nil {
		return nil, err
	}
	var outputs []string
	for _, g := range s.groups {
		for _, p := range g.parts {
			if g != chosen && g.origin == ownOutput {
				outputs = append(outputs, p.name)
			} else if g != chosen {
				s.others = append(s.others, p.name)
			}
		}
	}
	note := func(names []string, sort string) {
		if len(names) > 0 {
			text := fmt.Sprintf("Skipped %s %s, such as %q.", phrase.Count(len(names), "file"), sort, names[0])
			chosen.Notes = append(chosen.Notes, text)
		}
	}
	note(s.others, "of another sort")
	note(outputs, "that Ecotone wrote")
	if n := len(s.failures); n > 0 {
		text := fmt.Sprintf("Skipped %s that could not be read, such as %v.",
			phrase.Count(n, "file"), s.failures[0].err)
		chosen.Notes = append(chosen.Notes, text)
	}
	return chosen.union, nil
}

// damagedData returns the error of a file that is likelier to be damaged data than a side file: one that is named
// as the chosen ones are but for its digits, or any if those hold only words or our own output.
func (s *inventory) damagedData(chosen *group) error {
	stems := map[string]bool{}
	for _, p := range chosen.parts {
		stems[withoutDigits(p.name)] = true
	}
	for _, f := range s.failures {
		isSibling := stems[withoutDigits(f.name)] && !errors.Is(f.err, format.ErrNoRows)
		if isSibling || !chosen.numeric || chosen.origin == ownOutput {
			return f.err
		}
	}
	return nil
}

func withoutDigits(name string) string {
	return strings.Join(strings.FieldsFunc(name, unicode.IsDigit), "")
}
