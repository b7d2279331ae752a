package read

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"ecotone/ml/read/internal/format"
)

// cellBlocks gathers the rows of a content's Next into blocks.
type cellBlocks struct {
	content *format.Content
	file    *counter
	rows    int
	bytes   int64 // in all blocks so far
}

// cellRows are the rows of one block.
type cellRows struct {
	width int
	text  []byte // of all cells, run together
	ends  []int  // of each cell in text
	lines []int
}

func (c *cellBlocks) Next(size int, spare format.Rows) (format.Block, error) {
	rows := &cellRows{width: len(c.content.Fields)}
	if old, ok := spare.(*cellRows); ok {
		rows.text = old.text[:0]
		rows.ends = old.ends[:0]
		rows.lines = old.lines[:0]
	}
	b := format.Block{Rows: rows}
	for b.Bytes < size {
		cells, line, err := c.content.Next()
		if errors.Is(err, io.EOF) {
			b.Last = true
			break
		}
		if err != nil {
			return b, err
		}
		c.rows++
		line = cmp.Or(line, c.rows)
		if len(cells) != rows.width {
			return b, format.WrongWidth(line, len(cells), rows.width)
		}
		rows.add(cells, line)
		b.Bytes = len(rows.text) + len(rows.ends)
	}
	b.MostRows = len(rows.lines)

	// A format may repeat a header, or pad a row, so that a small file gives a vast table.
	c.bytes += int64(b.Bytes)
	if c.bytes > 8<<20 && c.bytes > format.MaxPackRatio*c.file.bytes {
		return b, fmt.Errorf("the rows, once filled out, are over the limit of %d times the file's size",
			format.MaxPackRatio)
	}
	return b, nil
}

func (r *cellRows) add(cells []string, line int) {
	for _, cell := range cells {
		r.text = append(r.text, cell...)
		r.ends = append(r.ends, len(r.text))
	}
	r.lines = append(r.lines, line)
}

func (r *cellRows) Each(visit func(*format.Row) error) ([]format.Skipped, error) {
	row := format.Row{Cells: make([][]byte, r.width)}
	start := 0
	for n, line := range r.lines {
		row.Line = line
		for i, end := range r.ends[n*r.width:][:r.width] {
			row.Cells[i] = format.TrimCell(r.text[start:end])
			start = end
		}
		if err := visit(&row); err != nil {
			return nil, err
		}
	}
	return nil, nil
}
