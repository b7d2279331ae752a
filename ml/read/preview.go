package read

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"ecotone/ml/read/delimited"
	"ecotone/ml/read/internal/format"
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

// Look returns a preview of a file, even of one that cannot be read as a table.
func Look(ctx context.Context, path string, o Options) Preview {
	const leastLines, dataLines, mostLines = 300, 50, 6000
	var p Preview
	p.Err = p.findLayout(ctx, path, o)
	n := min(mostLines, max(leastLines, p.DataLine+dataLines, o.HeaderLine+dataLines))
	if err := p.readLines(ctx, path, o, n); p.Err == nil {
		p.Err = err
	}
	return p
}

func (p *Preview) findLayout(ctx context.Context, path string, o Options) error {
	r, size, err := openPath(path)
	if err != nil {
		return err
	}
	defer r.Close()
	o.Units = nil // they may name columns that are about to be renamed
	f, err := openFile(ctx, newSource(filepath.Base(path), r, size), o)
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

func (p *Preview) readLines(ctx context.Context, path string, o Options, n int) error {
	r, size, err := openPath(path)
	if err != nil {
		return err
	}
	defer r.Close()
	if isFolder(r) {
		return nil
	}
	f := &file{source: newSource(filepath.Base(path), r, size), options: o}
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
		return f.content.Text, nil
	case delimited.IsBinary([]byte(f.input.Top)):
		return nil, nil
	}
	return f.input.Text(), nil
}
