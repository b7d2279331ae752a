package notation

import (
	"bytes"
	"math"
	"strings"
	"time"
	"unicode"
)

const (
	secondsPerDay = 24 * 60 * 60
	millisPerDay  = 1000 * secondsPerDay
)

// AppendDate appends days since 1970 in ISO 8601, with the time unless it is midnight.
func AppendDate(dst []byte, days float64) []byte {
	if days == math.Trunc(days) {
		return Time(days).AppendFormat(dst, time.DateOnly)
	}
	return Time(days).AppendFormat(dst, "2006-01-02T15:04:05.999Z")
}

// DateOrder settles a date, such as 03/04/2024, that does not show its own order.
type DateOrder uint8

// The orders of a date's parts.
const (
	UnknownOrder DateOrder = iota
	DayFirst
	MonthFirst
	YearFirst
)

// String returns the order's name, such as "day-first".
func (o DateOrder) String() string {
	return [...]string{"unknown", "day-first", "month-first", "year-first"}[o]
}

// IsDate reports whether cell is a date in some order.
func IsDate(cell []byte) bool {
	for order := DayFirst; order <= YearFirst; order++ {
		if _, ok := ParseDate(cell, order); ok {
			return true
		}
	}
	return false
}

// datePart is a number in a date, or the name of a month.
type datePart struct {
	value  int
	digits int // 0 for a name
}

// ParseDate reads a date, and any time of day after it, as days since 1970 in UTC.
func ParseDate(cell []byte, order DateOrder) (float64, bool) {
	m, ok := ParseMoment(cell, order)
	return m.UTC(), ok
}

// Moment is a date and time as it is written.
type Moment struct {
	Millis int64 // since 1970, on its own clock
	East   int   // the minutes by which that clock is ahead of UTC
}

// UTC returns the moment as days since 1970 in UTC.
func (m Moment) UTC() float64 { return float64(m.Millis-60_000*int64(m.East)) / millisPerDay }

// Local returns the moment as days since 1970 on its own clock.
func (m Moment) Local() float64 { return float64(m.Millis) / millisPerDay }

// Clock returns the milliseconds since midnight on the moment's own clock.
func (m Moment) Clock() int64 { return (m.Millis%millisPerDay + millisPerDay) % millisPerDay }

// ParseMoment reads a date, and any time of day and time zone after it.
func ParseMoment(cell []byte, order DateOrder) (Moment, bool) {
	if len(cell) >= len(time.DateOnly) && cell[4] == '-' && cell[7] == '-' { // the usual date, by the shortest way
		year, yearDigits, _ := CutInt(cell)
		month, monthDigits, _ := CutInt(cell[5:])
		day, dayDigits, rest := CutInt(cell[8:])
		if yearDigits == 4 && monthDigits == 2 && dayDigits == 2 {
			return onDay(year, month, day, bytes.TrimRightFunc(rest, unicode.IsSpace))
		}
	}
	var parts [3]datePart
	rest := bytes.TrimSpace(cell)
	for i := range parts {
		if i > 0 {
			rest = trimDateMark(rest)
		}
		var ok bool
		if parts[i], rest, ok = cutDatePart(rest); !ok {
			return Moment{}, false
		}
	}
	// Three short numbers with points or hyphens may well be a version or a sample's code.
	if parts[0].digits*parts[1].digits > 0 && max(parts[0].digits, parts[2].digits) < 4 &&
		bytes.IndexByte(cell, '/') < 0 &&
		parts[0].digits+parts[1].digits+parts[2].digits < 6 {
		return Moment{}, false
	}
	y, m, d := parts[0], parts[1], parts[2]
	switch {
	case y.digits == 4:
	case order == YearFirst && d.digits == 2:
	case y.digits == 0 || order == MonthFirst && m.digits > 0:
		m, d, y = y, m, d
	case m.digits == 0 || order == DayFirst:
		d, y = y, d
	default:
		return Moment{}, false
	}
	if y.digits != 2 && y.digits != 4 || d.digits == 0 || d.digits > 2 || m.digits > 2 {
		return Moment{}, false
	}
	if y.digits == 2 { // as POSIX has it: 69 is 1969 and 68 is 2068
		y.value = 1969 + (y.value+31)%100
	}
	return onDay(y.value, m.value, d.value, bytes.TrimPrefix(rest, []byte("日")))
}

// onDay returns the moment of a day at the time that is written after it, if any is.
func onDay(year, month, day int, after []byte) (Moment, bool) {
	clock, ok := parseClock(after)
	days, exists := CivilDays(year, month, day)
	return Moment{Millis: days*millisPerDay + clock.Millis, East: clock.East}, ok && exists
}

// ParseCompactDate reads a date such as 20240131, which may run on to the hour, minute or second,
// as in 2024013109 or 20240131T093000Z.
func ParseCompactDate(cell []byte) (float64, bool) {
	const dateDigits = 8
	if len(cell) > dateDigits {
		clock := strings.TrimSuffix(strings.TrimPrefix(string(cell[dateDigits:]), "T"), "Z")
		digits := string(cell[:dateDigits]) + clock
		n := len(digits)
		if n != 10 && n != 12 && n != 14 || CountDigits([]byte(digits)) != n {
			return 0, false
		}
		t, err := time.Parse("20060102150405"[:n], digits)
		return Days(t), err == nil
	}
	v, digits, _ := CutInt(cell)
	if digits != dateDigits {
		return 0, false
	}
	days, ok := CivilDays(v/10000, v/100%100, v%100)
	return float64(days), ok
}

// CivilDays returns a date as days since 1970, and whether the calendar has it.
func CivilDays(year, month, day int) (days int64, exists bool) {
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	return t.Unix() / secondsPerDay, month >= 1 && month <= 12 && day >= 1 && (day <= 28 || t.Day() == day)
}

func trimDateMark(b []byte) []byte {
	for len(b) > 0 && strings.IndexByte("-/., ", b[0]) >= 0 {
		b = b[1:]
	}
	if bytes.HasPrefix(b, []byte("年")) || bytes.HasPrefix(b, []byte("月")) {
		return b[len("年"):]
	}
	return b
}

func cutDatePart(b []byte) (part datePart, rest []byte, ok bool) {
	part.value, part.digits, rest = CutInt(b)
	if part.digits > 0 {
		return part, rest, part.digits <= 4
	}
	n := 0
	for n < len(b) && IsLetter(b[n]) {
		n++
	}
	for month := time.January; month <= time.December && n >= 3; month++ {
		if name := month.String(); n <= len(name) && strings.EqualFold(name[:n], string(b[:n])) {
			return datePart{value: int(month)}, b[n:], true
		}
	}
	return part, b, false
}

// CutInt reads the digits that start b, of which the first nine make the value.
func CutInt(b []byte) (value, digits int, rest []byte) {
	digits = CountDigits(b)
	for _, d := range b[:min(digits, 9)] {
		value = value*10 + int(d-'0')
	}
	return value, digits, b[digits:]
}

// parseClock reads what follows a date, such as "T09:30:00.5+01:00" or
// " 9:30 PM", as a moment of the first day of 1970.
func parseClock(b []byte) (Moment, bool) {
	if len(b) == 0 {
		return Moment{}, true
	}
	if zone := bytes.TrimLeft(b, " "); isZoneOfDate(zone) {
		east, ok := parseZone(zone)
		return Moment{East: east}, ok
	}
	iso := b[0] == 'T' // then the hour may stand alone
	hour, digits, b := CutInt(bytes.TrimLeft(b, "T, "))
	if digits == 0 || digits > 2 || !iso && (len(b) == 0 || b[0] != ':') {
		return Moment{}, false
	}
	hasMinutes := len(b) > 0 && b[0] == ':'
	var millis int64
	var sixtieths [2]int
	for i := 0; i < 2 && len(b) > 0 && b[0] == ':'; i++ {
		sixtieths[i], digits, b = CutInt(b[1:])
		if digits != 2 || sixtieths[i] > 59+i {
			return Moment{}, false
		}
	}
	if len(b) > 0 && b[0] == '.' && hasMinutes {
		var fraction int
		fraction, digits, b = CutInt(b[1:])
		millis = int64(math.Round(float64(fraction) * 1000 / powersOfTen[min(digits, 9)]))
	}
	b = bytes.TrimLeft(b, " ")
	pm := len(b) >= 2 && bytes.EqualFold(b[:2], []byte("pm"))
	am := len(b) >= 2 && bytes.EqualFold(b[:2], []byte("am"))
	if pm || am {
		if hour > 12 {
			return Moment{}, false
		}
		hour, b = hour%12, bytes.TrimLeft(b[2:], " ")
		if pm {
			hour += 12
		}
	}
	east, ok := parseZone(b)
	millis += 1000 * int64((hour*60+sixtieths[0])*60+sixtieths[1])
	return Moment{Millis: millis, East: east}, ok && hour <= 24
}

// isZoneOfDate reports whether what follows a date is a zone with no time, as in 2024-01-31+09:00.
// After a hyphen it could as well be a time, and is taken for a zone only on the hour or half hour.
func isZoneOfDate(b []byte) bool {
	if len(b) == len("-05:00") && b[0] == '-' {
		return bytes.HasSuffix(b, []byte(":00")) || bytes.HasSuffix(b, []byte(":30"))
	}
	return len(b) > 0 && strings.IndexByte("+ZUG", b[0]) >= 0
}

// parseZone reads a time zone as minutes east of UTC.
func parseZone(b []byte) (minutes int, ok bool) {
	b = bytes.TrimPrefix(bytes.TrimPrefix(b, []byte("UTC")), []byte("GMT"))
	if len(b) == 0 || string(b) == "Z" {
		return 0, true
	}
	hours, digits, rest := CutInt(b[1:])
	if digits == 4 {
		hours, minutes, digits = hours/100, hours%100, 2
	} else if digits == 2 && len(rest) > 0 && rest[0] == ':' {
		minutes, digits, rest = CutInt(rest[1:])
	}
	minutes += 60 * hours
	if b[0] == '-' {
		minutes = -minutes
	}
	return minutes, digits == 2 && len(rest) == 0 && hours <= 14 && (b[0] == '+' || b[0] == '-')
}

// InferOrder returns the order, day or month first, that reads more of the words.
func InferOrder(words []string) DateOrder {
	lead := 0
	for _, word := range words {
		cell := []byte(word)
		// A first part that could be a year, as in 24-01-31, proves nothing.
		if _, ok := ParseDate(cell, YearFirst); ok && !strings.ContainsAny(word, "/.") {
			continue
		}
		if _, ok := ParseDate(cell, DayFirst); ok {
			lead++
		}
		if _, ok := ParseDate(cell, MonthFirst); ok {
			lead--
		}
	}
	switch {
	case lead > 0:
		return DayFirst
	case lead < 0:
		return MonthFirst
	}
	return UnknownOrder
}

// Time converts days since 1970 to a time in UTC, to the millisecond.
func Time(days float64) time.Time {
	return time.UnixMilli(int64(math.Round(days * millisPerDay))).UTC()
}

// Days converts a time to days since 1970.
func Days(t time.Time) float64 { return float64(t.UnixMilli()) / millisPerDay }

// IsClock reports whether cell is a time of day, such as 09:30 or 9:30:00.5 PM.
func IsClock(cell []byte) bool {
	_, ok := parseClock(cell)
	return ok && CountDigits(cell) > 0
}
