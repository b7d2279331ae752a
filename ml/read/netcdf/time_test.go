package netcdf

import (
	"testing"
	"time"

	"ecotone/ml/table"
)

// The dates are those of cftime, in the proleptic Gregorian calendar.
func TestClock(t *testing.T) {
	for _, c := range []struct {
		units, calendar string
		x               float64
		want            string
	}{
		{"days since 1950-01-01T00:00:00Z", "standard", 25010.5, "2018-06-23T12:00:00Z"},
		{"hours since 1-1-1 00:00:0.0", "", 17628096, "2012-01-01T00:00:00Z"},
		{"days since 0001-01-01", "proleptic_gregorian", 737424, "2020-01-01T00:00:00Z"},
		{"days since -4713-01-01T00:00:00Z", "julian", 2458849.25, "2019-12-31T06:00:00Z"},
		{"seconds since 1992-10-8 15:15:42.5 -06:00", "standard", 1, "1992-10-08T21:15:43.5Z"},
		{"days since 2000-01-01", "noleap", 1519, "2004-03-01T00:00:00Z"},
		{"hours since 1970-01-01", "360_day", 951120, "2080-02-01T00:00:00Z"},
		{"days since 2001-01-01", "360_day", 59, "2001-02-28T16:00:00Z"}, // 30 February is within the last day
		{"days since 2001-01-01", "all_leap", 366 + 60, "2002-03-01T00:00:00Z"},
		{"months since 1960-01-01", "360", 14.5, "1961-03-16T00:00:00Z"},
		{"months since 1955-01-01", "standard", 13, "1956-02-01T00:00:00Z"},
		{"minutes since 1770-01-01 00:00:00 UTC", "gregorian", 86568480, "1934-08-07T00:00:00Z"},
	} {
		times, ok := parseClock(c.units, c.calendar)
		if got := table.Time(times.date(c.x)).Format(time.RFC3339Nano); !ok || got != c.want {
			t.Errorf("%v %s: got %s, want %s", c.x, c.units, got, c.want)
		}
	}
	for units, calendar := range map[string]string{"months since 2000-01-01": "", "days since 2000-01-01": "360_day"} {
		if times, ok := parseClock(units, calendar); ok && times.isReal() {
			t.Errorf("%s in the calendar %q gives dates", units, calendar)
		}
	}
}
