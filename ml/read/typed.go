package read

import (
	"errors"
	"io"
	"math"

	"ecotone/ml/read/internal/format"
	"ecotone/ml/table"
)

// typedBlocks makes a block of each of a content's batches.
type typedBlocks struct {
	content *format.Content
	ahead   *table.Table // read early, to tell whether the batch before it is the last
	rows    int
}

// typedRows are the rows of one batch.
type typedRows struct {
	batch *table.Table
	first int // the number of its first row, which stands for a line
}

func (t *typedBlocks) Next(int, format.Rows) (format.Block, error) {
	if t.ahead == nil {
		if err := t.readAhead(); err != nil {
			return format.Block{}, err
		}
	}
	batch := t.ahead
	if batch == nil {
		return format.Block{}, format.ErrNoRows
	}
	rows := typedRows{batch: batch, first: t.rows + 1}
	t.rows += batch.Rows
	err := t.readAhead()
	const valueBytes = 8
	size := valueBytes * batch.Rows * len(batch.Columns)
	return format.Block{Rows: rows, MostRows: batch.Rows, Bytes: size, Last: t.ahead == nil}, err
}

// readAhead sets ahead to the next batch, or to nil at the end.
func (t *typedBlocks) readAhead() error {
	t.ahead = nil
	batch, err := t.content.Batch()
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case err != nil:
		return err
	case len(batch.Columns) != len(t.content.Fields):
		return format.WrongWidth(t.rows+1, len(batch.Columns), len(t.content.Fields))
	}
	t.ahead = batch
	return batch.Validate()
}

func (r typedRows) Each(visit func(*format.Row) error) ([]format.Skipped, error) {
	columns := r.batch.Columns
	levels := make([][][]byte, len(columns))
	for i, c := range columns {
		for _, level := range c.Levels {
			levels[i] = append(levels[i], format.TrimCell([]byte(level)))
		}
	}
	row := format.Row{Cells: make([][]byte, len(columns)), Values: make([]format.Value, len(columns))}
	for n := range r.batch.Rows {
		row.Line = r.first + n
		for i, c := range columns {
			row.Clear(i)
			switch {
			case c.Type == table.Text && c.Codes[n] >= 0:
				row.Cells[i] = levels[i][c.Codes[n]]
			case c.Type != table.Text && !math.IsNaN(c.Values[n]):
				row.Values[i] = format.Value{Type: c.Type, X: c.Values[n]}
			}
		}
		if err := visit(&row); err != nil {
			return nil, err
		}
	}
	return nil, nil
}
