package table

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// plan is how the cells of one column are parsed, as learnt from its first rows.
type plan struct {
	field
	named     Quantity // what the name says that it holds
	from      *unit    // what its numbers are converted from, or nil
	expect    Type
	style     numberStyle
	order     dateOrder
	compact   bool    // eight digits are a date
	counts    bool    // the column numbers its rows or samples, so it has no fill values
	low, high float64 // a fill value in this range is within the column's reach, and so real
}

func (p *plan) learn(rows [][][]byte, column int) {
	p.named = nameQuantity(p.name, p.unit)
	if p.holds.Role != None {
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
		v, ok := p.style.parse(cell)
		switch {
		case ok:
			if numbers++; numbers == 1 {
				first, previous = v, v
			}
			steady = steady && v == math.Trunc(v) && v >= previous && v <= previous+100
			if previous = v; !isFill(v) && !slices.Contains(p.fills, v) {
				p.low, p.high = min(p.low, 2*v), max(p.high, 2*v)
			}
			if _, ok := parseCompactDate(cell); ok {
				compact++
			}
		case isDate(cell):
			dates++
		case !isMissing(string(cell), Number):
			words++
		}
	}
	p.counts = steady && previous-first >= float64(numbers/2) && numbers > 2 || role == Station || isIDName(p.name)
	if p.compact = role == DateRole && 2*compact > numbers; p.compact {
		dates, numbers = dates+compact, numbers-compact
	}
	switch {
	case words > numbers+dates:
		p.expect = Text
	case dates > numbers:
		p.expect = Date
	default:
		p.expect = Number
	}
}

// parse reads a cell as a Number or a Date.
func (p *plan) parse(cell []byte, t Type) (float64, bool) {
	if t == Number {
		return p.style.parse(cell)
	}
	if p.compact {
		if v, ok := parseCompactDate(cell); ok {
			return v, true
		}
	}
	return parseDate(cell, p.order)
}

// blanks reports whether the number v stands for a missing value in this column.
func (p *plan) blanks(v float64) bool {
	return slices.Contains(p.fills, v) || isFill(v) && (v < p.low || v > p.high) && (v < 0 || !p.counts)
}

// flaw explains why a word cannot be read as a t, and names the fix if there is one.
func (p *plan) flaw(word string, line int, t Type) string {
	cell := []byte(word)
	cause := "is not a number"
	switch {
	case t == Date && isDate(cell) && p.order == unknownOrder:
		cause = `is an ambiguous date; set date_order = "day-first" or "month-first"`
	case t == Date && isDate(cell):
		cause = fmt.Sprintf("is not a %s date like the others; correct it or set date_order", DateOrders()[p.order-dayFirst])
	case t == Date:
		cause = "is not a date; write it as 2024-01-31"
	case isNumber(cell) && strings.ContainsAny(word, decimalMarks):
		cause = `has an unclear decimal mark; correct it, or set decimal = "point" or "comma"`
	}
	flaw := fmt.Sprintf("column %q: %q %s", p.name, excerpt(word), cause)
	if line > 0 {
		return fmt.Sprintf("line %d, %s", line, flaw)
	}
	return flaw
}
