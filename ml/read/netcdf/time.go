package netcdf

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"ecotone/ml/grid"
	"ecotone/ml/table"
)

// This file follows the CF conventions, section 4.4.

const secondsPerDay = 86400

// timeUnits matches a unit, then the origin's year, month and day, its time of day, and its offset from UTC.
var timeUnits = regexp.MustCompile(`^([a-z]+?)s? +since +(-?\d{1,4})-(\d\d?)-(\d\d?)` +
	`(?:[t ]+(\d\d?)(?::(\d\d?))?(?::(\d\d?(?:\.\d*)?))?)? *(?:z|utc|gmt)? *(?:([-+]?)(\d\d?):?(\d\d)?)?$`)

// secondsIn holds the units of time. Months and years are counted, as in a calendar of 360 days.
var secondsIn = map[string]float64{
	"nanosecond": 1e-9, "microsecond": 1e-6, "millisecond": 1e-3, "msec": 1e-3,
	"second": 1, "sec": 1, "s": 1, "minute": 60, "min": 60, "hour": 3600, "hr": 3600, "h": 3600,
	"day": secondsPerDay, "d": secondsPerDay,
	"month": 30 * secondsPerDay, "year": 360 * secondsPerDay,
}

// clock turns the numbers of a time coordinate into dates.
type clock struct {
	unit     float64 // in seconds
	origin   float64 // in seconds from 1970, by the calendar
	calendar grid.Calendar
	counted  bool // the unit is a month or a year, so the calendar is not the file's own
}

// isReal reports whether each time is a day of the real calendar, and not only near one.
func (c clock) isReal() bool { return c.calendar == grid.Gregorian || c.calendar == grid.NoLeap }

// parseClock reads the attributes units and calendar.
func parseClock(units, calendar string) (c clock, ok bool) {
	m := timeUnits.FindStringSubmatch(strings.ToLower(units))
	if m == nil || secondsIn[m[1]] == 0 {
		return c, false
	}
	number := func(group int) float64 {
		x, _ := strconv.ParseFloat(m[group], 64) // an absent part is 0
		return x
	}
	year, month, day := int(number(2)), int(number(3)), int(number(4))
	if month < 1 || month > 12 {
		return c, false
	}
	if m[1] == "month" || m[1] == "year" {
		calendar = "360_day"
		c.counted = true
	}
	var days float64
	switch strings.ToLower(calendar) {
	case "", "standard", "gregorian":
		days = gregorianDays(year, month, day)
		if days < gregorianDays(1582, 10, 15) {
			days = julianDays(year, month, day)
		}
	case "proleptic_gregorian":
		days = gregorianDays(year, month, day)
	case "julian":
		days = julianDays(year, month, day)
	case "noleap", "365_day":
		c.calendar = grid.NoLeap
	case "all_leap", "366_day":
		c.calendar = grid.AllLeap
	case "360_day", "360":
		c.calendar = grid.EvenMonths
	default:
		return c, false
	}
	if c.calendar != grid.Gregorian {
		days = float64(int(c.calendar)*(year-1970) + day - 1)
		for earlier := time.January; earlier < time.Month(month); earlier++ {
			days += float64(c.calendar.DaysIn(year, earlier))
		}
	}
	offset := 3600*number(9) + 60*number(10)
	if m[8] == "-" {
		offset = -offset
	}
	c.unit = secondsIn[m[1]]
	c.origin = secondsPerDay*days + 3600*number(5) + 60*number(6) + number(7) - offset
	return c, true
}

func gregorianDays(year, month, day int) float64 {
	return float64(time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// julianDays counts the days from 1970 to a date in the Julian calendar, which has no year 0.
func julianDays(year, month, day int) float64 {
	if year < 0 {
		year++
	}
	marchYear := float64(year)
	if month <= 2 {
		marchYear--
	}
	skippedLeapDays := math.Floor(marchYear/100) - math.Floor(marchYear/400) - 2
	return gregorianDays(year, month, day) + skippedLeapDays
}

// date returns a value for a column of dates: to the millisecond if the unit is a second or less, and otherwise to
// the second. It is NaN outside the years 1 to 9999.
func (c clock) date(x float64) float64 {
	const first, last = -62135596800, 253402300799
	seconds := c.origin + x*c.unit
	if c.unit > 1 {
		seconds = math.Round(seconds)
	}
	if c.calendar != grid.Gregorian && math.Abs(seconds) <= last {
		seconds = c.nearestReal(seconds)
	}
	if math.IsNaN(seconds) || seconds < first || seconds > last {
		return math.NaN()
	}
	return table.Days(time.UnixMilli(int64(math.Round(1000 * seconds))).UTC())
}

// nearestReal turns seconds from 1970 in a model's calendar into those of the same date in the real one.
// Days that the real month lacks share its last.
func (c clock) nearestReal(seconds float64) float64 {
	perYear := float64(c.calendar) * secondsPerDay
	years := math.Floor(seconds / perYear)
	seconds -= years * perYear
	year, month := 1970+int(years), time.January
	length := func(calendar grid.Calendar) float64 { return float64(calendar.DaysIn(year, month)) * secondsPerDay }
	for ; month < time.December && seconds >= length(c.calendar); month++ {
		seconds -= length(c.calendar)
	}
	lastDay := length(grid.Gregorian) - secondsPerDay
	if shared := length(c.calendar) - lastDay; seconds > lastDay && shared > secondsPerDay {
		seconds = lastDay + (seconds-lastDay)*secondsPerDay/shared
	}
	return secondsPerDay*gregorianDays(year, int(month), 1) + seconds
}
