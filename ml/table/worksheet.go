package table

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"ecotone/ml/parallel"
)

// sheetText spells a sheet as tab-separated text.
type sheetText struct {
	book          *workbook
	values, shown *excelize.Rows // shown is nil if the workbook has no dates
	ahead         [][]string     // rows that are read but not yet spelt
	margin, width int            // the columns in use, by the first rows
	line          int
	pending       []byte
	atEnd         bool
}

func (w *workbook) openSheet(sheet string) (s *sheetText, err error) {
	s = &sheetText{book: w, margin: math.MaxInt}
	if s.values, err = w.Rows(sheet); err == nil && w.hasDates {
		s.shown, err = w.Rows(sheet)
	}
	for err == nil && !s.atEnd && len(s.ahead) < sampleRows {
		err = s.readRows()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("sheet %q: %w", sheet, err), s.close())
	}
	for _, row := range s.ahead[:min(len(s.ahead), sampleRows)] {
		if first := slices.IndexFunc(row, func(cell string) bool { return cell != "" }); first >= 0 {
			s.margin, s.width = min(s.margin, first), max(s.width, len(row))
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

// readRows adds the next rows, if there are any, to s.ahead. The library is slow, so its two passes run side by side.
func (s *sheetText) readRows() error {
	const batch = 256
	var read [2][][]string
	passes := slices.DeleteFunc([]*excelize.Rows{s.values, s.shown}, func(rows *excelize.Rows) bool { return rows == nil })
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
		s.ahead = append(s.ahead, trimCells(row, 0))
	}
	if s.atEnd = len(read[0]) < batch; s.atEnd && brokeOff(s.values) {
		return &placedError{errors.New("the sheet is damaged part of the way down; save the workbook again, or save its data as CSV")}
	}
	return s.values.Error()
}

// brokeOff reports whether rows ended at malformed XML. The library takes that
// for the end of the sheet, and only its decoder keeps the error.
func brokeOff(rows *excelize.Rows) bool {
	err := reflect.ValueOf(rows).Elem().FieldByName("decoder").Elem().FieldByName("err")
	return !err.IsNil() && err.Elem().Type() == reflect.TypeFor[*xml.SyntaxError]()
}

// isRemark reports whether a row holds nothing, or only a phrase in its first column.
func (s *sheetText) isRemark(row []string) bool {
	return len(row) == 0 || len(row) == s.margin+1 && strings.Contains(row[s.margin], " ")
}

func (s *sheetText) Read(p []byte) (int, error) {
	for len(s.pending) < len(p) && (len(s.ahead) > 0 || !s.atEnd) {
		// Remarks that end the sheet keep their own width, which shows that they are not data.
		isData := func(row []string) bool { return !s.isRemark(row) }
		for !s.atEnd && len(s.ahead) < 20 && !slices.ContainsFunc(s.ahead, isData) {
			if err := s.readRows(); err != nil {
				return 0, err
			}
		}
		if len(s.ahead) == 0 {
			break
		}
		width := s.width
		if s.atEnd && !slices.ContainsFunc(s.ahead, isData) {
			width = 0
		}
		if err := s.appendRow(s.ahead[0], width); err != nil {
			return 0, &placedError{err}
		}
		s.ahead = s.ahead[1:]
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
			return fmt.Errorf("line %d, column %d: %q is to the left of the table; move or remove it", s.line, i+1, excerpt(row[i]))
		case strings.ContainsAny(row[i], "\"\t\r\n"):
			s.pending = append(s.pending, `"`+cellQuoting.Replace(row[i])+`"`...)
		default:
			s.pending = append(s.pending, row[i]...)
		}
	}
	s.pending = append(s.pending, '\n')
	return nil
}
