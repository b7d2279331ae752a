package workbook

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/parallel"
	"ecotone/ml/read/internal/format"
)

// sampleRows is how many rows show which columns a sheet uses.
const sampleRows = 200

// sheetText spells a sheet as tab-separated text.
type sheetText struct {
	book          *workbook
	values, shown *excelize.Rows // shown is nil if the workbook has no dates
	batch         [][]string     // rows that the library has given, after those ahead
	drained       bool           // it has no more
	ahead         [][]string     // rows that are read but not yet spelt
	margin, width int            // the columns in use, by the first rows
	name          string
	rows          int // how many are read
	line          int
	pending       []byte
	atEnd         bool
}

func (w *workbook) openSheet(sheet string) (s *sheetText, err error) {
	s = &sheetText{book: w, name: sheet, margin: math.MaxInt}
	if s.values, err = w.Rows(sheet); err == nil && w.hasDates {
		s.shown, err = w.Rows(sheet)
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

func (s *sheetText) close() (err error) {
	for _, rows := range []*excelize.Rows{s.values, s.shown} {
		if rows != nil {
			err = errors.Join(err, rows.Close())
		}
	}
	return err
}

// readRow adds the next row, if there is one, to s.ahead.
func (s *sheetText) readRow() error {
	if len(s.batch) == 0 && !s.drained {
		if err := s.readBatch(); err != nil {
			return err
		}
	}
	if len(s.batch) == 0 {
		s.atEnd = true
		return s.checkEnd()
	}
	s.rows++
	s.ahead = append(s.ahead, s.batch[0])
	s.batch = s.batch[1:]
	return nil
}

// readBatch fills s.batch. The library is slow, so its two passes run side by side.
func (s *sheetText) readBatch() error {
	const batch = sampleRows
	var read [2][][]string
	passes := slices.DeleteFunc([]*excelize.Rows{s.values, s.shown},
		func(rows *excelize.Rows) bool { return rows == nil })
	err := parallel.AtMost(s.book.ctx, len(passes), s.book.readers(), func(i int) (err error) {
		defer catchDamage(&err)
		for err == nil && len(read[i]) < batch && s.book.ctx.Err() == nil && passes[i].Next() {
			var row []string
			row, err = passes[i].Columns(excelize.Options{RawCellValue: i == 0})
			read[i] = append(read[i], row)
		}
		return err
	})
	if err != nil {
		return err
	}
	for r, row := range read[0] {
		for i := 0; r < len(read[1]) && i < min(len(row), len(read[1][r])); i++ {
			row[i] = s.book.spell(row[i], read[1][r][i])
		}
		s.batch = append(s.batch, format.TrimCells(row, 0))
	}
	s.drained = len(read[0]) < batch
	return s.values.Error()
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
