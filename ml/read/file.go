package read

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/read/delimited"
	"ecotone/ml/read/internal/column"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/read/internal/preamble"
	"ecotone/ml/table"
)

// file is an open table whose layout is known. Reading it whole and streaming it both start
// from one, and so agree on every cell.
type file struct {
	*source
	options Options
	set     settings
	input   *format.Input // nil for a folder
	content *format.Content
	layout  table.Format
	notes   []string // follow those of content

	sample  format.Sample
	columns []column.Plan
	bottle  *bottleSalinity
	head    format.Block  // the first rows of data
	blocks  format.Blocks // the rest
}

// openFile finds the layout of a file or a folder. The caller must close the result.
func openFile(ctx context.Context, src *source, o Options) (*file, error) {
	f := &file{source: src, options: o}
	if err := f.open(ctx); err != nil {
		return nil, err
	}
	return f, nil
}

// open is openFile. After an error nothing is left open.
func (f *file) open(ctx context.Context) (err error) {
	if f.set, err = f.options.settings(); err != nil {
		return err
	}
	if err := f.openContent(ctx); err != nil {
		return err
	}
	if f.input == nil || !f.input.Gradual() {
		f.size = 0 // the share that is read does not show progress
	}
	if err := f.planColumns(); err != nil {
		return errors.Join(err, f.close())
	}
	return nil
}

// openContent gives the file to the first reader that claims it.
func (f *file) openContent(ctx context.Context) (err error) {
	if dir, ok := f.file.Reader.(*os.File); ok && isFolder(dir) {
		return f.openFolder(ctx, dir)
	}
	o := f.options
	f.input, f.layout.Container, err = f.source.input(ctx, format.Options{
		Encoding: f.set.encoding, HeaderLine: o.HeaderLine, DataLine: o.DataLine, Order: f.set.order,
		Sheet: o.Sheet, Slice: o.Slice, KeepFlagged: o.KeepFlagged,
	})
	if err != nil {
		return err
	}
	for _, reader := range readers {
		if reader.Matches == nil || !reader.Matches(f.input) {
			continue
		}
		f.content, err = reader.Open(f.input)
		if errors.Is(err, io.EOF) {
			return errors.New("the file ends within its header")
		}
		return err
	}
	if format.HasPrefix(f.input.Head, zipMagic) {
		return f.openZip(ctx)
	}
	f.content = &format.Content{Text: f.input.Text()}
	return nil
}

// planColumns reads the first block, and decides from it how each column is parsed.
func (f *file) planColumns() error {
	readHead := f.readRows
	if f.content.Text != nil {
		readHead = f.readText
	}
	if err := readHead(); err != nil {
		return err
	}
	if f.rowsOnly {
		return nil
	}
	f.sample.MissingWords = f.options.MissingWords
	for i, field := range f.content.Fields {
		f.columns = append(f.columns, column.NewPlan(field, i, f.sample))
	}
	f.bottle = f.findBottleSalinity()
	return f.planUnits(f.options.Units)
}

// readText finds the header of delimited text, and lets each reader describe the columns.
func (f *file) readText() error {
	c := f.content
	text, err := delimited.Open(c.Text, delimited.Options{
		Separator: cmp.Or(c.Separator, f.set.separator), Decimal: f.set.decimal,
		HeaderLine: f.set.headerLine, DataLine: f.options.DataLine, Names: f.options.Names,
	})
	if err != nil {
		return err
	}
	f.head = text.Head
	f.blocks = text
	f.sample = format.Sample{Rows: text.First, Style: text.Style, Order: f.set.order}
	f.sample.Whole = text.Head.Last && len(text.First) < format.SampleRows
	f.layout.Separator = Separators()[strings.IndexByte(delimited.SeparatorMarks, text.Separator())]
	f.layout.Decimal = Decimals()[strings.IndexByte(decimalMarks, text.Style.Decimal)]
	f.layout.HeaderLine = text.HeaderLine
	c.Fields = text.Fields
	c.Notes = append(c.Notes, text.Notes...)
	above := preamble.Parse(text.Preamble)
	above.Explain(c.Fields)
	fills := slices.Clip(above.Fills())
	for i := range c.Fields {
		c.Fields[i].Fills = fills
	}
	for _, reader := range readers {
		if reader.Describe != nil {
			reader.Describe(c, f.sample)
		}
	}
	addCast(c, f.sample, above)
	f.addColumns()
	return nil
}

// readRows reads the first block of a content that has fields.
func (f *file) readRows() (err error) {
	c := f.content
	switch {
	case len(c.Fields) == 0:
		return errors.New("the file has no columns")
	case len(c.Fields) >= format.MaxColumns:
		return format.ErrTooWide
	case c.Next != nil:
		f.blocks = &cellBlocks{content: c, file: f.file}
	case c.Batch != nil:
		f.blocks = &typedBlocks{content: c}
	}
	if f.head, err = f.blocks.Next(format.BlockBytes, nil); err != nil {
		return err
	}
	if err := format.Rename(c.Fields, f.options.Names); err != nil {
		return err
	}
	f.notes = format.NameFields(c.Fields)
	f.sample = format.Sample{Rows: format.FirstRows(f.head), Style: notation.PointStyle, Order: f.set.order}
	return nil
}

func (f *file) close() error {
	if f.content.Close == nil {
		return nil
	}
	return f.content.Close()
}

// format says how the file was read.
func (f *file) format() table.Format {
	layout := f.layout
	layout.Name = f.content.Name
	layout.Sheets = f.content.Sheets
	if f.input != nil {
		layout.Encoding = f.input.Encoding()
	}
	return layout
}
