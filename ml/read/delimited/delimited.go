// Package delimited reads text whose cells are set apart by commas or the like, beneath any titles and comments.
package delimited

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/read/internal/format"
)

// SeparatorMarks are the characters that may separate cells, in the order in which they are tried.
const SeparatorMarks = "\t;|, "

// Options override what would be detected. A zero field is to be detected.
type Options struct {
	Separator, Decimal byte
	HeaderLine         int      // from 1, or format.NoHeader
	DataLine           int      // of the first row, from 1
	Names              []string // of the first columns; an empty one is left as it is
}

// Table is an open text whose layout is known. Its Next returns the blocks after Head.
type Table struct {
	splitter
	Fields     []format.Field
	HeaderLine int
	Preamble   []string // the first lines above the data, apart from the names and units
	Style      notation.Style
	Notes      []string
	Head       format.Block
	First      []format.Row // the first rows of Head, unchecked
}

// Open finds the separator, the header and the decimal mark of a UTF-8 text.
func Open(text io.Reader, o Options) (*Table, error) {
	t := &Table{splitter: splitter{text: text, separator: o.Separator, line: 1}}
	h, err := t.readHeading(o)
	if err != nil {
		return nil, err
	}
	if h.names != nil && h.heads(h.names.cells) && !bytes.ContainsAny(h.names.text, "\r\n") {
		t.names = bytes.Clone(h.names.text)
	}
	t.sideNotes = h.names != nil && h.names.sideNotes
	if t.sideNotes {
		t.Notes = append(t.Notes, "Skipped the remarks to the right of the table.")
	}
	if t.Head, err = t.Next(format.BlockBytes, nil); err != nil {
		return nil, err
	}
	head := t.Head.Rows.(*textRows)
	t.First = head.first()
	t.findStyle(o.Decimal)
	if h.names == nil && len(o.Names) == 0 {
		t.Notes = append(t.Notes, "The file seems to have no header, so its columns are numbered; "+
			"to name them, set names, or header_line if it has one.")
	}
	t.Fields = h.fields(t.First)
	if o.HeaderLine > 0 && !t.sideNotes {
		var notes []string
		t.Fields, notes = fitFields(t.Fields, t.First)
		t.Notes = append(t.Notes, notes...)
	}
	if err := format.Rename(t.Fields, o.Names); err != nil {
		return nil, err
	}
	if len(t.Fields) > format.MaxColumns {
		return nil, format.ErrTooWide
	}
	t.Notes = append(t.Notes, format.NameFields(t.Fields)...)
	t.width = len(t.Fields)
	head.width = t.width
	return t, nil
}

// Separator returns the character between cells.
func (t *Table) Separator() byte { return t.separator }

// findStyle takes the given decimal mark, or detects it if that is 0.
func (t *Table) findStyle(decimal byte) {
	if decimal != 0 {
		t.Style = notation.Style{Decimal: decimal, Certain: true}
		return
	}
	style, doubtful := detectStyle(t.First, t.separator)
	t.Style = style
	if doubtful {
		const note = "Numbers such as 1%c234 are read as decimals; if they are thousands, set decimal."
		t.Notes = append(t.Notes, fmt.Sprintf(note, style.Decimal))
	}
}

// readHeading settles the separator, and leaves the splitter at the first row of data.
func (t *Table) readHeading(o Options) (heading, error) {
	for size := format.BlockBytes; ; size *= 2 {
		top, err := t.readTop(size)
		if err != nil {
			return heading{}, err
		}
		records, data, scanErr := t.readRecords(top, o)
		_, closed := pastBlockComment(top)
		if (len(data) < 20 || !closed) && !t.atEnd && size < 2*format.MaxLineBytes {
			continue
		}
		if len(records) < 2 && scanErr != nil {
			return heading{}, scanErr
		}
		h, err := findHeading(records, newShape(data, t.separator), o)
		switch {
		case len(t.pending)-len(top) > format.MaxLineBytes:
			return h, format.LineTooLong(1 + countLines(top))
		case err != nil:
			return h, err
		case len(h.data) == 0 && scanErr != nil:
			return h, scanErr
		case len(h.data) == 0:
			return h, format.ErrNoRows
		}
		t.passHeading(h, top)
		return h, nil
	}
}

// readRecords finds the block of data, and the separator from it. It returns the records that may belong
// to the table, and those of them that are in the block.
func (t *Table) readRecords(top []byte, o Options) (records, data []record, err error) {
	t.separator = o.Separator
	fromLine, _ := pastBlockComment(top)
	if rest, ok := bytes.CutPrefix(top, []byte("sep=")); ok && bytes.IndexAny(rest, SeparatorMarks) == 0 {
		t.separator = cmp.Or(t.separator, rest[0]) // a line that tells Excel the separator
		fromLine = 2
	}
	block := run{above: o.DataLine, line: o.DataLine}
	switch {
	case o.HeaderLine > 0:
		fromLine = o.HeaderLine
	case o.DataLine > 0:
		fromLine = min(fromLine, o.DataLine)
	}
	if o.DataLine == 0 {
		block = locate(top, t.separator, fromLine)
	}
	if t.separator == 0 {
		t.separator = detectSeparator(top, block.above)
	}
	records, err = sample(top, t.separator, fromLine, block.line)
	outside := func(r record) bool { return r.line < block.line || r.line == o.HeaderLine }
	return records, slices.DeleteFunc(withoutComments(records), outside), err
}

// readTop returns the whole lines among the first size bytes of the text.
func (t *Table) readTop(size int) (top []byte, err error) {
	if t.pending, err = t.fill(t.pending, size); err != nil {
		return nil, err
	}
	t.pending = bytes.TrimPrefix(t.pending, []byte(format.ByteOrderMark))
	switch {
	case len(t.pending) == 0:
		return nil, errors.New("the file is empty")
	case IsBinary(t.pending):
		return nil, errors.New(`this is a binary file, not a text table; if it is UTF-16 text, set encoding = "utf-16le"`)
	case t.atEnd:
		return t.pending, nil
	}
	return t.pending[:lastLineStart(t.pending)], nil
}

// passHeading drops the heading from the pending text, and notes what it held.
func (t *Table) passHeading(h heading, top []byte) {
	data := h.data[0]
	first := data // of the table
	t.HeaderLine = format.NoHeader
	switch {
	case h.listed:
		t.Notes = append(t.Notes, fmt.Sprintf("The columns are named by the list from line %d.", h.names.line))
	case h.names != nil:
		first = *h.names
		t.HeaderLine = h.names.line
	}
	if title := bytes.TrimSpace(top[:first.start]); len(title) > 0 {
		t.scanner.reset(title, 1, t.separator)
		t.Notes = append(t.Notes, fmt.Sprintf("Skipped %s above the table, starting with %q.",
			phrase.Count(first.line-1, "line"), phrase.Excerpt(string(t.scanner.skipLine()))))
	}
	unitsLine := 0
	if h.units != nil {
		unitsLine = h.units.line
		t.Notes = append(t.Notes, fmt.Sprintf("Line %d holds units, not data.", unitsLine))
	}
	var between []string
	t.scanner.reset(top[:data.start], 1, t.separator)
	for t.scanner.pos < data.start {
		text := t.scanner.skipLine()
		line := t.scanner.line
		if line == unitsLine || line == t.HeaderLine || isRule(text) {
			continue
		}
		if len(t.Preamble) < mostRecords {
			t.Preamble = append(t.Preamble, string(text))
		}
		if t.scanner.pos > first.end {
			between = append(between, phrase.Excerpt(string(text)))
		}
	}
	if len(between) > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("Skipped %s between the names and the data, starting with %q.",
			phrase.Count(len(between), "line"), between[0]))
	}
	t.pending, t.line = t.pending[data.start:], data.line
}
