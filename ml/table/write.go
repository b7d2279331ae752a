package table

import (
	"context"
	"io"
	"math"

	"ecotone/ml/parallel"
	"ecotone/ml/progress"
)

// WriteCSV writes t as standard CSV: UTF-8, commas, decimal points and one
// header row. Numbers take their shortest exact form. Text that a spreadsheet
// would run as a formula gets an apostrophe first, which reading removes.
func WriteCSV(ctx context.Context, w io.Writer, t *Table) error {
	if err := t.Validate(); err != nil {
		return err
	}
	if _, err := w.Write(appendHeader(nil, t.Names())); err != nil {
		return err
	}
	meter := progress.Start(ctx, "Writing", int64(t.Rows))
	parts := make([][]byte, 16)
	size := max(1, 16384/max(1, len(t.Columns)))
	for from := 0; from < t.Rows; from += size * len(parts) {
		rows := min(size*len(parts), t.Rows-from)
		err := parallel.Blocks(ctx, rows, size, func(lo, hi int) error {
			out := parts[lo/size][:0]
			for row := from + lo; row < from+hi; row++ {
				start := len(out)
				out = endRow(appendCells(out, t.Columns, row), start)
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

func appendHeader(dst []byte, names []string) []byte {
	start := len(dst)
	for _, name := range names {
		dst = append(appendText(dst, name), ',')
	}
	return endRow(dst, start)
}

// appendCells appends one row of the columns, with a comma after each cell.
func appendCells(dst []byte, columns []*Column, row int) []byte {
	for _, c := range columns {
		if c.Type != Text && !math.IsNaN(c.Values[row]) {
			dst = appendValue(dst, c.Type, c.Values[row])
		} else if word, ok := c.word(row); ok {
			dst = appendText(dst, word)
		}
		dst = append(dst, ',')
	}
	return dst
}

// endRow replaces the last comma of the row that begins at start by a line end.
func endRow(dst []byte, start int) []byte {
	if len(dst) <= start+1 {
		return append(dst[:start], "\"\"\n"...) // an empty line would not count as a row
	}
	dst[len(dst)-1] = '\n'
	return dst
}

func startsFormula(first byte) bool {
	return first == '=' || first == '+' || first == '-' || first == '@' || first == '\t' || first == '\r'
}

// appendText appends a cell, in quotes if it needs them, and behind an
// apostrophe if it would run as a formula.
func appendText[T string | []byte](dst []byte, cell T) []byte {
	if len(cell) == 0 {
		return dst
	}
	guard := false
	if startsFormula(cell[0]) {
		_, number := numberStyle{decimal: '.'}.parse([]byte(cell))
		guard = !number || cell[0] <= ' '
	}
	quote := cell[0] == '#' || cell[0] == ' ' || cell[len(cell)-1] == ' '
	for i := 0; i < len(cell) && !quote; i++ {
		// A spreadsheet may split at semicolons and tabs too, and run what follows.
		const special uint64 = 1<<',' | 1<<'"' | 1<<';' | (1<<' ' - 1)
		quote = special>>cell[i]&1 != 0
	}
	if quote {
		dst = append(dst, '"')
	}
	if guard {
		dst = append(dst, '\'')
	}
	if !quote {
		return append(dst, cell...)
	}
	for i := range len(cell) {
		if dst = append(dst, cell[i]); cell[i] == '"' {
			dst = append(dst, '"')
		}
	}
	return append(dst, '"')
}
