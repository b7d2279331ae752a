package phenology

import (
	"fmt"
	"maps"
	"slices"

	"ecotone/ml/names"
)

func (s *Study) noteYears(why string, seasons []string) {
	if len(seasons) > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("Left out %s %s: %s.", count(len(seasons), "year"), why, list(seasons)))
	}
}

// noteIdleWeather notes the seasons that have weather but no event.
func (s *Study) noteIdleWeather(w weather, events []event) {
	known := map[event]bool{}
	for _, e := range events {
		known[event{site: e.site, year: e.year}] = true
	}
	var idle []string
	for _, site := range slices.Sorted(maps.Keys(w.sites)) {
		first, last := w.sites[site].span()
		for year := first.time().Year(); year <= last.time().Year()+1; year++ {
			if !known[event{site: site, year: year}] && w.sites[site].leadsTo(s.calendar.usual.in(year)) {
				idle = append(idle, seasonName(site, year))
			}
		}
	}
	s.noteYears("with weather but no event", idle)
}

// noteIdleSites notes the pooled sites that have events, but no year from which to learn a heat sum.
func (s *Study) noteIdleSites(events []event) {
	var patchy []string
	for _, site := range slices.Compact(names.Of(events, func(e event) string { return e.site })) {
		if !slices.Contains(s.sites, site) {
			s.idleSites = append(s.idleSites, site)
		} else if site != "" && len(s.UsableSeasons(site)) == 0 {
			patchy = append(patchy, site)
		}
	}
	if patchy != nil {
		const note = "Thermal time leaves out %s, where no year has weather on most of the 60 days before its event."
		s.Notes = append(s.Notes, fmt.Sprintf(note, list(patchy)))
	}
}
