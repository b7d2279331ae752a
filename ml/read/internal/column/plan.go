// Package column turns the cells of a column, in any format, into numbers, dates or text.
package column

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/table"
)

// Plan is how the cells of one column are parsed, as learnt from its first rows.
type Plan struct {
	format.Field
	Named           quantity.Quantity   // what the name says that it holds
	Conversion      quantity.Conversion // to the standard unit of what it measures
	Expect          table.Type
	Style           notation.Style
	Order           notation.DateOrder
	compact         bool      // eight digits are a date
	calendar        bool      // dates keep their own day and clock, whatever their offset from UTC
	counts          bool      // the column numbers its rows or samples, so it has no fill values
	quantity.Extent           // of the first values
	missingWords    []string  // nil for the usual ones
	first           []float64 // the first numbers, less fill values; nil once the plan is complete
	head            Survey    // of those
	spelling        spelling
	isDepth         bool

	// Whole returns a survey of the whole column. A stream must set it before it calls Read.
	Whole func() (*Survey, error)
}

// NewPlan learns how to parse the column at an index from the first rows. Adopt completes it.
func NewPlan(field format.Field, index int, s format.Sample) Plan {
	p := Plan{Field: field, Style: s.Style, Order: cmp.Or(field.Dates, s.Order), Named: field.Holds}
	p.missingWords = s.MissingWords
	for _, word := range s.MissingWords {
		if v, ok := notation.PointStyle.Parse([]byte(word)); ok {
			p.Fills = append(slices.Clip(p.Fills), v)
		} else if v, ok := s.Style.Parse([]byte(word)); ok {
			p.Fills = append(slices.Clip(p.Fills), v)
		}
	}
	if field.Holds.Role == quantity.None {
		p.Named = quantity.Named(field.Name, field.Unit)
	}
	p.learn(s.Rows, index)
	return p
}

func (p *Plan) learn(rows []format.Row, index int) {
	const enoughWords = 200
	role := p.Named.Role
	var numbers, dates, words int
	var first, previous float64
	steady := true
	for _, row := range rows {
		if index >= len(row.Cells) || words > enoughWords && numbers+dates == 0 {
			continue
		}
		v, isNumber := p.cell(&row, index, table.Number)
		if !isNumber {
			switch cell := row.Cells[index]; {
			case row.HasValue(index) || notation.IsDate(cell):
				dates++
			case !p.IsMissing(string(cell), table.Number) && !p.looksCensored(string(cell)):
				words++
			}
			continue
		}
		numbers++
		if numbers == 1 {
			first, previous = v, v
		}
		steady = steady && v == math.Trunc(v) && v >= previous && v <= previous+100
		previous = v
		if !notation.IsFill(v) && !slices.Contains(p.Fills, v) {
			p.Add(v)
			p.first = append(p.first, v)
		}
	}
	counting := steady && previous-first >= float64(numbers/2) && numbers > 2
	p.counts = counting || role == quantity.Station || quantity.IsIDName(p.Name)
	if dates > 0 && p.Order == notation.UnknownOrder {
		p.Order = p.statedOrder(rows, index)
	}
	p.compact = p.holdsCompactDates(rows, index)
	p.calendar = dates > 0 && p.holdsCalendarDays(rows, index)
	switch {
	case p.compact:
		p.Expect = table.Date
	case words > numbers+dates:
		p.Expect = table.Text
	case dates > numbers:
		p.Expect = table.Date
	default:
		p.Expect = table.Number
	}
}

// cell returns a cell of a row if it plainly is a Number or a Date.
func (p *Plan) cell(row *format.Row, index int, t table.Type) (float64, bool) {
	if v, ok := row.Value(index, t); ok {
		return v, true
	}
	return p.Parse(row.Text(index), t)
}

// Read returns a cell of a row as a Date, or as a Number in the standard unit. It is NaN if missing.
func (p *Plan) Read(row *format.Row, index int, t table.Type) (float64, error) {
	if t == table.Number && p.Fills == nil { // the usual cell, by the shortest way
		v, ok := row.PlainNumber(index)
		if !ok || p.Style.Decimal != '.' {
			v, ok = p.Style.Parse(row.Cells[index])
		}
		if ok && !notation.IsFill(v) {
			return p.standard(v)
		}
	}
	v, ok := p.cell(row, index, t)
	if !ok {
		word := notation.CleanText(string(row.Text(index)))
		if how, limit := p.censored(word); how != notation.Uncensored && t == table.Number {
			return p.readCensored(how, limit)
		}
		if p.IsMissing(word, t) {
			return math.NaN(), nil
		}
		if v, ok = p.Parse([]byte(word), t); !ok {
			return 0, errors.New(p.flaw(word, row.Line, t))
		}
	}
	if t == table.Date {
		return v, nil
	}
	if p.blanks(v) {
		return math.NaN(), nil
	}
	return p.standard(v)
}

// readCensored returns what stands in for a censored cell of a stream.
func (p *Plan) readCensored(how notation.Censoring, limit float64) (float64, error) {
	if !needsExtent(how) {
		return p.standard(standIn(how, limit, quantity.Extent{}))
	}
	whole, err := p.Whole()
	if err != nil {
		return 0, err
	}
	return p.standard(standIn(how, limit, whole.extent))
}

// Present reports whether a cell of a row is neither missing nor a fill value.
func (p *Plan) Present(row *format.Row, index int) bool {
	if v, ok := p.cell(row, index, table.Number); ok {
		return !p.blanks(v)
	}
	return row.HasValue(index) || !p.IsMissing(string(row.Cells[index]), p.Expect)
}

// Parse reads a cell as a Number or a Date.
func (p *Plan) Parse(cell []byte, t table.Type) (float64, bool) {
	if t != table.Number {
		return p.parseDate(cell)
	}
	if v, ok := p.Style.Parse(cell); ok {
		return v, true
	}
	return p.parseAngle(cell)
}

// blanks reports whether the number v stands for a missing value in this column.
// A fill value within twice the range of the first values is in their reach, and so real.
func (p *Plan) blanks(v float64) bool {
	return slices.Contains(p.Fills, v) ||
		notation.IsFill(v) && (v < 2*p.Low || v > 2*p.High) && (v < 0 || !p.counts)
}

// flaw explains why a word cannot be read as a t, and names the fix if there is one.
func (p *Plan) flaw(word string, line int, t table.Type) string {
	cell := []byte(word)
	cause := "is not a number"
	switch {
	case t == table.Date && notation.IsDate(cell) && p.Order == notation.UnknownOrder:
		cause = `is an ambiguous date; set date_order = "day-first" or "month-first"`
	case t == table.Date && notation.IsDate(cell):
		cause = fmt.Sprintf("is not a %s date like the others; correct it or set date_order", p.Order)
	case t == table.Date:
		cause = "is not a date; write it as 2024-01-31"
	case notation.IsNumber(cell) && strings.ContainsAny(word, ".,"), p.hasUnclearLimit(word):
		cause = `has an unclear decimal mark; correct it, or set decimal = "point" or "comma"`
	}
	flaw := fmt.Sprintf("column %q: %q %s", p.Name, phrase.Excerpt(word), cause)
	if line > 0 {
		return fmt.Sprintf("line %d, %s", line, flaw)
	}
	return flaw
}

// IsMissing reports whether word says that a column of the given type has no value here.
func (p *Plan) IsMissing(word string, t table.Type) bool {
	switch {
	case p.missingWords != nil:
		return word == "" || p.isNamedMissing(word)
	case t == table.Text:
		return notation.IsMissingText(word)
	}
	return notation.IsMissingValue(word)
}

func (p *Plan) isNamedMissing(word string) bool { return slices.Contains(p.missingWords, word) }
