package read

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// plan is how the cells of one column are parsed, as learnt from its first rows.
type plan struct {
	field
	named      quantity.Quantity   // what the name says that it holds
	conversion quantity.Conversion // to the standard unit of what it measures
	expect     table.Type
	style      notation.Style
	order      notation.DateOrder
	compact    bool    // eight digits are a date
	counts     bool    // the column numbers its rows or samples, so it has no fill values
	low, high  float64 // a fill value in this range is within the column's reach, and so real
}

func (p *plan) learn(rows [][][]byte, column int) {
	p.named = quantity.Named(p.name, p.unit)
	if p.holds.Role != quantity.None {
		p.named = p.holds
	}
	role := p.named.Role
	var numbers, dates, compact, words int
	steady, first, previous := true, 0.0, 0.0
	for _, row := range rows {
		if column >= len(row) || words > sampleRows && numbers+dates == 0 {
			continue
		}
		cell := row[column]
		v, ok := p.style.Parse(cell)
		switch {
		case ok:
			if numbers++; numbers == 1 {
				first, previous = v, v
			}
			steady = steady && v == math.Trunc(v) && v >= previous && v <= previous+100
			if previous = v; !notation.IsFill(v) && !slices.Contains(p.fills, v) {
				p.low, p.high = min(p.low, 2*v), max(p.high, 2*v)
			}
			if _, ok := notation.ParseCompactDate(cell); ok {
				compact++
			}
		case notation.IsDate(cell):
			dates++
		case !notation.IsMissingValue(string(cell)):
			words++
		}
	}
	p.counts = steady && previous-first >= float64(numbers/2) && numbers > 2 || role == quantity.Station || quantity.IsIDName(p.name)
	if p.compact = role == quantity.Date && 2*compact > numbers; p.compact {
		dates, numbers = dates+compact, numbers-compact
	}
	switch {
	case words > numbers+dates:
		p.expect = table.Text
	case dates > numbers:
		p.expect = table.Date
	default:
		p.expect = table.Number
	}
}

// parse reads a cell as a Number or a Date.
func (p *plan) parse(cell []byte, t table.Type) (float64, bool) {
	if t == table.Number {
		return p.style.Parse(cell)
	}
	if p.compact {
		if v, ok := notation.ParseCompactDate(cell); ok {
			return v, true
		}
	}
	return notation.ParseDate(cell, p.order)
}

// blanks reports whether the number v stands for a missing value in this column.
func (p *plan) blanks(v float64) bool {
	return slices.Contains(p.fills, v) || notation.IsFill(v) && (v < p.low || v > p.high) && (v < 0 || !p.counts)
}

// flaw explains why a word cannot be read as a t, and names the fix if there is one.
func (p *plan) flaw(word string, line int, t table.Type) string {
	cell := []byte(word)
	cause := "is not a number"
	switch {
	case t == table.Date && notation.IsDate(cell) && p.order == notation.UnknownOrder:
		cause = `is an ambiguous date; set date_order = "day-first" or "month-first"`
	case t == table.Date && notation.IsDate(cell):
		cause = fmt.Sprintf("is not a %s date like the others; correct it or set date_order", DateOrders()[p.order-notation.DayFirst])
	case t == table.Date:
		cause = "is not a date; write it as 2024-01-31"
	case notation.IsNumber(cell) && strings.ContainsAny(word, decimalMarks):
		cause = `has an unclear decimal mark; correct it, or set decimal = "point" or "comma"`
	}
	flaw := fmt.Sprintf("column %q: %q %s", p.name, phrase.Excerpt(word), cause)
	if line > 0 {
		return fmt.Sprintf("line %d, %s", line, flaw)
	}
	return flaw
}

// isMissing reports whether word says that a column of the given type has no value here.
func isMissing(word string, t table.Type) bool {
	if t == table.Text {
		return notation.IsMissingText(word)
	}
	return notation.IsMissingValue(word)
}
