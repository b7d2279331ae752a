package workbook

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/read/internal/format"
)

// sampleRows is how many rows show which columns a sheet uses.
const sampleRows = 200

// sheetText spells a sheet as tab-separated text.
type sheetText struct {
	source        *rowReader
	ahead         [][]string // rows that are read but not yet spelt
	margin, width int        // the columns in use, by the first rows
	line          int
	pending       []byte
	atEnd         bool
}

func (w *workbook) openSheet(sheet string) (s *sheetText, err error) {
	s = &sheetText{margin: math.MaxInt}
	if s.source, err = w.openRows(sheet); err != nil {
		return nil, fmt.Errorf("the workbook is damaged: %w", err)
	}
	for err == nil && !s.atEnd && len(s.ahead) < sampleRows {
		err = s.readRow()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("sheet %q: %w", sheet, err), s.close())
	}
	for _, row := range s.ahead {
		if first := slices.IndexFunc(row, func(cell string) bool { return cell != "" }); first >= 0 {
			s.margin = min(s.margin, first)
			s.width = max(s.width, len(row))
		}
	}
	s.margin = min(s.margin, s.width)
	return s, nil
}

func (s *sheetText) close() error { return s.source.part.Close() }

// readRow adds the next row, if there is one, to s.ahead.
func (s *sheetText) readRow() error {
	if s.atEnd {
		return nil
	}
	row, found, err := s.source.next()
	if found {
		s.ahead = append(s.ahead, format.TrimCells(row, 0))
	}
	s.atEnd = !found
	return err
}

// isRemark reports whether a row holds nothing, or only a phrase in its first column.
func (s *sheetText) isRemark(row []string) bool {
	return len(row) == 0 || len(row) == s.margin+1 && strings.Contains(row[s.margin], " ")
}

// mostRemarks is how many may end a sheet. More are data with empty cells.
const mostRemarks = 19

// spellRun spells the next row of data with any remarks before it, or the remarks that end the
// sheet. Those keep their own width, which shows that they are not data.
func (s *sheetText) spellRun() error {
	n, remarks, width := 0, 0, s.width
	for ; ; n++ {
		if n == len(s.ahead) {
			if err := s.readRow(); err != nil {
				return err
			}
		}
		if n == len(s.ahead) && remarks <= mostRemarks {
			width = 0
		}
		if n == len(s.ahead) || !s.isRemark(s.ahead[n]) {
			break
		}
		remarks += min(1, len(s.ahead[n]))
	}
	n = min(n+1, len(s.ahead))
	for _, row := range s.ahead[:n] {
		if err := s.appendRow(row, width); err != nil {
			return &format.PlacedError{Err: err}
		}
	}
	s.ahead = s.ahead[n:]
	return nil
}

func (s *sheetText) Read(p []byte) (int, error) {
	for len(s.pending) < len(p) && (len(s.ahead) > 0 || !s.atEnd) {
		if err := s.spellRun(); err != nil {
			return 0, err
		}
	}
	if len(s.pending) == 0 {
		return 0, io.EOF
	}
	n := copy(p, s.pending)
	s.pending = s.pending[n:]
	return n, nil
}

// cellQuoting keeps a cell on one line, so that lines are numbered as rows are.
var cellQuoting = strings.NewReplacer(`"`, `""`, "\r", " ", "\n", " ")

func (s *sheetText) appendRow(row []string, width int) error {
	s.line++
	for i := 0; len(row) > 0 && i < max(width, len(row)); i++ {
		if i > s.margin {
			s.pending = append(s.pending, '\t')
		}
		switch {
		case i >= len(row) || row[i] == "":
		case i < s.margin:
			return fmt.Errorf("line %d, column %d: %q is to the left of the table; move or remove it",
				s.line, i+1, phrase.Excerpt(row[i]))
		case strings.ContainsAny(row[i], "\"\t\r\n"):
			s.pending = append(s.pending, `"`+cellQuoting.Replace(row[i])+`"`...)
		default:
			s.pending = append(s.pending, row[i]...)
		}
	}
	s.pending = append(s.pending, '\n')
	return nil
}
