package delimited

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"ecotone/ml/read/internal/format"
)

// scanner splits text into records of cells. Spaces around a cell are dropped,
// and a quote counts only at the start of a cell.
type scanner struct {
	text      []byte
	separator byte
	pos       int // where the next record starts
	nextLine  int

	cells  [][]byte  // of the current record; valid until the next
	plain  []float64 // the value of each of those that is a plain number, and otherwise NaN
	line   int       // where the current record starts
	quoted bool      // whether it has a quoted cell
	err    error

	ends      [256]bool // the bytes that end an unquoted cell
	readsRuns bool      // which this separator allows
	runs      runs
	unescaped []byte
}

// reset points the scanner at a text that starts on the given line.
func (s *scanner) reset(text []byte, line int, separator byte) {
	*s = scanner{text: text, separator: separator, nextLine: line, cells: s.cells, plain: s.plain, runs: s.runs.reset()}
	s.readsRuns = strings.IndexByte(",;|\t", separator) >= 0
	s.ends['\n'], s.ends['\r'], s.ends[separator] = true, true, true
	if separator == ' ' {
		s.ends['\t'] = true
	}
}

// scan moves to the next record. It returns false at the end and on an error.
func (s *scanner) scan() bool {
	text, i := s.text, s.pos
	if i >= len(text) || s.err != nil {
		return false
	}
	s.line = s.nextLine
	s.quoted = false
	s.unescaped = s.unescaped[:0]
	cells, plain := s.cells[:0], s.plain[:0]
	for {
		room := min(cap(cells), cap(plain), format.MaxColumns)
		if n := len(cells); s.readsRuns && n < room {
			count, end := s.runs.read(text, i, s.separator, cells[n:room], plain[n:room])
			cells, plain = cells[:n+count], plain[:n+count]
			if count > 0 && text[end] != s.separator {
				i = end
				break
			}
			i = end + 1
		}
		plain = append(plain, math.NaN())
		start, quoted := i, false
		if i < len(text) && text[i] <= '"' {
			i = s.skipPadding(i)
			start = i
			if i < len(text) && text[i] == '"' {
				var cell []byte
				if cell, i, quoted = s.quotedCell(i, len(cells)+1); quoted {
					cells = append(cells, cell)
				} else if s.err != nil {
					return false
				}
			}
		}
		if !quoted {
			for i < len(text) && !s.ends[text[i]] {
				i++
			}
			end := i
			for end > start && text[end-1] <= ' ' {
				end--
			}
			cells = append(cells, text[start:end])
		}
		if s.separator == ' ' {
			i = s.skipPadding(i)
		}
		if i >= len(text) || text[i] == '\n' || text[i] == '\r' {
			break
		}
		if len(cells) > format.MaxColumns {
			s.err = fmt.Errorf("line %d has more than the limit of %d columns", s.line, format.MaxColumns)
			return false
		}
		if s.separator != ' ' {
			i++
		}
	}
	s.cells = cells
	s.plain = plain
	s.pos = format.PastLineEnd(text, i)
	s.nextLine++
	return true
}

func (s *scanner) skipPadding(i int) int {
	for i < len(s.text) && (s.text[i] == ' ' || s.text[i] == '\t' && s.separator != '\t') {
		i++
	}
	return i
}

// quotedCell reads the cell whose opening quote is at start. It returns start
// and false if the quotes are only part of the cell, as in `"Meteor" cruise`.
func (s *scanner) quotedCell(start, column int) (cell []byte, next int, ok bool) {
	text, end, doubled := s.text, start+1, false
	for {
		n := bytes.IndexByte(text[end:], '"')
		if n < 0 {
			s.err = &quoteError{line: s.nextLine, column: column, atEnd: true}
			return nil, start, false
		}
		end += n
		if end+1 == len(text) || text[end+1] != '"' {
			break
		}
		end += 2
		doubled = true
	}
	cell, next = text[start+1:end], end+1
	if s.separator != ' ' {
		next = s.skipPadding(next)
	}
	lines := countLines(cell)
	if next < len(text) && !s.ends[text[next]] {
		if lines > 0 {
			s.err = &quoteError{line: s.nextLine, column: column}
		}
		return nil, start, false
	}
	s.nextLine += lines
	s.quoted = true
	if doubled {
		from := len(s.unescaped)
		for i := 0; i < len(cell); i++ {
			s.unescaped = append(s.unescaped, cell[i])
			if cell[i] == '"' {
				i++
			}
		}
		cell = s.unescaped[from:]
	}
	return cell, next, true
}

// skipLine passes over one line, whatever quotes it holds, and returns it.
func (s *scanner) skipLine() []byte {
	line := s.text[s.pos:]
	if end := bytes.IndexAny(line, "\r\n"); end >= 0 {
		line = line[:end]
	}
	s.pos = format.PastLineEnd(s.text, s.pos+len(line))
	s.line = s.nextLine
	s.nextLine++
	return line
}

// quoteError reports a quote that opens a cell and does not close it.
type quoteError struct {
	line, column int
	atEnd        bool // the text ran out, so more of it might close the quote
}

func (e *quoteError) Error() string {
	return fmt.Sprintf("line %d, column %d: a quote opens here and is never closed", e.line, e.column)
}

// countLines counts line ends: LF, CR LF or CR.
func countLines(text []byte) int {
	n := bytes.Count(text, []byte{'\n'})
	for {
		i := bytes.IndexByte(text, '\r')
		if i < 0 {
			return n
		}
		end := format.PastLineEnd(text, i)
		if text[end-1] == '\r' {
			n++
		}
		text = text[end:]
	}
}

// lastLineStart returns the position after the last line end in text, or 0.
func lastLineStart(text []byte) int { return bytes.LastIndexAny(text, "\r\n") + 1 }
