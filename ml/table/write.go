package table

import (
	"context"
	"io"
	"math"

	"ecotone/ml/internal/notation"
	"ecotone/ml/parallel"
	"ecotone/ml/progress"
)

// WriteCSV writes t as standard CSV: UTF-8, commas, decimal points and one
// header row. Numbers take their shortest exact form. Text that a spreadsheet
// would run as a formula gets an apostrophe first, which reading removes.
func WriteCSV(ctx context.Context, w io.Writer, t *Table) error {
	if _, err := w.Write(notation.AppendHeader(nil, t.Names())); err != nil {
		return err
	}
	return AppendCSV(ctx, w, t)
}

// AppendCSV is WriteCSV without the header.
func AppendCSV(ctx context.Context, w io.Writer, t *Table) error {
	if err := t.Validate(); err != nil {
		return err
	}
	meter := progress.Start(ctx, "Writing", int64(t.Rows))
	cells, parts := NewCells(t.Columns), make([][]byte, 16)
	size := max(1, 16384/max(1, len(t.Columns)))
	for from := 0; from < t.Rows; from += size * len(parts) {
		rows := min(size*len(parts), t.Rows-from)
		err := parallel.Blocks(ctx, rows, size, func(lo, hi int) error {
			out := parts[lo/size][:0]
			for row := from + lo; row < from+hi; row++ {
				start := len(out)
				out = notation.EndRow(cells.Append(out, row), start)
			}
			parts[lo/size] = out
			return nil
		})
		for i := 0; err == nil && i*size < rows; i++ {
			_, err = w.Write(parts[i])
		}
		if err != nil {
			return err
		}
		meter.Add(int64(rows))
	}
	return nil
}

// Cells writes the rows of some columns as CSV.
type Cells struct {
	columns []*Column
	levels  [][][]byte // of each column of text, as they are written; the first is for a missing one
}

// NewCells prepares to write the columns.
func NewCells(columns []*Column) Cells {
	levels := make([][][]byte, len(columns))
	for j, c := range columns {
		if c.Type == Text {
			levels[j] = make([][]byte, 1+len(c.Levels))
			for code, level := range c.Levels {
				levels[j][1+code] = notation.AppendText(nil, level)
			}
		}
	}
	return Cells{columns: columns, levels: levels}
}

// Append appends one row, with a comma after each cell.
func (w Cells) Append(dst []byte, row int) []byte {
	for j, c := range w.columns {
		if levels := w.levels[j]; levels != nil {
			dst = append(dst, levels[1+c.Codes[row]]...)
		} else if !math.IsNaN(c.Values[row]) && !c.isSpelled(row) {
			dst = c.Type.Append(dst, c.Values[row])
		} else if word, ok := c.word(row); ok {
			dst = notation.AppendText(dst, word)
		}
		dst = append(dst, ',')
	}
	return dst
}

// Append appends a number in its shortest exact form, a date in ISO 8601, or nothing for NaN.
func (t Type) Append(dst []byte, v float64) []byte {
	if t == Date && !math.IsNaN(v) {
		return notation.AppendDate(dst, v)
	}
	return notation.AppendNumber(dst, v)
}
