package read

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ecotone/ml/internal/phrase"
)

// member is a file in a folder or a zip archive.
type member struct {
	name string
	size int64
	open func() (io.ReadCloser, error)
}

var errTooManyFiles = fmt.Errorf("there are more than the limit of %d files", MaxFiles)

// openFolder presents the files that are directly in a folder as one table.
func openFolder(in *input, dir *os.File) (*content, error) {
	entries, err := dir.ReadDir(MaxFiles + 1)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if len(entries) > MaxFiles {
		return nil, errTooManyFiles
	}
	var members []member
	for _, entry := range entries {
		path := filepath.Join(dir.Name(), entry.Name())
		if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() {
			m := member{name: entry.Name(), open: func() (io.ReadCloser, error) { return os.Open(path) }}
			if err == nil {
				m.size = info.Size()
			}
			members = append(members, m)
		}
	}
	return openCollection(in, "folder", members)
}

// openZip presents the files of a zip archive as one table.
func openZip(in *input) (*content, error) {
	if in.nested {
		return nil, errors.New("this is a zip archive within a folder or another archive; unpack it first")
	}
	var packed io.ReaderAt
	size := in.src.size
	if in.path != "" {
		packed = in.src.file.Reader.(io.ReaderAt)
	} else {
		data, err := in.all(maxHeldBytes)
		if err != nil {
			return nil, err
		}
		packed, size = bytes.NewReader(data), int64(len(data))
	}
	in.src.size = 0
	archive, err := zip.NewReader(packed, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is written under its names
		return nil, fmt.Errorf("the zip archive or workbook is damaged or truncated: %w", err)
	}
	if len(archive.File) > MaxFiles {
		return nil, errTooManyFiles
	}
	var members []member
	var unpacked int64
	for _, f := range archive.File {
		// The library holds each file to the size that it declares.
		unpacked += int64(min(f.UncompressedSize64, MaxUnpackedBytes+1))
		if err := checkUnpacked(size, unpacked); err != nil {
			return nil, err
		}
		if f.Flags&1 != 0 {
			return nil, errors.New("the zip archive has a password; unpack it first")
		}
		if f.Mode().IsRegular() {
			members = append(members, member{name: f.Name, open: f.Open})
		}
	}
	return openCollection(in, "zip", members)
}

// isData reports whether the member's name is that of a table.
func (m member) isData() bool {
	name := strings.TrimSuffix(strings.ToLower(path.Base(m.name)), ".gz")
	return phrase.OneOf(path.Ext(name), ".csv|.csvp|.tsv|.tab|.txt|.dat|.asc|.cnv|.nc|.nc4|.cdf|.dly") && !hasPrefix([]byte(name), "readme", "licen")
}

// read opens the member. With an error, known reports whether a format claimed it.
func (m member) read(outer *input) (f *file, known bool, err error) {
	r, err := m.open()
	if err != nil {
		return nil, true, inMember(m.name, err)
	}
	known = true
	options := outer.options
	options.Units = nil // they apply to the whole, and may name a column that this file lacks
	in, err := openInput(outer.ctx, m.name, r, m.size, options)
	if err == nil {
		in.nested = true
		var c *content
		if c, err = in.content(); err == nil {
			f, err = openContent(in, c)
			known = c.format != ""
		}
	}
	if err != nil {
		return nil, known, errors.Join(inMember(m.name, err), r.Close())
	}
	closeContent := f.content.close
	f.content.close = func() error {
		if closeContent == nil {
			return r.Close()
		}
		return errors.Join(closeContent(), r.Close())
	}
	return f, known, nil
}

func inMember(name string, err error) error { return fmt.Errorf("%s: %w", name, err) }

// openCollection looks at the head of each member, to settle the columns. Where
// some are in a known format, plain text beside them is taken for documentation.
func openCollection(in *input, kind string, members []member) (*content, error) {
	slices.SortFunc(members, func(a, b member) int { return compareNames(a.name, b.name) })
	known, plain := &union{in: in}, &union{in: in}
	var skipped []string
	var plainErr error
	for _, m := range members {
		switch {
		case in.ctx.Err() != nil:
			return nil, in.ctx.Err()
		case strings.HasPrefix(path.Base(m.name), "."):
			continue
		case !m.isData():
			skipped = append(skipped, m.name)
			continue
		}
		f, isKnown, err := m.read(in)
		into := plain
		if isKnown {
			into = known
		}
		if err == nil {
			err = errors.Join(into.add(m, f), f.close())
		}
		if err != nil && isKnown {
			return nil, err
		} else if err != nil {
			plainErr, skipped = cmp.Or(plainErr, err), append(skipped, m.name)
		}
	}
	u := known
	switch {
	case len(known.parts) > 0:
		for _, p := range plain.parts {
			skipped = append(skipped, p.name)
		}
	case plainErr != nil:
		return nil, plainErr
	case len(plain.parts) == 0:
		return nil, fmt.Errorf("the %s has no data files, such as .csv, .txt, .cnv or .nc", kind)
	default:
		u = plain
	}
	if len(skipped) > 0 {
		u.notes = append(u.notes, fmt.Sprintf("Skipped %s of another sort, such as %q.", phrase.Count(len(skipped), "file"), skipped[0]))
	}
	return u.finish(kind), nil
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
