package phenology

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"ecotone/ml"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// Current is a season so far, ready for a model.
type Current struct {
	Site     string
	Year     int
	Dates    []time.Time // each day on which a forecast can be issued; the last is the day asked for
	Window   ml.Matrix   // for each date, the study's features, with NaN if a day is missing
	Seasonal ml.Matrix   // for each date, a row like those of Study.Seasonal
	Notes    []string
}

// Current reads the season that holds the day on from a weather table, and nothing after that day.
// A zero on is the last day with weather. The site is needed only where the study pools several and
// the table does not settle it. The unit defaults to what the table says, and then to the one given to Build.
func (s *Study) Current(weather *table.Table, roles []quantity.Quantity, site, unit string, on time.Time) (*Current, error) {
	r := &weatherReader{source: newSource(weather, roles), Options: s.Options, through: math.MaxInt32, fallbackUnit: s.givenUnit}
	if r.Unit = unit; !on.IsZero() {
		r.through = dayOf(on)
	}
	if _, err := names.Find("column", r.Site, weather.Names()); err != nil {
		r.Site = ""
	}
	w, err := r.read(context.Background())
	if err != nil {
		return nil, err
	}
	if len(w.sites) == 0 {
		return nil, fmt.Errorf("%s has no weather on or before the day of the forecast", weather.Name)
	}
	c := &Current{Notes: w.notes}
	if c.Site, err = s.chooseSite(site, w); err != nil {
		return nil, err
	}
	days := w.sites[c.Site]
	if r.Site == "" {
		days = w.sites[""]
	}
	if days == nil {
		return nil, fmt.Errorf("%s has no weather for %s", weather.Name, c.Site)
	}
	last := r.through
	if on.IsZero() {
		_, last = days.span()
	}
	c.Year = s.calendar.yearOf(last)
	start := s.calendar.start.in(c.Year)
	if int(last-start) >= s.calendar.length {
		season := fmt.Sprintf("forecasts are issued from %s to %s", s.Options.From, (s.calendar.start + day(s.calendar.length) - 1).yearly())
		if on.IsZero() {
			return nil, fmt.Errorf("the temperatures in %s end on %s, outside the season: %s; add later days, or choose an earlier day for the forecast", weather.Name, last, season)
		}
		return nil, fmt.Errorf("%s is outside the season: %s; choose such a day", last, season)
	}
	soFar := days.temperatures(start, int(last-start)+1)
	if err := s.checkSoFar(c, days, soFar, unit != ""); err != nil {
		return nil, fmt.Errorf("%s: %w", weather.Name, err)
	}
	from := s.calendar.from.in(c.Year)
	c.Window, c.Seasonal = ml.NewMatrix(int(last-from)+1, len(s.Features)), ml.NewMatrix(int(last-from)+1, headColumns+s.calendar.length)
	for i := range c.Window.Rows {
		d := from + day(i)
		c.Dates = append(c.Dates, d.time())
		copy(c.Window.Row(i), s.window(days, d))
		layOut(c.Seasonal.Row(i), s.siteIndex(c.Site), c.Year, soFar[:d-start+1])
	}
	return c, nil
}

func (s *Study) chooseSite(site string, w weather) (string, error) {
	if s.Options.Site == "" {
		if site != "" {
			return "", fmt.Errorf("the study has no site %q, since it does not pool sites", site)
		}
		return "", nil
	}
	if inFile := slices.Collect(maps.Keys(w.sites)); len(inFile) == 1 {
		site = cmp.Or(site, inFile[0])
	}
	if len(s.sites) == 1 {
		site = cmp.Or(site, s.sites[0])
	}
	if site == "" {
		return "", fmt.Errorf("the study pools several sites: choose the site from %s", list(s.sites))
	}
	return names.Pick("site", site, s.sites, func(name string) string { return name })
}

// checkSoFar refuses a season with too little weather, or with temperatures so far from the site's that their unit must be wrong.
func (s *Study) checkSoFar(c *Current, weather series, soFar []float64, unitGiven bool) error {
	start := s.calendar.start.in(c.Year)
	last, missing := start+day(len(soFar))-1, 0
	for d := start; d <= last; d++ {
		if weather[d] == nil {
			missing++
		}
	}
	if 2*missing > len(soFar) {
		return fmt.Errorf("there is too little weather: a forecast on %s needs most days since %s, and %d of the %d are missing", last, start, missing, len(soFar))
	}
	if missing > 0 {
		c.Notes = append(c.Notes, fmt.Sprintf("The season has no weather for %s since %s.", count(missing, "day"), start))
	}
	var past [][]float64
	for _, season := range s.Seasons {
		if season.Site == c.Site {
			past = append(past, season.Temperatures)
		}
	}
	departures := normals(past, s.calendar.length)[:len(soFar)]
	for d, t := range soFar {
		departures[d] = t - departures[d]
	}
	// No month departs this far from its normal, while the same weather in another unit does.
	const unheardOf = 15
	if departure := meanOf(departures, func(v float64) float64 { return v }); math.Abs(departure) > unheardOf {
		if !unitGiven {
			return keyErrorf("unit", "the season is %.0f °C from the study's normal, so its temperatures look like another unit: set unit to one of %s", math.Abs(departure), list(Units()))
		}
		c.Notes = append(c.Notes, fmt.Sprintf("The season is %.0f °C from the study's normal. Check the unit.", math.Abs(departure)))
	}
	return nil
}
