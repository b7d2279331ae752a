// Package delimited reads text whose cells are set apart by commas or the like, beneath any titles and comments.
package delimited

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/read/internal/format"
)

// SeparatorMarks are the characters that may separate cells, in the order in which they are tried.
const SeparatorMarks = "\t;|, "

// Options override what would be detected. A zero field is to be detected.
type Options struct {
	Separator, Decimal byte
	HeaderLine         int // from 1, or format.format.NoHeader
}

// Table is an open text whose layout is known. Its Next returns the blocks after Head.
type Table struct {
	splitter
	Fields     []format.Field
	HeaderLine int
	Style      notation.Style
	Notes      []string
	Head       format.Block
	First      []format.Row // the first rows of Head, unchecked
}

// Open finds the separator, the header and the decimal mark of a UTF-8 text.
func Open(text io.Reader, o Options) (*Table, error) {
	t := &Table{splitter: splitter{text: text, separator: o.Separator, line: 1}}
	h, err := t.readHeading(o.HeaderLine)
	if err != nil {
		return nil, err
	}
	if t.Head, err = t.Next(format.BlockBytes, nil); err != nil {
		return nil, err
	}
	head := t.Head.Rows.(*textRows)
	t.First = head.first()
	t.findStyle(o.Decimal)
	if h.names == nil {
		t.Notes = append(t.Notes, "The file seems to have no header, so its columns are numbered; "+
			"if it has one, set header_line.")
	}
	t.Fields = h.fields(t.First)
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
func (t *Table) readHeading(headerLine int) (heading, error) {
	named := t.separator != 0
	for size := format.BlockBytes; ; size *= 2 {
		top, err := t.readTop(size)
		if err != nil {
			return heading{}, err
		}
		fromLine := headerLine
		if rest, ok := bytes.CutPrefix(top, []byte("sep=")); ok && bytes.IndexAny(rest, SeparatorMarks) == 0 {
			fromLine = max(fromLine, 2)
			if !named {
				t.separator = rest[0] // a line that tells Excel the separator
			}
		} else if !named {
			t.separator = detectSeparator(top, fromLine)
		}
		records, scanErr := sample(top, t.separator, fromLine)
		if len(records) < 20 && !t.atEnd && size < 2*format.MaxLineBytes {
			continue
		}
		if len(records) < 2 && scanErr != nil {
			return heading{}, scanErr
		}
		h, err := findHeading(records, headerLine)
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

// readTop returns the whole lines among the first size bytes of the text.
func (t *Table) readTop(size int) (top []byte, err error) {
	if t.pending, err = t.fill(t.pending, size); err != nil {
		return nil, err
	}
	t.pending = bytes.TrimPrefix(t.pending, []byte(format.ByteOrderMark))
	switch {
	case len(t.pending) == 0:
		return nil, errors.New("the file is empty")
	case isBinary(t.pending):
		return nil, errors.New(`this is a binary file, not a text table; if it is UTF-16 text, set encoding = "utf-16le"`)
	case t.atEnd:
		return t.pending, nil
	}
	return t.pending[:lastLineStart(t.pending)], nil
}

// passHeading drops the heading from the pending text, and notes what it held.
func (t *Table) passHeading(h heading, top []byte) {
	first, end := h.data[0], h.data[0].start
	t.HeaderLine = format.NoHeader
	if h.names != nil {
		first, end = *h.names, h.names.end
		t.HeaderLine = h.names.line
	}
	if title := bytes.TrimSpace(top[:first.start]); len(title) > 0 {
		t.scanner.reset(title, 1, t.separator)
		t.Notes = append(t.Notes, fmt.Sprintf("Skipped %s above the table, starting with %q.",
			phrase.Count(first.line-1, "line"), phrase.Excerpt(string(t.scanner.skipLine()))))
	}
	if h.units != nil {
		end = h.units.end
		t.Notes = append(t.Notes, fmt.Sprintf("Line %d holds units, not data.", h.units.line))
	}
	t.pending, t.line = t.pending[end:], 1+countLines(t.pending[:end])
}
