package phenology

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// Loaded is a table of daily weather, read for a study's models to forecast from.
type Loaded struct {
	weather
	study     *Study
	name      string
	on        time.Time
	unitGiven bool
}

// Load reads a weather table as far as the day on, and nothing after it. A zero on reads it all.
// The unit defaults to what the table says, and then to the one given to Build.
func (s *Study) Load(
	ctx context.Context, t *table.Table, roles []quantity.Quantity, unit string, on time.Time,
) (*Loaded, error) {
	r := &weatherReader{source: newSource(t, roles), Options: s.Options, through: math.MaxInt32}
	r.fallbackUnit = s.givenUnit
	r.Unit = unit
	r.KeepOutliers = false
	if !on.IsZero() {
		r.through = dayOf(on)
	}
	if _, err := names.Find("column", r.Site, t.Names()); err != nil {
		r.Site = ""
	}
	w, err := r.read(ctx)
	if err != nil {
		return nil, err
	}
	if len(w.sites) == 0 {
		return nil, fmt.Errorf("%s has no weather on or before the day of the forecast", t.Name)
	}
	return &Loaded{weather: w, study: s, name: t.Name, on: on, unitGiven: unit != ""}, nil
}

// Sites lists the sites that the table names.
func (l *Loaded) Sites() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(l.sites)), func(site string) bool { return site == "" })
}

// Site returns the study's name for a site, which may be left empty where the study or the table settles it.
func (l *Loaded) Site(site string) (string, error) {
	s := l.study
	if s.Options.Site == "" {
		if site != "" {
			return "", fmt.Errorf("the study has no site %q, since it does not pool sites", site)
		}
		return "", nil
	}
	all := slices.Concat(s.sites, s.idleSites)
	if named := l.Sites(); len(named) == 1 {
		site = cmp.Or(site, named[0])
	}
	if len(all) == 1 {
		site = cmp.Or(site, all[0])
	}
	if site == "" {
		const message = "the study pools several sites, and %s does not say which is meant: choose the site from %s"
		return "", fmt.Errorf(message, l.name, list(s.sites))
	}
	site, err := names.Pick("site", site, all, func(name string) string { return name })
	switch {
	case err != nil:
		return "", err
	case slices.Contains(s.idleSites, site):
		return "", NoUsableYear(site)
	case l.at(site) == nil:
		return "", fmt.Errorf("%s has no weather for %s", l.name, site)
	}
	return site, nil
}

// NoUsableYear is the refusal to forecast for a site that a model has not learnt.
func NoUsableYear(site string) error {
	return fmt.Errorf("%s has no usable year, and another site's model would not suit it: "+
		"give it years with weather on most of the 60 days before the event", site)
}

// at returns the weather of a site. A table that names no sites is of whichever was chosen.
func (l *Loaded) at(site string) series {
	named := l.Sites()
	if i, err := names.Find("site", site, named); err == nil {
		return l.sites[named[i]]
	}
	return l.sites[""]
}

// Years lists in order the seasons that the table has weather for, at a site that Site has returned.
// The last is the one under way, or to come: that of the day of the forecast, or of the table's last day.
func (l *Loaded) Years(site string) []int {
	c, days := l.study.calendar, l.at(site)
	first, last := days.span()
	if !l.on.IsZero() {
		last = dayOf(l.on)
	}
	var years []int
	next := c.yearOf(last)
	for year := c.yearOf(first); year < next; year++ {
		if days.leadsTo(c.usual.in(year)) {
			years = append(years, year)
		}
	}
	if years == nil || !l.on.IsZero() || last >= c.start.in(next)-autumnDays {
		years = append(years, next)
	}
	return years
}
