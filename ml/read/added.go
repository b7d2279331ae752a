package read

import "ecotone/ml/read/internal/format"

// addColumns appends the content's added columns to its fields and to every row.
func (f *file) addColumns() {
	added := f.content.Added
	if len(added) == 0 {
		return
	}
	for _, column := range added {
		f.content.Fields = append(f.content.Fields, column.Field)
	}
	f.blocks = widenedBlocks{Blocks: f.blocks, added: added}
	f.head.Rows = widenedRows{Rows: f.head.Rows, added: added}
	f.sample.Rows = format.FirstRows(f.head)
}

// widenedBlocks are blocks with added columns.
type widenedBlocks struct {
	format.Blocks
	added []format.Added
}

func (w widenedBlocks) Next(size int, spare format.Rows) (format.Block, error) {
	if old, ok := spare.(widenedRows); ok {
		spare = old.Rows
	}
	b, err := w.Blocks.Next(size, spare)
	b.Rows = widenedRows{Rows: b.Rows, added: w.added}
	return b, err
}

// widenedRows are rows with added columns.
type widenedRows struct {
	format.Rows
	added []format.Added
}

func (w widenedRows) Each(visit func(*format.Row) error) ([]format.Skipped, error) {
	var row format.Row
	var text []byte
	return w.Rows.Each(func(own *format.Row) error {
		row.Line = own.Line
		row.Cells = append(row.Cells[:0], own.Cells...)
		text = text[:0]
		for _, column := range w.added {
			start := len(text)
			text = column.Append(text, own.Cells)
			row.Cells = append(row.Cells, text[start:])
		}
		return visit(&row)
	})
}
