package column

import (
	"math"
	"regexp"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/table"
)

// dateWord matches a name that has a date in it, such as MESS_DATUM or YYYYMMDD.
var dateWord = regexp.MustCompile(`(?i)date|datum|fecha|ymd|yyyymmdd|aaaammjj|jjjjmmtt`)

// holdsCompactDates reports whether a column's cells are dates such as 20240131. If its name says so, most of
// them must be. Otherwise all must be, of recent centuries, and there must be a few different ones.
func (p *Plan) holdsCompactDates(rows []format.Row, index int) bool {
	const (
		fewest           = 3
		earliest, latest = 1700, 2100
	)
	named := p.Named.Role == quantity.Date || p.Named.Role == quantity.None && dateWord.MatchString(p.Name)
	if !named && p.Named.Role != quantity.None {
		return false
	}
	distinct := map[float64]bool{}
	lead := 0
	for _, row := range rows {
		if index >= len(row.Cells) {
			continue
		}
		cell := row.Text(index)
		days, ok := p.parseCompact(cell)
		v, isNumber := p.Style.Parse(cell)
		switch year := table.Time(days).Year(); {
		case ok && (named || year >= earliest && year <= latest):
			distinct[days] = true
			lead++
		case isNumber && notation.IsFill(v), !isNumber && notation.IsMissingValue(string(cell)):
		case !named:
			return false
		case isNumber:
			lead--
		}
	}
	return lead > 0 && (named || len(distinct) >= fewest)
}

// The layouts of a date that a name or a unit may spell out.
var (
	dayFirstLayout   = regexp.MustCompile(`(?i)\b(dd?|tt|jj)[-/.]mm?[-/.](yy|jj|aa)`)
	monthFirstLayout = regexp.MustCompile(`(?i)\b(mm?|mon)[-/.](dd?|day)[-/.](yy|yr)`)
)

// statedOrder returns the order that a heading such as "Date (MM/DD/YYYY)" gives, if the dates show none themselves.
func (p *Plan) statedOrder(rows []format.Row, index int) notation.DateOrder {
	heading := strings.ReplaceAll(p.Name, "_", " ") + " " + p.Unit
	var stated notation.DateOrder
	switch {
	case dayFirstLayout.MatchString(heading):
		stated = notation.DayFirst
	case monthFirstLayout.MatchString(heading):
		stated = notation.MonthFirst
	default:
		return notation.UnknownOrder
	}
	var dates []string
	for _, row := range rows {
		if index < len(row.Cells) {
			dates = append(dates, string(row.Cells[index]))
		}
	}
	if notation.InferOrder(dates) != notation.UnknownOrder {
		return notation.UnknownOrder
	}
	return stated
}

// holdsCalendarDays reports whether a column's dates have an offset from UTC, but stand for whole days of their
// own calendar: all are at midnight, or on different days at one time.
func (p *Plan) holdsCalendarDays(rows []format.Row, index int) bool {
	var first notation.Moment
	seen, offset, varied := false, false, false
	for _, row := range rows {
		if index >= len(row.Cells) {
			continue
		}
		m, ok := notation.ParseMoment(row.Cells[index], p.Order)
		if !ok {
			m, ok = notation.ParseMoment(row.Cells[index], notation.DayFirst)
		}
		if !ok {
			continue
		}
		if !seen {
			first = m
			seen = true
		}
		if m.Clock() != first.Clock() {
			return false
		}
		offset = offset || m.East != 0
		varied = varied || m.Millis != first.Millis
	}
	return offset && (varied || first.Clock() == 0)
}

// parseCompact reads a date such as 20240131, even if a spreadsheet has spelt it as a number: 20,240,131.0.
func (p *Plan) parseCompact(cell []byte) (float64, bool) {
	if days, ok := notation.ParseCompactDate(cell); ok {
		return days, true
	}
	v, ok := p.Style.Parse(cell)
	if !ok {
		return 0, false
	}
	return notation.ParseCompactDate(notation.AppendNumber(nil, v))
}

// parseDate reads a cell as days since 1970.
func (p *Plan) parseDate(cell []byte) (float64, bool) {
	if p.compact {
		if v, ok := p.parseCompact(cell); ok {
			return v, true
		}
		if v, ok := p.Style.Parse(cell); ok && notation.IsFill(v) {
			return math.NaN(), true
		}
	}
	m, ok := notation.ParseMoment(cell, p.Order)
	if p.calendar {
		return m.Local(), ok
	}
	return m.UTC(), ok
}

// parseAngle reads a cell of a latitude or a longitude that is more than a plain number, such as 44°30'N.
func (p *Plan) parseAngle(cell []byte) (float64, bool) {
	switch {
	case len(cell) == 0:
	case p.Named.Role == quantity.Latitude:
		return notation.Latitude.Parse(string(cell))
	case p.Named.Role == quantity.Longitude:
		return notation.Longitude.Parse(string(cell))
	}
	return 0, false
}
