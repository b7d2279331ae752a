package phenology

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// event is the event of one season.
type event struct {
	site string
	year int // of the season
	day  day
}

// IsEvents reports whether t looks like one date a year, for one site or several.
func IsEvents(t *table.Table, roles []quantity.Quantity) bool {
	s := newSource(t, roles)
	candidates := s.eventDatings()
	if len(candidates) == 0 || s.has(quantity.Salinity) {
		return false
	}
	dates, err := candidates[0].read()
	if err != nil {
		return false
	}
	site := s.column(s.guess.Site())
	bySite := map[string][]float64{}
	for row, date := range dates {
		name := ""
		if site != nil {
			name = site.Text(row)
		}
		bySite[name] = append(bySite[name], date)
	}
	yearly := 0
	for _, dates := range bySite {
		if spacing(dates, 250, math.Inf(1)) >= 0.8 {
			yearly += len(dates)
		}
	}
	return 2*yearly > t.Rows
}

// eventDatings returns the likeliest ways to date the events. Several are equally likely.
func (s source) eventDatings() []dating {
	var datings []dating
	for _, d := range s.guess.YearlyDatings() {
		datings = append(datings, s.dating(d))
	}
	return datings
}

func (d dating) name() string { return cmp.Or(d.date, d.day).Name }

func (s source) eventDating(column string) (dating, error) {
	if column != "" {
		j, err := names.Find("column", column, s.Names())
		if err != nil {
			return dating{}, keyErrorf("event", "event: %w", err)
		}
		return s.dating(s.guess.DatingBy(j)), nil
	}
	switch candidates := s.eventDatings(); len(candidates) {
	case 0:
		return dating{}, keyErrorf("event", "the events have no dates: they need a date column, or a year and a day of the year, whose column event names")
	case 1:
		return candidates[0], nil
	default:
		return dating{}, keyErrorf("event", "the event could be in %s: set event to one of them", strings.Join(names.Of(candidates, dating.name), " or "))
	}
}

// record is the events of a file, in order of site and year.
type record struct {
	events []event
	usual  day
	column string
	notes  []string
}

func (s source) readEvents(o Options) (record, error) {
	siteOf, err := s.sites(o.Site)
	if err != nil {
		return record{}, err
	}
	r, err := s.datedEvents(o, siteOf)
	if err == nil {
		err = r.assignYears()
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", s.Name, err)
	}
	return r, err
}

func (s source) datedEvents(o Options, siteOf func(int) string) (r record, err error) {
	when, err := s.eventDating(o.Event)
	if err != nil {
		return r, err
	}
	dates, err := when.read()
	if err != nil {
		return r, err
	}
	for row, date := range dates {
		if !math.IsNaN(date) && (o.Site == "" || siteOf(row) != "") {
			r.events = append(r.events, event{site: siteOf(row), day: day(math.Floor(date))})
		}
	}
	if r.column = when.name(); len(r.events) == 0 {
		return r, errors.New("there are no events: " + r.column + " is empty")
	}
	if undated := len(dates) - len(r.events); undated > 0 {
		r.notes = append(r.notes, fmt.Sprintf("Left out %s with no date or no site.", count(undated, "event")))
	}
	return r, nil
}

// assignYears gives each event its season, of which it must be the only one.
func (r *record) assignYears() error {
	slices.SortFunc(r.events, func(a, b event) int { return cmp.Or(cmp.Compare(a.site, b.site), cmp.Compare(a.day, b.day)) })
	listed := len(r.events)
	if r.events = slices.Compact(r.events); len(r.events) < listed {
		r.notes = append(r.notes, fmt.Sprintf("Left out %s.", count(listed-len(r.events), "repeated event")))
	}
	r.usual = usualDay(r.events)
	for i := range r.events {
		e := &r.events[i]
		e.year = nearestYear(r.usual, e.day)
		if i == 0 || r.events[i-1].site != e.site || r.events[i-1].year != e.year {
			continue
		}
		fix := "keep one a year"
		if e.site == "" {
			fix += ", or set site to the column that tells their sites apart"
		}
		return fmt.Errorf("%s has two events, on %s and %s: %s", seasonName(e.site, e.year), r.events[i-1].day, e.day, fix)
	}
	return nil
}

func seasonName(site string, year int) string { return strings.TrimSpace(fmt.Sprint(site, " ", year)) }
