package read

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
)

// content is what a format makes of a file: either fields and rows, or text.
type content struct {
	format string   // for Format.Name
	sheets []string // for Format.Sheets
	notes  []string // next may add to them

	fields []field
	flags  []flagRule
	// next returns a cell for each field, spelt as in a CSV file with decimal
	// points, and the line that they came from, or 0. It returns io.EOF at the
	// end, and may reuse cells.
	next func() (cells []string, line int, err error)

	// text is delimited UTF-8 whose header and types are found as in any text file.
	text      io.Reader
	separator byte // of text; 0 to detect it

	close func() error // may be nil
}

// field is a column as its format describes it.
type field struct {
	name, unit string
	holds      quantity.Quantity  // where the format knows better than the name
	dates      notation.DateOrder // where the format fixes it
	fills      []float64          // stand for missing values, besides the usual ones
}

// rowText spells the rows of a content as CSV, each after its line number.
type rowText struct {
	content *content
	src     *source
	rows    int
	pending []byte
	sent    int
	spelt   int64 // bytes in all
	err     error
}

func (t *rowText) Read(p []byte) (int, error) {
	if t.sent == len(t.pending) {
		t.pending, t.sent = t.pending[:0], 0
		for t.err == nil && len(t.pending) < len(p) {
			t.err = t.appendRow()
		}
		// A format may repeat a header, or pad a row, so that a small file gives a vast table.
		if t.spelt += int64(len(t.pending)); t.src.inLines && t.spelt > 8<<20 && t.spelt > MaxPackRatio*t.src.file.bytes {
			return 0, &placedError{fmt.Errorf("the rows, once filled out, are over the limit of %d times the file's size", MaxPackRatio)}
		}
		if len(t.pending) == 0 {
			return 0, t.err
		}
	}
	n := copy(p, t.pending[t.sent:])
	t.sent += n
	return n, nil
}

func (t *rowText) appendRow() error {
	cells, line, err := t.content.next()
	if errors.Is(err, io.EOF) {
		return io.EOF
	} else if err != nil {
		return &placedError{err}
	}
	if t.rows++; line == 0 {
		line = t.rows
	}
	if width := len(t.content.fields); len(cells) != width {
		return &placedError{wrongWidth(line, len(cells), width)}
	}
	out := strconv.AppendInt(t.pending, int64(line), 10)
	for _, cell := range cells {
		if out = append(out, ','); needsQuotes(cell) {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		out = append(out, cell...)
	}
	out = append(out, '\n')
	t.pending = out
	return nil
}

func needsQuotes(cell string) bool {
	for i := range len(cell) {
		if b := cell[i]; b == ',' || b == '"' || b == '\r' || b == '\n' {
			return true
		}
	}
	return false
}

func wrongWidth(line, cells, width int) error {
	return fmt.Errorf("line %d: the row has %s but the header has %d", line, phrase.Count(cells, "cell"), width)
}

// placedError comes from a format, which says itself where in the file it is.
type placedError struct{ error }

func (e *placedError) Unwrap() error { return e.error }

// openRows plans the columns of a content that has fields and rows.
func (f *file) openRows(set settings) (err error) {
	c := f.content
	if len(c.fields) == 0 {
		return errors.New("the file has no columns")
	}
	if len(c.fields) >= MaxColumns {
		return errTooWide
	}
	f.text, f.separator, f.numbered = &rowText{content: c, src: f.src}, ',', true
	f.style = notation.Style{Decimal: '.', Certain: true}
	if f.head, err = f.next(nil, blockBytes); err != nil {
		return err
	}
	header := record{cells: make([][]byte, len(c.fields))}
	for i, field := range c.fields {
		header.cells[i] = []byte(field.name)
		if field.name == "" {
			header.cells[i] = []byte(phrase.Unnamed(i))
		}
	}
	names, notes := heading{names: &header}.columnNames(nil)
	f.notes = append(f.notes, notes...)
	rows := f.firstRows()
	f.columns = make([]plan, len(names))
	for i, field := range c.fields {
		field.name = names[i]
		f.columns[i] = plan{field: field, style: f.style, order: cmp.Or(field.dates, set.order)}
		f.columns[i].learn(rows, i)
	}
	f.flags = c.flags
	return nil
}
