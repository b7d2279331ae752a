package workbook

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"ecotone/ml/read/internal/format"
)

// rowReader streams the rows of a sheet (ECMA-376 part 1, 18.3.1.73 and 18.3.1.4).
type rowReader struct {
	tokens
	book   *workbook
	part   io.Closer
	depth  int // of the element that holds the rows; 0 until it is found
	given  int // how many rows
	opened int // the number of the last row whose element has opened
	width  int // of the last row
}

func (w *workbook) openRows(sheet string) (*rowReader, error) {
	part, err := w.openPart(sheet)
	if err != nil {
		return nil, err
	}
	return &rowReader{tokens: tokens{decoder: newDecoder(part)}, book: w, part: part}, nil
}

// next returns the cells of the next row, which are none if the file leaves that row out.
func (r *rowReader) next() (cells []string, found bool, err error) {
	if r.given == r.opened {
		found, err = r.openRow()
		if !found && err == nil {
			return nil, false, nil
		}
	}
	r.given++
	if err == nil && r.given == r.opened {
		cells, err = r.readCells()
	}
	if err := r.book.ctx.Err(); err != nil {
		return nil, false, err
	}
	if err != nil {
		const damaged = "the sheet is damaged part of the way down; save the workbook again, or save its data as CSV"
		return nil, false, &format.PlacedError{Err: errors.New(damaged)}
	}
	return cells, true, nil
}

func (r *rowReader) openRow() (found bool, err error) {
	if r.depth == 0 {
		if _, found, err = r.find("sheetData", 0); !found {
			return false, err
		}
		r.depth = len(r.open)
	}
	attributes, found, err := r.find("row", r.depth)
	if !found {
		return false, err
	}
	number, _ := strconv.Atoi(attribute(attributes, "r")) // it is optional
	if number > excelize.TotalRows {
		return false, excelize.ErrMaxRows
	}
	r.opened = max(number, r.opened+1)
	return true, nil
}

func (r *rowReader) readCells() ([]string, error) {
	cells, column := make([]string, 0, r.width), 0
	for depth := len(r.open); ; {
		attributes, found, err := r.find("c", depth)
		if !found {
			r.width = len(cells)
			return cells, err
		}
		column++
		if name := attribute(attributes, "r"); name != "" {
			if column, err = excelize.ColumnNameToNumber(strings.Trim(name, "$0123456789")); err != nil {
				return nil, err
			}
		}
		value, err := r.readCell(attributes)
		if err != nil {
			return nil, err
		}
		if value != "" {
			cells = append(cells, make([]string, max(0, column-1-len(cells)))...)
			cells = append(cells, value)
		}
	}
}

func (r *rowReader) readCell(attributes []xml.Attr) (string, error) {
	value, err := r.text()
	if err != nil || value == "" {
		return "", err
	}
	switch attribute(attributes, "t") {
	case "", "n":
		if style := attribute(attributes, "s"); style != "" {
			number, _ := strconv.Atoi(style)
			return r.book.spell(value, number), nil
		}
	case "inlineStr":
		return unescape(value), nil
	case "s":
		return r.book.sharedString(value)
	}
	return value, nil
}

func (w *workbook) sharedString(number string) (string, error) {
	all, err := w.shared()
	if err != nil {
		return "", err
	}
	i, err := strconv.Atoi(strings.TrimSpace(number))
	if err != nil || i < 0 || i >= len(all) {
		return "", fmt.Errorf("there is no shared string %s", number)
	}
	return all[i], nil
}
