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
	"ecotone/ml/read/geotiff"
	"ecotone/ml/read/internal/format"
)

// member is a file in a folder or a zip archive.
type member struct {
	name string
	size int64
	open func() (io.ReadCloser, error)
	seen bool // its columns are known
}

var errTooManyFiles = fmt.Errorf("there are more than the limit of %d files", format.MaxFiles)

// isData reports whether the member's name is that of a table.
func (m member) isData() bool {
	name := strings.TrimSuffix(strings.ToLower(path.Base(m.name)), ".gz")
	return phrase.OneOf(path.Ext(name), memberExtensions) && !format.HasPrefix([]byte(name), "readme", "licen")
}

// read opens the member.
func (m member) read(ctx context.Context, o Options) (*file, error) {
	r, err := m.open()
	if err != nil {
		return nil, inMember(m.name, err)
	}
	o.Units = nil // they apply to the whole, and may name a column that this file lacks
	f := &file{source: newSource(m.name, r, m.size), options: o}
	f.nested = true
	f.rowsOnly = m.seen
	if err := f.open(ctx); err != nil {
		return nil, errors.Join(inMember(m.name, err), r.Close())
	}
	closeContent := f.content.Close
	f.content.Close = func() error {
		if closeContent == nil {
			return r.Close()
		}
		return errors.Join(closeContent(), r.Close())
	}
	return f, nil
}

// openCollection looks at the head of each member, to settle the columns of the table that they make.
func (f *file) openCollection(ctx context.Context, kind string, members []member) error {
	slices.SortFunc(members, func(a, b member) int { return compareNames(a.name, b.name) })
	var s inventory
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

// memberExtensions are those of the files that are read as parts of a folder or a zip archive.
const memberExtensions = ".csv|.csvp|.tsv|.tab|.txt|.dat|.asc|.cnv|.btl|.edf|.nc|.nc4|.cdf|.dly"

// Extensions lists the usual extensions of the files that can be read.
func Extensions() []string {
	return append(strings.Split(memberExtensions, "|"), ".xlsx", ".xlsm", ".tif", ".tiff", ".gz", ".zip")
}

// IsDataName reports whether a file of that name is read as part of a folder or a zip archive.
func IsDataName(name string) bool { return member{name: name}.isData() || geotiff.IsName(name) }
