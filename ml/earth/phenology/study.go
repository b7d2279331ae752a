package phenology

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"ecotone/ml"
	"ecotone/ml/quantity"
	"ecotone/ml/read"
	"ecotone/ml/table"
	"ecotone/ml/transform"
)

// Study is the rows that daily weather and yearly events give. It never changes.
type Study struct {
	Options  Options      // with the defaults filled in
	Table    *table.Table // the site if there is one, Year, Date, the features, and the class as Days
	Features []string
	Channels int         // features to a day; 1 for a summary
	Rows     []Row       // for each row of Table
	Targets  []ml.Target // for each row of Table: the days to the event, and its whole season's mean temperatures
	Seasons  []Season    // those that have rows, in order of site and year
	Notes    []string    // whole sentences on what was left out or derived

	calendar  calendar
	sites     []string // sorted; one empty name if sites are not pooled
	givenUnit string
	idleSites []string // those that have events, but no rows
}

// Row is one day of a season.
type Row struct {
	Season int // index into Study.Seasons
	Day    int // days since the season's Start
	Date   time.Time
}

// Season is the run-up to one event.
type Season struct {
	Site         string
	Year         int // in which the event usually falls
	Start, Event time.Time
	Temperatures []float64 // daily means in °C from Start, NaN where unknown
	Autumn       []float64 // likewise, of the three months before Start
	First, End   int       // its rows are Study.Rows[First:End]
}

// maxCells bounds the values in a study's rows.
const maxCells = read.MaxCells

// Build makes a row for each day from o.From to the day before each event.
func Build(ctx context.Context, weather *table.Table, weatherRoles []quantity.Quantity, events *table.Table, eventRoles []quantity.Quantity, o Options) (*Study, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	o.Days, o.Horizon = cmp.Or(o.Days, defaultDays), cmp.Or(o.Horizon, defaultHorizon)
	if len(o.Columns) == 0 {
		o.Columns = []string{MeanTemperature}
	}
	w, err := (&weatherReader{source: newSource(weather, weatherRoles), Options: o, through: math.MaxInt32}).read(ctx)
	if err != nil {
		return nil, err
	}
	r, err := newSource(events, eventRoles).readEvents(o)
	if err != nil {
		return nil, err
	}
	s := &Study{Options: o, givenUnit: o.Unit, Notes: append(w.notes, r.notes...)}
	s.Options.Columns, s.Options.Unit, s.Options.Event = w.channels, w.unit, r.column
	covered := slices.DeleteFunc(slices.Clone(r.events), func(e event) bool { return !w.sites[e.site].leadsTo(e.day) })
	if len(covered) == 0 {
		return nil, noOverlap(weather.Name, w, events.Name, r.events)
	}
	if s.calendar, err = newCalendar(r.usual, covered, o.From); err != nil {
		return nil, err
	}
	s.Options.From = s.calendar.from.yearly()
	if s.Options.ReportOn, err = s.calendar.reportDays(o.ReportOn); err != nil {
		return nil, err
	}
	s.nameFeatures()
	if len(covered)*int(s.calendar.latest-s.calendar.from)*max(len(s.Features), s.calendar.length) > maxCells {
		return nil, keyErrorf("from", "%s give too many rows: set a later from, or pool fewer sites", count(len(covered), "season"))
	}
	x, err := s.addSeasons(ctx, w, r.events)
	if err != nil {
		return nil, err
	}
	s.noteIdleWeather(w, r.events)
	s.noteIdleSites(r.events)
	s.Table = s.tabulate(weather.Name, x)
	return s, nil
}

// leadsTo reports whether there is any weather in the three months before a day.
func (s series) leadsTo(event day) bool {
	for d := event - 92; d < event; d++ {
		if s[d] != nil {
			return true
		}
	}
	return false
}

func noOverlap(weatherName string, w weather, eventsName string, events []event) error {
	if len(w.sites) == 0 {
		return fmt.Errorf("%s has no day with both a date and a value", weatherName)
	}
	i := slices.IndexFunc(events, func(e event) bool { return w.sites[e.site] != nil })
	if i < 0 {
		return keyErrorf("site", "no site is in both files: %s has %s, and %s has %s; spell them alike",
			weatherName, list(slices.Sorted(maps.Keys(w.sites))), eventsName, events[0].site)
	}
	site := events[i].site
	events = slices.DeleteFunc(slices.Clone(events), func(e event) bool { return e.site != site })
	first, last := w.sites[site].span()
	return fmt.Errorf("no year has both an event and the weather before it: %s runs from %s to %s, and %s from %s to %s; use files that overlap",
		weatherName, first, last, eventsName, events[0].day, events[len(events)-1].day)
}

// list joins the first few items.
func list(items []string) string {
	const shown = 5
	if len(items) > shown+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:shown], ", "), len(items)-shown)
	}
	return strings.Join(items, ", ")
}

func (s *Study) nameFeatures() {
	o := s.Options
	if o.Summary {
		s.Features, s.Channels = transform.SummaryNames(o.Columns), 1
		return
	}
	s.Channels = len(o.Columns)
	digits := max(2, len(fmt.Sprint(o.Days)))
	for d := range o.Days {
		for _, name := range o.Columns {
			if name += "_"; name == MeanTemperature+"_" {
				name = "T"
			}
			s.Features = append(s.Features, fmt.Sprintf("%s%0*d", name, digits, d+1))
		}
	}
}

// window returns the features of the days that end on last, with NaN if one is missing.
func (s *Study) window(weather series, last day) []float64 {
	o := s.Options
	values := make([]float64, 0, o.Days*len(o.Columns))
	for d := last - day(o.Days) + 1; d <= last; d++ {
		for c := range o.Columns {
			values = append(values, weather.value(d, 1+c))
		}
	}
	if o.Summary {
		return transform.Summarise(nil, values, len(o.Columns))
	}
	return values
}

// addSeasons adds the rows that lead to each event, and returns their features.
func (s *Study) addSeasons(ctx context.Context, w weather, events []event) (ml.Matrix, error) {
	x := ml.Matrix{Cols: len(s.Features)}
	var early, dry []string
	gaps := 0
	for _, e := range events {
		if err := ctx.Err(); err != nil {
			return x, err
		}
		weather, start, from := w.sites[e.site], s.calendar.start.in(e.year), s.calendar.from.in(e.year)
		if !weather.leadsTo(e.day) {
			dry = append(dry, seasonName(e.site, e.year))
			continue
		}
		season := Season{Site: e.site, Year: e.year, Start: start.time(), Event: e.day.time(), First: len(s.Rows)}
		season.Temperatures = weather.temperatures(start, s.calendar.length)
		season.Autumn = weather.temperatures(start-autumnDays, autumnDays)
		hindsight := slices.Concat(season.Temperatures, season.Autumn)
		for d := from; d < e.day; d++ {
			window := s.window(weather, d)
			if !ml.Finite(window) {
				gaps++
				continue
			}
			x.Data = append(x.Data, window...)
			s.Rows = append(s.Rows, Row{Season: len(s.Seasons), Day: int(d - start), Date: d.time()})
			s.Targets = append(s.Targets, ml.Target{Value: float64(e.day - d), Hindsight: hindsight})
		}
		if season.End = len(s.Rows); season.End > season.First {
			s.Seasons, s.sites = append(s.Seasons, season), append(s.sites, e.site)
		} else if e.day <= from {
			early = append(early, seasonName(e.site, e.year))
		}
	}
	if x.Rows, s.sites = len(s.Rows), slices.Compact(s.sites); x.Rows == 0 {
		return x, keyErrorf("days", "every window of %s lacks a value of %s: choose fewer days or other columns",
			count(s.Options.Days, "day"), strings.Join(s.Options.Columns, " or "))
	}
	if gaps > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("Left out %s with a missing day.", count(gaps, "window")))
	}
	s.noteYears("with an event but no weather", dry)
	s.noteYears("whose event came on or before "+s.Options.From, early)
	return x, nil
}

// SeasonsAt returns the seasons of one site, in order.
func (s *Study) SeasonsAt(site string) []Season {
	return slices.DeleteFunc(slices.Clone(s.Seasons), func(o Season) bool { return o.Site != site })
}

// UsableSeasons returns those of a site that have the weather for a heat sum.
func (s *Study) UsableSeasons(site string) []Season {
	return slices.DeleteFunc(s.SeasonsAt(site), func(o Season) bool { return o.lesson().patchy() })
}

// class returns the class of a row.
func (s *Study) class(row int) int32 {
	if days := int(s.Targets[row].Value); days <= s.Options.Horizon {
		return int32(days)
	}
	return 0
}

func (s *Study) tabulate(name string, x ml.Matrix) *table.Table {
	t := &table.Table{Name: name, Rows: x.Rows}
	add := func(name string, kind table.Type, value func(row int) float64) {
		c := &table.Column{Name: name, Type: kind, Values: make([]float64, x.Rows)}
		for row := range c.Values {
			c.Values[row] = value(row)
		}
		t.Columns = append(t.Columns, c)
	}
	if s.Options.Site != "" {
		c := &table.Column{Name: s.Options.Site, Type: table.Text, Levels: s.sites}
		for _, row := range s.Rows {
			c.Codes = append(c.Codes, int32(s.siteIndex(s.Seasons[row.Season].Site)))
		}
		t.Columns = append(t.Columns, c)
	}
	add("Year", table.Number, func(row int) float64 { return float64(s.Seasons[s.Rows[row].Season].Year) })
	add("Date", table.Date, func(row int) float64 { return table.Days(s.Rows[row].Date) })
	for j, feature := range s.Features {
		add(feature, table.Number, func(row int) float64 { return x.Row(row)[j] })
		if !s.Options.Summary && s.Options.Columns[j%s.Channels] == MeanTemperature {
			t.Columns[len(t.Columns)-1].Unit = quantity.Celsius
		}
	}
	add("Days", table.Number, func(row int) float64 { return float64(s.class(row)) })
	return t
}

// Sites lists the pooled sites in order. It is empty if Options.Site is.
func (s *Study) Sites() []string {
	if s.Options.Site == "" {
		return nil
	}
	return slices.Clone(s.sites)
}

func (s *Study) siteIndex(site string) int {
	i, _ := slices.BinarySearch(s.sites, site)
	return i
}
