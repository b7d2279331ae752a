package grid

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"ecotone/ml/table"
)

// period is the years from first to last.
type period struct{ first, last int }

var periodPattern = regexp.MustCompile(`^\s*(\d{1,4})\s*(?:[-–—/]\s*(\d{1,4})\s*)?$`)

// parsePeriod reads "1991-2020" or "2005". No text is all years.
func parsePeriod(text string) (period, error) {
	if text == "" {
		return period{0, 9999}, nil
	}
	var p period
	m := periodPattern.FindStringSubmatch(text)
	if m != nil {
		p.first, _ = strconv.Atoi(m[1]) // they are digits
		p.last = p.first
		if m[2] != "" {
			p.last, _ = strconv.Atoi(m[2])
		}
	}
	if m == nil || p.last < p.first {
		return p, fmt.Errorf(`period is %q; write it as "1991-2020", or as one year`, text)
	}
	return p, nil
}

// CheckPeriod reports a period that has no meaning for [Monthly].
func CheckPeriod(text string) error {
	_, err := parsePeriod(text)
	return err
}

func (p period) String() string {
	if p.first == p.last {
		return strconv.Itoa(p.first)
	}
	return fmt.Sprintf("%d–%d", p.first, p.last)
}

// shortestMonth is the least that steps of a month lie apart, in days.
const shortestMonth = 27

// StepDays returns the usual time from one step to the next, or 0 if there is only one.
func (g *Geometry) StepDays() float64 {
	dates := slices.Sorted(slices.Values(g.Time.Values))
	var gaps []float64
	for i := 1; i < len(dates); i++ {
		gaps = append(gaps, dates[i]-dates[i-1])
	}
	if gaps == nil {
		return 0
	}
	slices.Sort(gaps)
	return gaps[(len(gaps)-1)/2]
}

// month is the steps of time that lie in one month of one year.
type month struct {
	year, days int
	steps      []int
}

// calendarMonths is the months of a period that a grid covers, from January on, each with its years in order.
type calendarMonths struct {
	of      [12][]month
	years   period
	partial int // months that were left out for having too few steps
}

// monthsIn sorts a grid's steps by their dates. It fails unless it has each month in some year of a period.
func (g *Geometry) monthsIn(text string) (*calendarMonths, error) {
	within, err := parsePeriod(text)
	switch {
	case err != nil:
		return nil, err
	case g.Time.Values == nil:
		return nil, errors.New("the grid has no axis of time, so it has no months")
	case g.Climatology && text != "":
		return nil, errors.New("the grid holds one typical year, so no period can be chosen from it")
	}
	steps := map[int][]int{} // by the number of months from the year 0
	for step, days := range g.Time.Values {
		if year, m, _ := table.Time(days).Date(); year >= within.first && year <= within.last {
			steps[12*year+int(m)-1] = append(steps[12*year+int(m)-1], step)
		}
	}
	if len(steps) == 0 {
		return nil, fmt.Errorf("the period %s is outside the grid's dates, %s", within, g.Dates())
	}
	const enough = 0.8 // of a month's steps
	c := &calendarMonths{years: period{first: within.last}}
	stepDays := g.StepDays()
	for _, key := range slices.Sorted(maps.Keys(steps)) {
		m := month{year: key / 12, days: g.Calendar.DaysIn(key/12, time.Month(key%12+1)), steps: steps[key]}
		if stepDays > 0 && float64(len(m.steps)+1)*stepDays < enough*float64(m.days) {
			c.partial++
			continue
		}
		c.of[key%12] = append(c.of[key%12], m)
		c.years = period{min(c.years.first, m.year), m.year}
	}
	return c, c.checkWhole(g, text)
}

// checkWhole names the months that no year has.
func (c *calendarMonths) checkWhole(g *Geometry, chosen string) error {
	var lacking []string
	for i, years := range c.of {
		if years == nil {
			lacking = append(lacking, time.Month(i+1).String())
		}
	}
	if lacking == nil {
		return nil
	}
	what := "lacks " + strings.Join(lacking, ", ")
	switch {
	case g.StepDays() > 300:
		what = "has only one step in each year"
	case len(lacking) == 12:
		what = "has no whole month"
	case chosen != "":
		what += " in " + chosen
	}
	return fmt.Errorf("all twelve months are needed, and the grid %s; its dates are %s", what, g.Dates())
}

// Dates spells the first and the last of the grid's dates, which it must have.
func (g *Geometry) Dates() string {
	layout := time.DateOnly
	if g.Climatology {
		layout = "January"
	}
	first := table.Time(slices.Min(g.Time.Values)).Format(layout)
	last := table.Time(slices.Max(g.Time.Values)).Format(layout)
	if first == last {
		return first
	}
	return first + " to " + last
}

// HasMonths reports whether the grid has each month of the year, so that [Monthly] can average them.
func (g *Geometry) HasMonths() bool {
	_, err := g.monthsIn("")
	return err == nil
}
