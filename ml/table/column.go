package table

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/parallel"
	"ecotone/ml/quantity"
)

// Type is what a column holds.
type Type string

// The types of column.
const (
	Number Type = "number"
	Text   Type = "text"
	Date   Type = "date"
)

// Column is one column of a table.
type Column struct {
	Name       string
	Type       Type
	Values     []float64         // Number, or Date as days since 1970-01-01 UTC; NaN is missing
	Codes      []int32           // Text: an index into Levels; -1 is missing
	Levels     []string          // Text: the distinct values, in order of first appearance
	Unit       string            // of Values, once converted; otherwise as the file states it, apart from the name
	StatedUnit string            // the one of Units that Values were converted from; empty if they were not
	Holds      quantity.Quantity // as the file's format defines it, which overrules the name; often none
	Flagged    int               // values left out because the file's own flags call them bad
	Strays     []Stray           // Number, Date: the cells that hold something else, by row
	Flaw       string            // why Numbers fails, with the first such cell and its line

	// Numbers that may be codes, such as 007 and 1.10, keep their spelling in Text, Categories and CSV.
	Spellings []string
	Spelled   []int32 // by row, an index into Spellings or -1; empty if there are none
}

// Stray is a cell of a number or date column that could not be read as one.
// Its place in Values holds NaN.
type Stray struct {
	Row  int
	Word string
}

// Text returns a cell for display: "" if missing, a date in ISO 8601, a number
// as it keeps its spelling or else in its shortest exact form.
func (c *Column) Text(row int) string {
	if word, ok := c.word(row); ok {
		return word
	}
	return string(c.Type.Append(nil, c.Values[row]))
}

// word returns the cell if it is text rather than a value.
func (c *Column) word(row int) (string, bool) {
	if c.Type == Text {
		if code := c.Codes[row]; code >= 0 {
			return c.Levels[code], true
		}
		return "", true
	}
	if c.isSpelled(row) {
		return c.Spellings[c.Spelled[row]], true
	}
	if len(c.Strays) > 0 {
		if i, ok := slices.BinarySearchFunc(c.Strays, row, func(s Stray, row int) int { return s.Row - row }); ok {
			return c.Strays[i].Word, true
		}
	}
	return "", false
}

func (c *Column) isSpelled(row int) bool {
	return len(c.Spelled) > 0 && c.Spelled[row] >= 0 && !math.IsNaN(c.Values[row])
}

// Numbers returns Values, which the caller must not change. It fails, naming
// the first such cell, if any cell is text or an ambiguous number or date.
func (c *Column) Numbers() ([]float64, error) {
	switch {
	case c.Flaw != "":
		return nil, errors.New(c.Flaw)
	case c.Type == Text:
		return nil, fmt.Errorf("column %q holds text, not numbers", c.Name)
	}
	return c.Values, nil
}

// Categories returns a column of any type as codes into its distinct values,
// which are in order of first appearance. A missing cell has code -1. The
// caller must not change the results.
func (c *Column) Categories() (codes []int32, levels []string) {
	if c.Type == Text {
		return c.Codes, c.Levels
	}
	var seen phrase.Dictionary
	ofValue := map[float64]int32{}
	codes = make([]int32, len(c.Values))
	for row, v := range c.Values {
		if c.isSpelled(row) {
			codes[row] = seen.Code(c.Text(row))
			continue
		}
		code, ok := ofValue[v]
		if !ok {
			code = -1
			if text := c.Text(row); text != "" {
				code = seen.Code(text)
			}
			if !math.IsNaN(v) {
				ofValue[v] = code
			}
		}
		codes[row] = code
	}
	return codes, seen.Words
}

// Summary describes a column at a glance.
type Summary struct {
	Missing        int     // cells with no value, strays among them
	Min, Max, Mean float64 // NaN if there are no values
	Counts         []int   // Text: the rows of each level
}

// IsEmpty reports whether every cell is missing. A file may have a place for what was never measured.
func (c *Column) IsEmpty() bool {
	if c.Type == Text {
		return !slices.ContainsFunc(c.Codes, func(code int32) bool { return code >= 0 })
	}
	return !slices.ContainsFunc(c.Values, func(v float64) bool { return !math.IsNaN(v) })
}

// IsConstant reports whether a column of numbers or dates has no two values that differ.
func (c *Column) IsConstant() bool {
	first := math.NaN()
	for _, v := range c.Values {
		if math.IsNaN(first) {
			first = v
		} else if v != first && !math.IsNaN(v) {
			return false
		}
	}
	return true
}

// Summary counts and averages the column.
func (c *Column) Summary() Summary {
	s := Summary{Min: math.NaN(), Max: math.NaN(), Mean: math.NaN()}
	if c.Type == Text {
		s.Counts = make([]int, len(c.Levels))
		for _, code := range c.Codes {
			if code < 0 {
				s.Missing++
			} else {
				s.Counts[code]++
			}
		}
		return s
	}
	// A power of two scales the sum exactly, and keeps it from overflowing.
	const scale = 1 << 32
	lo, hi, sum := math.Inf(1), math.Inf(-1), 0.0
	for _, v := range c.Values {
		if !(v >= lo && v <= hi) {
			if math.IsNaN(v) {
				s.Missing++
				continue
			}
			lo, hi = min(lo, v), max(hi, v)
		}
		sum += v / scale
	}
	if n := len(c.Values) - s.Missing; n > 0 {
		s.Min = lo
		s.Max = hi
		s.Mean = min(hi, max(lo, sum/float64(n)*scale))
	}
	return s
}

// Summaries returns the Summary of each column.
func (t *Table) Summaries() []Summary {
	summaries := make([]Summary, len(t.Columns))
	_ = parallel.For(context.Background(), len(summaries), func(j int) error { // nothing here fails
		summaries[j] = t.Columns[j].Summary()
		return nil
	})
	return summaries
}

func (c *Column) validate(rows int) error {
	cells := len(c.Values)
	switch c.Type {
	case Text:
		cells = len(c.Codes)
	case Number, Date:
	default:
		return fmt.Errorf("column %q has the unknown type %q", c.Name, c.Type)
	}
	if cells != rows || len(c.Values)+len(c.Codes) != rows {
		return fmt.Errorf("column %q has %s for %s", c.Name, phrase.Count(cells, "cell"), phrase.Count(rows, "row"))
	}
	for row, code := range c.Codes {
		if code < -1 || int(code) >= len(c.Levels) {
			return fmt.Errorf("column %q has the invalid code %d in row %d", c.Name, code, row+1)
		}
	}
	isInvalid := func(code int32) bool { return code < -1 || int(code) >= len(c.Spellings) }
	if len(c.Spelled) > 0 && (len(c.Spelled) != len(c.Values) || slices.ContainsFunc(c.Spelled, isInvalid)) {
		return fmt.Errorf("the spellings of column %q do not match its values", c.Name)
	}
	previous := -1
	for _, s := range c.Strays {
		if s.Row <= previous || s.Row >= rows {
			return fmt.Errorf("column %q lists a stray word in the invalid row %d", c.Name, s.Row+1)
		}
		previous = s.Row
	}
	return nil
}

// Time converts a value of a Date column to a time in UTC, to the millisecond.
func Time(days float64) time.Time {
	return notation.Time(days)
}

// Days converts a time to a value of a Date column.
func Days(t time.Time) float64 { return notation.Days(t) }
