package column

import (
	"cmp"
	"math"
	"slices"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/table"
)

// Draft is a column whose type is not yet final. A cell that reads as the type
// its plan expects is in values. Any other, and a number that keeps its spelling, is kept as a word,
// and each distinct
// word is judged once, when the whole column is known.
type Draft struct {
	Plan
	values []float64 // NaN for a word or a missing cell; empty if Text is expected
	codes  []int32   // into words, or -1; it may end before the last row
	phrase.Dictionary
	uses       []use             // of each word
	respelled  bool              // words were changed, and so may repeat
	valueLine  int               // of the first cell in values; 0 if none
	underway   bool              // numbers are expected, and one has been read from text, so that the next may take a shortcut
	takesPlain bool              // it is underway, and trusts plain numbers
	blanked    tally             // fill values that became missing
	kept       tally             // numbers that look like fill values, but may be real
	Usual      map[string]string // the spelling that replaced each rare one
	Notes      []string
}

// use is how often a word occurs, and its first line.
type use struct{ cells, line int }

// tally counts numbers of some sort, and remembers the first.
type tally struct {
	cells int
	first float64
}

func (t *tally) add(more tally) {
	if t.cells == 0 {
		t.first = more.first
	}
	t.cells += more.cells
}

// Reset empties the draft, and makes room for a block's rows.
func (d *Draft) Reset(rows int) {
	if d.Expect != table.Text {
		d.values = slices.Grow(d.values[:0], rows)[:rows]
	}
	d.codes = d.codes[:0]
	d.Words = d.Words[:0]
	d.uses = d.uses[:0]
	clear(d.Index)
	d.blanked = tally{}
	d.kept = tally{}
	d.valueLine = 0
	d.underway = false
	d.takesPlain = false
}

// AddRow stores each cell of a row in its column's draft, at an index within the block.
func AddRow(drafts []Draft, row *format.Row, at int) {
	plain := row.Plain
	for i := range row.Cells {
		d := &drafts[i]
		if i < len(plain) && d.takesPlain && notation.IsOrdinary(plain[i]) {
			d.values[at] = plain[i]
		} else {
			d.addCell(row, i, at)
		}
	}
}

// addCell stores any cell of a row.
func (d *Draft) addCell(row *format.Row, index, at int) {
	cell := row.Cells[index]
	v, ok := row.PlainNumber(index)
	if d.underway && (!ok || d.Style.Decimal != '.') {
		v, ok = d.Style.Parse(cell)
	}
	switch {
	case d.underway && ok && !notation.IsFill(v) && (d.Fills == nil || !d.blanks(v)) && !d.spelling.keeps(cell):
		d.values[at] = v
	case row.HasValue(index):
		d.addValue(row.Values[index], at, row.Line)
	default:
		d.add(cell, at, row.Line)
	}
}

// addValue stores a cell of a binary format.
func (d *Draft) addValue(v format.Value, row, line int) {
	if v.Type != d.Expect { // other files of a folder have another type in this column
		d.add(v.Append(nil), row, line)
		return
	}
	d.values[row] = d.screen(v.X, v.Type, 1)
	d.valueLine = cmp.Or(d.valueLine, line)
}

// add stores any cell. It records valueLine, so shortcuts must wait until that is set.
func (d *Draft) add(cell []byte, row, line int) {
	if d.Expect != table.Text {
		v, ok := d.Parse(cell, d.Expect)
		if ok && (d.Expect != table.Number || !d.spelling.keeps(cell)) {
			d.values[row] = d.screen(v, d.Expect, 1)
			d.valueLine = cmp.Or(d.valueLine, line)
			d.underway = d.Expect == table.Number
			d.takesPlain = d.underway && d.TrustsPlain()
			return
		}
		d.values[row] = math.NaN()
	}
	if len(cell) == 0 {
		return
	}
	code, ok := d.Index[string(cell)]
	if ok {
		d.uses[code].cells++
	} else {
		code = d.addWord(string(cell), use{1, line})
	}
	d.codes = append(Padded(d.codes, row), code)
}

// screen returns v, or NaN if it is a fill value, and counts its cells for the notes.
func (d *Draft) screen(v float64, t table.Type, cells int) float64 {
	switch {
	case t != table.Number:
	case d.blanks(v):
		d.blanked.add(tally{cells, v})
		return math.NaN()
	case notation.IsFill(v) && !d.counts:
		d.kept.add(tally{cells, v})
	}
	return v
}

func (d *Draft) addWord(word string, u use) int32 {
	code := d.Code(word)
	if int(code) == len(d.uses) {
		d.uses = append(d.uses, use{line: u.line})
	}
	d.uses[code].cells += u.cells
	return code
}

// Merge appends the rows of a block, which starts at row from. If it must
// grow, it makes room for the given number of rows in all.
func (d *Draft) Merge(part *Draft, from, rows, room int) {
	if d.Expect != table.Text {
		d.values = append(withRoom(d.values, from+rows, room), part.values[:rows]...)
	}
	d.valueLine = cmp.Or(d.valueLine, part.valueLine)
	d.blanked.add(part.blanked)
	d.kept.add(part.kept)
	if len(part.Words) == 0 {
		return
	}
	renumbered := make([]int32, len(part.Words))
	for i, word := range part.Words {
		renumbered[i] = d.addWord(word, part.uses[i])
	}
	recode(part.codes, renumbered)
	d.codes = append(Padded(withRoom(d.codes, from+rows, room), from), part.codes...)
}

// withRoom returns s with a capacity of at least need: room, if it has to grow.
func withRoom[T any](s []T, need, room int) []T {
	if cap(s) >= need {
		return s
	}
	grown := make([]T, len(s), max(need, room))
	copy(grown, s)
	return grown
}

// Padded extends codes to the given number of rows with missing cells.
func Padded(codes []int32, rows int) []int32 {
	for len(codes) < rows {
		codes = append(codes, -1)
	}
	return codes
}

// recode replaces each code but -1 by its entry in to.
func recode(codes, to []int32) {
	for row, code := range codes {
		if code >= 0 {
			codes[row] = to[code]
		}
	}
}
