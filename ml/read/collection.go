package read

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/read/internal/column"
	"ecotone/ml/read/internal/format"
)

// member is a file in a folder or a zip archive.
type member struct {
	name string
	size int64
	open func() (io.ReadCloser, error)
}

var errTooManyFiles = fmt.Errorf("there are more than the limit of %d files", format.MaxFiles)

// isData reports whether the member's name is that of a table.
func (m member) isData() bool {
	name := strings.TrimSuffix(strings.ToLower(path.Base(m.name)), ".gz")
	return phrase.OneOf(path.Ext(name), ".csv|.csvp|.tsv|.tab|.txt|.dat|.asc|.cnv|.nc|.nc4|.cdf|.dly") &&
		!format.HasPrefix([]byte(name), "readme", "licen")
}

// read opens the member. With an error, known reports whether a format claimed it.
func (m member) read(ctx context.Context, o Options) (f *file, known bool, err error) {
	r, err := m.open()
	if err != nil {
		return nil, true, inMember(m.name, err)
	}
	o.Units = nil // they apply to the whole, and may name a column that this file lacks
	f = &file{source: newSource(m.name, r, m.size), options: o}
	f.nested = true
	err = f.open(ctx)
	known = f.content == nil || f.content.Name != ""
	if err != nil {
		return nil, known, errors.Join(inMember(m.name, err), r.Close())
	}
	closeContent := f.content.Close
	f.content.Close = func() error {
		if closeContent == nil {
			return r.Close()
		}
		return errors.Join(closeContent(), r.Close())
	}
	return f, known, nil
}

// outputColumns are the names that mark a table as Ecotone's own: predictions, and scores.
var outputColumns = [][]string{{"Predicted", "Confidence", "Unfamiliar"}, {"Precision", "Recall", "F1"}}

// isOutput reports whether the file is plainly a table that Ecotone wrote.
func (f *file) isOutput() bool {
	lacks := func(name string) bool {
		return !slices.ContainsFunc(f.columns, func(p column.Plan) bool { return p.Name == name })
	}
	return slices.ContainsFunc(outputColumns, func(names []string) bool { return !slices.ContainsFunc(names, lacks) })
}

// survey sorts the members of a folder or an archive by their heads.
type survey struct {
	known, plain, outputs *union // in a known format, in plain text, and written by Ecotone
	others                []string
	plainErr              error // the first among those in plain text
}

func (s *survey) add(ctx context.Context, m member, o Options) error {
	if strings.HasPrefix(path.Base(m.name), ".") { // hidden, or a temporary file of ours
		return nil
	}
	if !m.isData() {
		s.others = append(s.others, m.name)
		return nil
	}
	f, known, err := m.read(ctx, o)
	if err == nil {
		into := s.plain
		if f.isOutput() {
			into = s.outputs
		} else if known {
			into = s.known
		}
		err = errors.Join(into.add(m, f), f.close())
	}
	if err == nil || known {
		return err
	}
	s.plainErr = cmp.Or(s.plainErr, err)
	s.others = append(s.others, m.name)
	return nil
}

// choose returns the files that make the table. Where some are in a known format, plain text beside them
// is taken for documentation. Ecotone's own output is read only where there is nothing else.
func (s *survey) choose(kind string) (*union, error) {
	var chosen *union
	switch {
	case len(s.known.parts) > 0:
		chosen = s.known
		for _, p := range s.plain.parts {
			s.others = append(s.others, p.name)
		}
	case s.plainErr != nil:
		return nil, s.plainErr
	case len(s.plain.parts) > 0:
		chosen = s.plain
	case len(s.outputs.parts) > 0:
		chosen = s.outputs
	default:
		return nil, fmt.Errorf("the %s has no data files, such as .csv, .txt, .cnv or .nc", kind)
	}
	if n := len(s.others); n > 0 {
		note := fmt.Sprintf("Skipped %s of another sort, such as %q.", phrase.Count(n, "file"), s.others[0])
		chosen.Notes = append(chosen.Notes, note)
	}
	if n := len(s.outputs.parts); n > 0 && chosen != s.outputs {
		note := fmt.Sprintf("Skipped %s that Ecotone wrote, such as %q.", phrase.Count(n, "file"), s.outputs.parts[0].name)
		chosen.Notes = append(chosen.Notes, note)
	}
	return chosen, nil
}

// openCollection looks at the head of each member, to settle the columns of the table that they make.
func (f *file) openCollection(ctx context.Context, kind string, members []member) error {
	slices.SortFunc(members, func(a, b member) int { return compareNames(a.name, b.name) })
	s := survey{known: newUnion(ctx, f.options), plain: newUnion(ctx, f.options), outputs: newUnion(ctx, f.options)}
	for _, m := range members {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := s.add(ctx, m, f.options); err != nil {
			return err
		}
	}
	u, err := s.choose(kind)
	if err != nil {
		return err
	}
	f.content = u.finish(kind)
	f.blocks = u
	return nil
}

// compareNames orders names as people do: cast2 before cast10.
func compareNames(a, b string) int {
	for x, y := a, b; x != "" && y != ""; {
		m, n := len(x)-len(strings.TrimLeft(x, "0123456789")), len(y)-len(strings.TrimLeft(y, "0123456789"))
		if m == 0 || n == 0 {
			m, n = 1, 1
		}
		p, q := strings.TrimLeft(x[:m], "0"), strings.TrimLeft(y[:n], "0")
		if order := cmp.Or(len(p)-len(q), strings.Compare(p, q)); order != 0 {
			return order
		}
		x, y = x[m:], y[n:]
	}
	return strings.Compare(a, b)
}

// IsDataName reports whether a file of that name is read as part of a folder or a zip archive.
func IsDataName(name string) bool { return member{name: name}.isData() }
