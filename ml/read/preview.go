package read

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"ecotone/ml/read/delimited"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/read/netcdf"
)

// Preview is the top of a file, and what reading it with some options makes of that.
type Preview struct {
	Lines      []string // cut short if they are long; none unless the file is text or a workbook
	HeaderLine int      // from 1; 0 or NoHeader if no one line has the names
	DataLine   int      // of the first row, from 1; 0 if there is none
	Names      []string // of the file's own columns
	Sheets     []string // the values of Options.Sheet
	Format     string   // such as "ODV spreadsheet"; empty for plain text
	Err        error    // why the first rows cannot be read
}

// Look returns a preview of a file, even of one that cannot be read as a table. It opens the file twice.
func Look(ctx context.Context, open func() (io.ReadCloser, error), o Options) Preview {
	const leastLines, dataLines, mostLines = 300, 50, 6000
	var p Preview
	p.Err = withSource(open, func(src *source) error { return p.findLayout(ctx, src, o) })
	n := min(mostLines, max(leastLines, p.DataLine+dataLines, o.HeaderLine+dataLines))
	err := withSource(open, func(src *source) error { return p.readLines(ctx, src, o, n) })
	p.Err = cmp.Or(p.Err, err)
	return p
}

func withSource(open func() (io.ReadCloser, error), use func(*source) error) error {
	r, err := open()
	if err != nil {
		return err
	}
	defer r.Close()
	src := newSource("", r, 0)
	if f, ok := r.(*os.File); ok {
		info, err := f.Stat()
		if err != nil {
			return err
		}
		src.size = info.Size()
	}
	return use(src)
}

func (p *Preview) findLayout(ctx context.Context, src *source, o Options) error {
	o.Units = nil // they may name columns that are about to be renamed
	f, err := openFile(ctx, src, o)
	if err != nil {
		return err
	}
	defer f.close() //nolint:errcheck // nothing was written
	p.HeaderLine = f.layout.HeaderLine
	p.Format = f.content.Name
	p.Sheets = f.content.Sheets
	for _, plan := range f.columns[:len(f.columns)-len(f.content.Added)] {
		p.Names = append(p.Names, plan.Name)
	}
	if len(f.sample.Rows) > 0 {
		p.DataLine = f.sample.Rows[0].Line
	}
	_, err = f.head.Each(func(*format.Row) error { return nil })
	return err
}

func (p *Preview) readLines(ctx context.Context, src *source, o Options, n int) error {
	if dir, ok := src.file.Reader.(*os.File); ok && isFolder(dir) {
		return nil
	}
	f := &file{source: src, options: o}
	text, err := f.openText(ctx)
	if text == nil {
		return err
	}
	defer f.close() //nolint:errcheck // nothing was written
	for lines := format.NewLineReader(ctx, text); len(p.Lines) < n; {
		line, err := lines.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		p.Lines = append(p.Lines, fmt.Sprintf("%.300s", line))
	}
	return nil
}

// openText returns the file's own text, or that of a workbook's sheet, or nil if it has none.
func (f *file) openText(ctx context.Context) (text io.Reader, err error) {
	if f.set, err = f.options.settings(); err != nil {
		return nil, err
	}
	if f.input, _, err = f.source.input(ctx, format.Options{Encoding: f.set.encoding}); err != nil {
		return nil, err
	}
	f.content = &format.Content{}
	switch {
	case format.HasPrefix(f.input.Head, zipMagic):
		if err := f.openZip(ctx); err != nil {
			return nil, err
		}
		return f.content.Text, nil // an archive of files has none, and leaves none open
	case delimited.IsBinary([]byte(f.input.Top)), netcdf.Reader.Matches(f.input):
		return nil, nil
	}
	return f.input.Text(), nil
}
