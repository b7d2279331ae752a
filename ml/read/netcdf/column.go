package netcdf

import (
	"iter"
	"math"

	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/cdf"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/table"
)

// column is an array that is set out along the rows of samples.
type column struct {
	format.Field
	variable *cdf.Variable // nil if the file has no such variable
	dims     []cdf.Dim     // without the one that runs along a word
	at       position

	kind   table.Type
	values []float64          // of numbers or dates
	words  func(i int) string // of text
}

// newLabels returns a column of text that is made up from the file's variables.
func newLabels(name string, dims []cdf.Dim, g *geometry, words func(i int) string) *column {
	f := format.Field{Name: name, Holds: quantity.Quantity{Role: quantity.Identifier}}
	return &column{Field: f, dims: dims, at: g.within(dims), kind: table.Text, words: words}
}

// readColumn reads a variable. It returns nil if the rows do not reach it.
func readColumn(v *cdf.Variable, g *geometry) (c *column, err error) {
	c = &column{Field: variableField(v), variable: v, dims: v.Dims, kind: table.Number}
	width := 1
	if last := len(v.Dims) - 1; v.IsCharacters() && last >= 0 && g.along[v.Dims[last]] == nil {
		c.dims = v.Dims[:last]
		width = v.Dims[last].Len
	}
	if !g.reaches(c.dims) || width == 0 {
		return nil, nil
	}
	c.at = g.within(c.dims)
	if v.IsText() {
		c.kind = table.Text
		c.words, err = v.Words(width)
	} else {
		c.values, err = v.Numbers()
	}
	return c, err
}

// useClock turns the column's numbers into dates.
func (c *column) useClock(times clock) {
	c.kind = table.Date
	c.Unit = ""
	for i, x := range c.values {
		c.values[i] = times.date(x)
	}
}

// value returns a row's number or date, or NaN.
func (c *column) value(row int) float64 {
	if i := c.at(row); i >= 0 {
		return c.values[i]
	}
	return math.NaN()
}

// text returns a row's cell as text, or "".
func (c *column) text(row int) string {
	if i := c.at(row); i >= 0 {
		return c.spell(i)
	}
	return ""
}

func (c *column) spell(i int) string {
	switch {
	case c.kind == table.Text:
		return c.words(i)
	case math.IsNaN(c.values[i]):
		return ""
	}
	return string(c.kind.Append(nil, c.values[i]))
}

// cells lists the elements of the array that are not missing.
func (c *column) cells() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range int(cdf.Size(c.dims)) {
			if cell := c.spell(i); cell != "" && !yield(cell) {
				return
			}
		}
	}
}

// isEmpty reports whether every element is missing.
func (c *column) isEmpty() bool {
	for range c.cells() {
		return false
	}
	return true
}

// addColumn adds a field with the cells of a column.
func (a *arrays) addColumn(c *column) {
	switch c.kind {
	case table.Text:
		a.addText(c.Field, c.text)
	case table.Date:
		a.addValues(c.Field, table.Date, c.value)
	default:
		a.addNumbers(c.Field, c.variable, c.value)
	}
}
