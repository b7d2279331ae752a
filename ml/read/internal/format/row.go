package format

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"time"

	"ecotone/ml/internal/notation"
	"ecotone/ml/table"
)

// Row is one row of a file, in any format.
type Row struct {
	Line   int
	Cells  [][]byte // as they are written; empty where Values has the cell
	Values []Value  // nil unless the format is binary
	// Plain is the values of cells that were found to be short numbers of digits and a decimal point, with no zeros to
	// pad them, while the row was split, and NaN for others. It may be nil. It only spares reading them again.
	Plain []float64
}

// PlainNumber returns the value of a cell if it is in Plain, and otherwise NaN.
func (r *Row) PlainNumber(i int) (float64, bool) {
	if i >= len(r.Plain) {
		return math.NaN(), false
	}
	return r.Plain[i], !math.IsNaN(r.Plain[i])
}

// SetCell changes the text of a cell.
func (r *Row) SetCell(i int, text []byte) {
	r.Cells[i] = text
	if i < len(r.Plain) {
		r.Plain[i] = math.NaN()
	}
}

// Value is a cell of a binary format. The zero value leaves the cell to [Row.Cells].
type Value struct {
	Type table.Type // Number or Date
	X    float64
}

// Value returns a cell if it is held as a value of the given type.
func (r *Row) Value(i int, t table.Type) (float64, bool) {
	if r.Values == nil || r.Values[i].Type != t {
		return 0, false
	}
	return r.Values[i].X, true
}

// HasValue reports whether a cell is held as a value rather than as text.
func (r *Row) HasValue(i int) bool { return r.Values != nil && r.Values[i].Type != "" }

// Text returns a cell as text, even if it is held as a value.
func (r *Row) Text(i int) []byte {
	if r.HasValue(i) {
		return r.Values[i].Append(nil)
	}
	return r.Cells[i]
}

// Clear empties a cell.
func (r *Row) Clear(i int) {
	r.SetCell(i, nil)
	if r.Values != nil {
		r.Values[i] = Value{}
	}
}

// Copy sets one cell to another.
func (r *Row) Copy(to, from int) {
	r.SetCell(to, r.Cells[from])
	if r.Values != nil {
		r.Values[to] = r.Values[from]
	}
}

// Clone returns a copy that stays valid when the next row is read.
func (r *Row) Clone() Row {
	text := bytes.Join(r.Cells, nil)
	cells := make([][]byte, len(r.Cells))
	for i, cell := range r.Cells {
		cells[i] = text[:len(cell)]
		text = text[len(cell):]
	}
	return Row{Line: r.Line, Cells: cells, Values: slices.Clone(r.Values)}
}

// Append appends the value exactly: a time in RFC 3339, and a number with an exponent only if it is tiny or vast.
func (v Value) Append(dst []byte) []byte {
	if v.Type == table.Date {
		return table.Time(v.X).AppendFormat(dst, time.RFC3339Nano)
	}
	if size := math.Abs(v.X); size >= 1 && size < 1e15 {
		return notation.AppendNumber(dst, v.X)
	}
	return strconv.AppendFloat(dst, v.X, 'g', -1, 64)
}

// FilledWidth is the number of cells up to the last that is not empty.
func FilledWidth(cells [][]byte) int {
	n := len(cells)
	for n > 0 && len(cells[n-1]) == 0 {
		n--
	}
	return n
}
