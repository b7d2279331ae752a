package phenology

import (
	"fmt"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"ecotone/ml"
)

// Current is a season of a loaded table, ready for a model.
type Current struct {
	Site  string
	Year  int
	Start time.Time   // its day 0
	Dates []time.Time // each day on which a forecast can be issued; the last is the day asked for
	// From is the first day that the study has rows for. An earlier forecast is one of that day,
	// which lacks the days between.
	From     time.Time
	Window   ml.Matrix // for each date, the study's features, with NaN if a day is missing
	Seasonal ml.Matrix // for each date, a row like those of Study.Seasonal
	Notes    []string
}

// shortestTrail is for how many days forecasts are issued at least, if the weather goes back that far.
const shortestTrail = 30

// Season returns one of the Years of a site.
func (l *Loaded) Season(site string, year int) (*Current, error) {
	s, days := l.study, l.at(site)
	start, from := s.calendar.start.in(year), s.calendar.from.in(year)
	first, last := days.span()
	if last < s.calendar.end(year-1) {
		return nil, fmt.Errorf("%s ends on %s, and has no weather for the season of %d", l.name, last, year)
	}
	if !l.on.IsZero() {
		last = dayOf(l.on)
	}
	last = min(last, s.calendar.end(year)-1)
	c := &Current{Site: site, Year: year, Start: start.time(), From: from.time(), Notes: slices.Clone(l.notes)}
	winter := days.temperatures(start-autumnDays, autumnDays+s.calendar.length)
	upTo := func(d day) []float64 { return winter[:max(int(d-start)+autumnDays+1, 0)] }
	if err := l.checkUnit(c, upTo(last)); err != nil {
		return nil, fmt.Errorf("%s: %w", l.name, err)
	}

	earliest := min(from, max(last-shortestTrail, first), last)
	c.Window = ml.NewMatrix(int(last-earliest)+1, len(s.Features))
	c.Seasonal = s.newSeasonalRows(c.Window.Rows)
	for i := range c.Window.Rows {
		issued := earliest + day(i)
		counted, soFar := max(issued, from), upTo(issued)
		c.Dates = append(c.Dates, issued.time())
		copy(c.Window.Row(i), s.window(days, counted))
		if issued < from {
			c.Window.Row(i)[0] = math.NaN()
		}
		autumn := min(len(soFar), autumnDays)
		moment{s.siteIndex(site), year, int(counted - start), soFar[:autumn], soFar[autumn:]}.layOut(c.Seasonal.Row(i))
	}
	return c, nil
}

// Missing returns how many days lack a temperature, from some days of the autumn before day 0 to one of the dates.
func (c *Current) Missing(date, ofAutumn int) (days int, since time.Time) {
	now, start := momentOf(c.Seasonal.Row(date)), dayOf(c.Start)
	come := max(int(dayOf(c.Dates[date])-start)+autumnDays+1, 0)
	counted := slices.Concat(now.autumn, now.soFar)[min(autumnDays-ofAutumn, come):come]
	return countMissing(counted), (start - day(ofAutumn)).time()
}

// Refilled returns copies of a seasonal row, each with the weather of one of the site's nearest years on the days
// that the row lacks. The spread of their forecasts is what those days leave in doubt.
// It has no rows if none is lacking.
func (s *Study) Refilled(site string, row []float64) ml.Matrix {
	const donors = 30
	now, seasons := momentOf(row), s.SeasonsAt(site)
	if countMissing(now.soFar)+countMissing(now.autumn) == 0 {
		return ml.Matrix{}
	}
	fill := func(own, lent []float64) []float64 {
		filled := slices.Clone(own)
		for d, t := range own {
			if !known(t) {
				filled[d] = lent[d]
			}
		}
		return filled
	}
	nearest := nearestYears(mapped(seasons, func(s Season) int { return s.Year }), now.year, donors)
	x := s.newSeasonalRows(len(nearest))
	for i, donor := range nearest {
		filled := now
		filled.autumn = fill(now.autumn, seasons[donor].Autumn)
		filled.soFar = fill(now.soFar, seasons[donor].Temperatures)
		filled.layOut(x.Row(i))
	}
	return x
}

// checkUnit refuses temperatures, from the autumn on, that are so far from the site's that their unit must be wrong.
// If the unit was given, it only notes that.
func (l *Loaded) checkUnit(c *Current, winter []float64) error {
	const (
		unheardOf = 15 // °C, by which no month departs from its normal
		odd       = 4  // °C, and as many standard deviations of the same days in other years
	)
	departure, spread, mean := l.study.departure(c.Site, winter)
	if math.IsNaN(departure) || math.Abs(departure) <= min(unheardOf, odd*max(spread, 1)) {
		return nil
	}
	used, err := scaleOf(l.unit)
	if err != nil {
		return err
	}
	all, err := scales()
	if err != nil {
		return err
	}
	found := fmt.Sprintf("is %.0f °C from the site's normal if it is in %s", math.Abs(departure), used.title)
	fix := "set unit to one of " + list(Units())
	fitsBetter := slices.IndexFunc(all, func(other scale) bool {
		return math.Abs(other.toCelsius(used.fromCelsius(mean))-mean+departure) < math.Abs(departure)/2
	})
	if fitsBetter >= 0 {
		found += ", and fits it far better in " + all[fitsBetter].title
		fix = fmt.Sprintf("set unit = %q, or whichever is right", all[fitsBetter].name)
	}
	if l.unitGiven || fitsBetter < 0 && math.Abs(departure) <= unheardOf {
		c.Notes = append(c.Notes, "The season "+found+". Check its unit and its site.")
		return nil
	}
	return keyErrorf("unit", "the season %s, so it may be in another unit: %s", found, fix)
}

// departure returns the mean of some temperatures from the autumn on, how far that is from the site's mean on the
// same days, and the standard deviation of such departures among the site's years.
func (s *Study) departure(site string, winter []float64) (departure, spread, mean float64) {
	past := mapped(s.SeasonsAt(site), func(s Season) []float64 { return slices.Concat(s.Autumn, s.Temperatures) })
	var days []int // that both have
	for d, t := range winter {
		if known(t) && slices.ContainsFunc(past, func(year []float64) bool { return known(year[d]) }) {
			days = append(days, d)
		}
	}
	normal := normals(past, autumnDays+s.calendar.length)
	departureOf := func(year []float64) float64 {
		return meanOf(days, func(d int) float64 { return year[d] - normal[d] })
	}
	if others := slices.DeleteFunc(mapped(past, departureOf), math.IsNaN); len(others) > 1 {
		spread = stat.StdDev(others, nil)
	}
	return departureOf(winter), spread, meanOf(days, func(d int) float64 { return winter[d] })
}
