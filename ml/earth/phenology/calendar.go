package phenology

import (
	"fmt"
	"math"
	"slices"
	"time"

	"ecotone/ml/table"
)

// day is a date, as days since 1970-01-01.
type day int

const (
	monthDay      = "01-02"
	referenceYear = 2002 // neither it nor its neighbours is a leap year
	yearDays      = 365
)

func dayOn(year int, month time.Month, d int) day {
	return day(table.Days(time.Date(year, month, d, 0, 0, 0, 0, time.UTC)))
}

func dayOf(t time.Time) day { return dayOn(t.Date()) }

func (d day) time() time.Time { return table.Time(float64(d)) }

func (d day) String() string { return d.time().Format(time.DateOnly) }

// yearly returns d as MM-DD.
func (d day) yearly() string { return d.time().Format(monthDay) }

// addYears keeps the month and day, but for 29 February, which may become 1 March.
func (d day) addYears(n int) day { return dayOf(d.time().AddDate(n, 0, 0)) }

// in moves a day of the reference season to the season of the given year.
func (d day) in(year int) day { return d.addYears(year - referenceYear) }

func (d day) firstOfMonth() day { return d - day(d.time().Day()) + 1 }

// calendar lays out the reference season, which may reach into the years on either side of referenceYear.
type calendar struct {
	usual            day // the mean date of the event, which lies in referenceYear
	earliest, latest day // of the events
	start            day // day 0, from which temperatures are kept
	from             day // the first row
	length           int // days from start, to well past the latest event
}

// usualDay returns the circular mean of the events' days of the year.
func usualDay(events []event) day {
	var x, y float64
	for _, e := range events {
		sin, cos := math.Sincos(2 * math.Pi * float64(e.day.time().YearDay()-1) / yearDays)
		x, y = x+cos, y+sin
	}
	offset := int(math.Round(math.Atan2(y, x) / (2 * math.Pi) * yearDays))
	return dayOn(referenceYear, time.January, 1+(offset+yearDays)%yearDays)
}

// nearestYear returns the year of the season whose usual day is nearest to d.
func nearestYear(usual, d day) int {
	return referenceYear + int(math.Round(float64(d-usual)/365.2425))
}

// newCalendar fits a season around the events, whose years are set.
func newCalendar(usual day, events []event, from string) (calendar, error) {
	const (
		leadIn   = 45 // days of rows before the earliest event, at least
		warmUp   = 60 // days of temperatures before it, at least
		overtime = 45 // days after the latest event on which a forecast can still be issued
	)
	days := make([]day, len(events))
	for i, e := range events {
		days[i] = e.day.addYears(referenceYear - e.year)
	}
	c := calendar{usual: usual, earliest: slices.Min(days), latest: slices.Max(days)}
	c.from = (c.earliest - leadIn).firstOfMonth()
	if from != "" {
		given, err := parseYearly("from", from)
		if err != nil {
			return c, err
		}
		c.from = onOrAfter(given, c.latest-yearDays)
	}
	c.start = min(c.from, c.earliest-warmUp).firstOfMonth()
	c.length = int(c.latest-c.start) + overtime
	return c, nil
}

// onOrAfter returns the first day from limit on that has the month and day of d.
func onOrAfter(d, limit day) day { return limit + ((d-limit)%yearDays+yearDays)%yearDays }

// reportDays checks the given days against the season, or chooses some a few weeks ahead of the usual event.
func (c calendar) reportDays(given []string) ([]string, error) {
	for _, text := range given {
		d, err := parseYearly("report_on", text)
		if err != nil {
			return nil, err
		}
		if onOrAfter(d, c.from) >= c.latest {
			return nil, keyErrorf("report_on", "report_on day %s is outside the season: choose a day between from, %s, and the latest event, %s",
				text, c.from.yearly(), c.latest.yearly())
		}
	}
	if len(given) > 0 {
		return slices.Clone(given), nil
	}
	var chosen []string
	for d := c.from; d <= c.usual-5; d++ {
		if slices.Contains([]int{1, 15, 25}, d.time().Day()) {
			chosen = append(chosen, d.yearly())
		}
	}
	if len(chosen) == 0 {
		return []string{c.from.yearly()}, nil
	}
	return chosen[max(len(chosen)-3, 0):], nil
}

// count returns a phrase such as "1 day" or "3 days".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// end returns the day after the last of a year's season.
func (c calendar) end(year int) day { return c.start.in(year) + day(c.length) }

// yearOf returns the year of the first season that is not over by d.
func (c calendar) yearOf(d day) int {
	year := d.time().Year() - 2
	for c.end(year) <= d {
		year++
	}
	return year
}
