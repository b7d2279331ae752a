package read

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
)

// rowReader gives the data rows of a block, each as wide as the table.
type rowReader struct {
	scanner
	width    int
	numbered bool // the first cell is the line
	skipped  []skippedLine
}

// skippedLine is a line among or below the data that is not data.
type skippedLine struct {
	line int
	text string
}

func (r *rowReader) start(f *file, b block) {
	r.width, r.skipped = len(f.columns), r.skipped[:0]
	r.reset(b.text, b.line, f.separator)
	if r.numbered = f.numbered; b.last && !r.numbered {
		r.trimFooter()
	}
}

// next moves to the next data row. It returns false at the end and on an error.
func (r *rowReader) next() bool {
	for r.pos < len(r.text) {
		if atComment(r.text[r.pos:]) {
			text := r.skipLine()
			r.skipped = append(r.skipped, skippedLine{r.line, phrase.Excerpt(string(text))})
			continue
		}
		if !r.scan() {
			break
		}
		if r.numbered {
			r.line, _ = strconv.Atoi(string(r.cells[0])) // written by rowText
			r.cells = slices.Delete(r.cells, 0, 1)
			return true
		}
		filled := filledWidth(r.cells)
		switch {
		case filled == 0 && (r.width > 1 || !r.quoted):
		case filled <= r.width && len(r.cells) >= r.width:
			r.cells = r.cells[:r.width]
			return true
		case bytes.HasPrefix(r.cells[0], []byte("#")):
			r.skipped = append(r.skipped, skippedLine{r.line, phrase.Excerpt(string(r.cells[0]))})
		default:
			r.err = r.ragged(filled)
			return false
		}
	}
	return false
}

func (r *rowReader) ragged(filled int) error {
	if filled > r.width {
		return fmt.Errorf("line %d, column %d: the row has %s but the header has %d; a cell that holds the separator needs quotes, or else set separator or header_line",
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
		if filledWidth(s.cells) > 0 {
			if !r.isFooter(s.cells, body[:start]) {
				break
			}
			r.skipped = append(r.skipped, skippedLine{r.nextLine + countLines(body[:start]), phrase.Excerpt(string(line))})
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
	return phrase.OneOf(strings.ToLower(strings.TrimSuffix(string(first), ":")), "total|totals|grand total|sum|average")
}
