package delimited

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/read/internal/format"
)

// textRows are the records of a block.
type textRows struct {
	text      []byte
	line      int // of its first byte
	separator byte
	width     int
	sideNotes bool   // what follows an empty cell at the right of the table is no data
	names     []byte // a line that is no data, or nil
	last      bool   // it may end with a footer
}

func (t *textRows) Each(visit func(*format.Row) error) ([]format.Skipped, error) {
	r := rowReader{width: t.width, sideNotes: t.sideNotes, names: t.names}
	r.reset(t.text, t.line, t.separator)
	if t.last {
		r.trimFooter()
	}
	var row format.Row
	for r.next() {
		row.Line, row.Cells, row.Plain = r.line, r.cells, r.plain
		if err := visit(&row); err != nil {
			return nil, err
		}
	}
	return r.skipped, r.err
}

// first returns the first rows, unchecked: they may be of any width.
func (t *textRows) first() []format.Row {
	var rows []format.Row
	var s scanner
	s.reset(t.text, t.line, t.separator)
	for len(rows) < format.SampleRows && s.pos < len(s.text) {
		if atComment(s.text[s.pos:]) || atLine(s.text[s.pos:], t.names) {
			s.skipLine()
			continue
		}
		if !s.scan() {
			break
		}
		if format.FilledWidth(s.cells) > 0 {
			rows = append(rows, format.Row{Line: s.line, Cells: slices.Clone(s.cells)})
			s.unescaped = nil // the cells keep it
		}
	}
	return rows
}

// rowReader gives the data rows of a text, each as wide as the table.
type rowReader struct {
	scanner
	width     int
	sideNotes bool
	names     []byte
	skipped   []format.Skipped
}

func (r *rowReader) skip(line int, text []byte) {
	r.skipped = append(r.skipped, format.Skipped{Line: line, Text: phrase.Excerpt(string(text))})
}

// next moves to the next data row. It returns false at the end and on an error.
func (r *rowReader) next() bool {
	for r.pos < len(r.text) {
		if atComment(r.text[r.pos:]) || atLine(r.text[r.pos:], r.names) {
			text := r.skipLine()
			r.skip(r.line, text)
			continue
		}
		if !r.scan() {
			break
		}
		filled := format.FilledWidth(r.cells)
		switch {
		case filled == 0 && (r.width > 1 || !r.quoted):
		case filled <= r.width && len(r.cells) >= r.width,
			r.sideNotes && filled > r.width && len(r.cells[r.width]) == 0:
			r.cells = r.cells[:r.width]
			return true
		case bytes.HasPrefix(r.cells[0], []byte("#")):
			r.skip(r.line, r.cells[0])
		default:
			r.err = r.ragged(filled)
			return false
		}
	}
	return false
}

func (r *rowReader) ragged(filled int) error {
	if filled > r.width {
		return fmt.Errorf("line %d, column %d: the row has %s but the header has %d; "+
			"a cell that holds the separator needs quotes, or else set separator or header_line",
			r.line, r.width+1, phrase.Count(filled, "cell"), r.width)
	}
	return fmt.Errorf("line %d, column %d: the row has %s but the header has %d; a missing value needs its place too",
		r.line, len(r.cells)+1, phrase.Count(len(r.cells), "cell"), r.width)
}

// atComment reports whether text starts with a line that cannot be data.
// A cell such as #12 or #N/A can.
func atComment(text []byte) bool {
	return len(text) > 1 && text[0] == '#' && (text[1] == ' ' || text[1] == '#')
}

// atLine reports whether text starts with a line that is not empty, and with its end.
func atLine(text, line []byte) bool {
	return len(line) > 0 && len(text) > len(line) && text[0] == line[0] && text[len(line)] < ' ' &&
		text[len(line)] != '\t' && bytes.HasPrefix(text, line)
}

// trimFooter drops the remarks and totals from the end of the text.
func (r *rowReader) trimFooter() {
	var s scanner
	for end := len(r.text); end > 0 && len(r.text)-end < footerBytes; {
		body := bytes.TrimRight(r.text[:end], "\r\n")
		start := lastLineStart(body)
		line := body[start:]
		s.reset(line, 0, r.separator)
		if bytes.Count(line, []byte{'"'})%2 == 1 || !s.scan() {
			break
		}
		if format.FilledWidth(s.cells) > 0 {
			if !r.isFooter(s.cells, body[:start]) {
				break
			}
			r.skip(r.nextLine+countLines(body[:start]), line)
			r.text = r.text[:start]
		}
		end = start
	}
}

func (r *rowReader) isFooter(cells [][]byte, above []byte) bool {
	first := cells[0]
	if r.width == 1 || len(above) == 0 || len(first) == 0 || bytes.Contains(above, first) {
		return false
	}
	if len(cells) == 1 {
		return !notation.IsValue(first)
	}
	if r.separator == ' ' && !slices.ContainsFunc(cells, notation.IsValue) && len(cells) != r.width {
		return true // a remark of several words
	}
	return phrase.OneOf(strings.ToLower(strings.TrimSuffix(string(first), ":")), "total|totals|grand total|sum|average")
}
