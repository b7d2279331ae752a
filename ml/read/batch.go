package read

import (
	"cmp"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/read/internal/column"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/table"
)

// batch gathers some columns of a block of a stream, with the types and units of its head.
type batch struct {
	name    string
	columns []batchColumn
}

// batchColumn is one column of a batch. Its memory serves every block.
type batchColumn struct {
	table.Column
	index  int // among the file's columns
	plan   *column.Plan
	usual  map[string]string // the head's spelling of a level, by a rarer one
	levels phrase.Dictionary
	codes  map[string]int32 // by the cell as it is written

	takesPlain bool // its plain numbers are its values
}

func newBatch(s *Stream, inputs []int) *batch {
	b := &batch{name: s.head.Name}
	for _, i := range inputs {
		c := s.head.Columns[i]
		b.columns = append(b.columns, batchColumn{
			Column: table.Column{Name: c.Name, Type: c.Type, Unit: c.Unit, StatedUnit: c.StatedUnit, Holds: c.Holds},
			index:  i,
			plan:   &s.file.columns[i],
			usual:  s.usual[i],
			codes:  map[string]int32{},

			takesPlain: c.Type == table.Number && s.file.columns[i].TrustsPlain() && s.file.columns[i].IsStandard(),
		})
	}
	return b
}

func (b *batch) reset() {
	for i := range b.columns {
		c := &b.columns[i]
		c.Values = c.Values[:0]
		c.Codes = c.Codes[:0]
		c.Spelled = c.Spelled[:0]
		c.levels = phrase.Dictionary{}
		clear(c.codes)
	}
}

// add takes in a row of the file.
func (b *batch) add(row *format.Row) error {
	for i := range b.columns {
		c := &b.columns[i]
		if c.Type == table.Text {
			c.Codes = append(c.Codes, c.code(row.Text(c.index)))
			continue
		}
		v, _ := row.PlainNumber(c.index)
		if !c.takesPlain || !notation.IsOrdinary(v) || c.plan.Conversion.Possible.Excludes(v) {
			var err error
			if v, err = c.read(row); err != nil {
				return err
			}
		}
		c.Values = append(c.Values, v)
	}
	return nil
}

// read returns any number or date of a row, and keeps its spelling if it may be a code.
func (c *batchColumn) read(row *format.Row) (float64, error) {
	if spelled, ok := c.plan.Spelling(row.Cells[c.index]); ok && c.Type == table.Number {
		c.Spelled = append(column.Padded(c.Spelled, len(c.Values)), c.levels.Code(spelled))
	}
	return c.plan.Read(row, c.index, c.Type)
}

// table returns the rows that were added.
func (b *batch) table(rows int) *table.Table {
	t := &table.Table{Name: b.name, Rows: rows}
	for i := range b.columns {
		c := b.columns[i].Column
		if c.Type == table.Text {
			c.Levels = b.columns[i].levels.Words
		} else if len(c.Spelled) > 0 {
			c.Spelled = column.Padded(c.Spelled, rows)
			c.Spellings = b.columns[i].levels.Words
		}
		t.Columns = append(t.Columns, &c)
	}
	return t
}

// code returns the level of a cell of text, or -1 if it is missing.
func (c *batchColumn) code(cell []byte) int32 {
	code, ok := c.codes[string(cell)]
	if ok {
		return code
	}
	code = -1
	if word := notation.CleanText(string(cell)); !c.plan.IsMissing(word, table.Text) {
		code = c.levels.Code(cmp.Or(c.usual[word], word))
	}
	c.codes[string(cell)] = code
	return code
}
