package phenology

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"ecotone/ml"
)

// The columns of a seasonal row. The temperatures of the season follow them, from day 0, and then those of its autumn.
const (
	siteColumn = iota
	yearColumn
	dayColumn
	headColumns
)

// autumnDays is how many days before day 0 of a season are kept, for their chill.
const autumnDays = 92

// unknown stands for a temperature that is missing or still to come, since rows must be finite.
const unknown = -999

// SeasonInput is the Input of the kinds of model that take [Study.Seasonal] in place of the features.
const SeasonInput = "a whole season's weather"

// Seasonal returns the study's rows for a kind of model that takes SeasonInput. A row holds its
// site, year and day, and the season's mean temperatures up to and including that day only.
func (s *Study) Seasonal() ml.Dataset {
	d := ml.Dataset{
		X: s.seasonalRows(0, len(s.Rows)), Y: make([]int32, len(s.Rows)),
		Schema: ml.Numbers("Site", "Year", "Day"), Classes: s.Options.Horizon + 1, Targets: s.Targets,
	}
	for i := range s.calendar.length {
		d.Schema = append(d.Schema, ml.Variable{Name: fmt.Sprintf("Day%03d", i)})
	}
	for i := range autumnDays {
		d.Schema = append(d.Schema, ml.Variable{Name: fmt.Sprintf("Autumn%02d", i)})
	}
	for i := range s.Rows {
		d.Y[i] = s.class(i)
	}
	return d
}

// SeasonalOf returns the part of [Study.Seasonal] that is of one season.
func (s *Study) SeasonalOf(season Season) ml.Matrix { return s.seasonalRows(season.First, season.End) }

func (s *Study) seasonalRows(first, end int) ml.Matrix {
	x := s.newSeasonalRows(end - first)
	for i, row := range s.Rows[first:end] {
		season := s.Seasons[row.Season]
		s.momentIn(season, row.Day).layOut(x.Row(i))
	}
	return x
}

func (s *Study) newSeasonalRows(n int) ml.Matrix {
	return ml.NewMatrix(n, headColumns+s.calendar.length+autumnDays)
}

// moment is what is known of a season at the end of one of its days. See known for its temperatures.
type moment struct {
	site, year, day int
	autumn          []float64
	soFar           []float64 // from day 0
}

func (s *Study) momentIn(season Season, day int) moment {
	return moment{s.siteIndex(season.Site), season.Year, day, season.Autumn, season.Temperatures[:day+1]}
}

// layOut writes the moment as a seasonal row.
func (m moment) layOut(dst []float64) {
	dst[siteColumn], dst[yearColumn], dst[dayColumn] = float64(m.site), float64(m.year), float64(m.day)
	write := func(dst, temperatures []float64) {
		for i := range dst {
			dst[i] = unknown
			if i < len(temperatures) && known(temperatures[i]) {
				dst[i] = temperatures[i]
			}
		}
	}
	season, autumn := splitAutumn(dst[headColumns:])
	write(season, m.soFar)
	write(autumn, m.autumn)
}

// momentOf reads a seasonal row back, and shares its temperatures.
func momentOf(row []float64) moment {
	whole := func(v float64, limit int) int { return int(min(max(v, 0), float64(limit))) }
	season, autumn := splitAutumn(row[headColumns:])
	day := whole(row[dayColumn], len(season)-1)
	site, year := whole(row[siteColumn], math.MaxInt32), whole(row[yearColumn], math.MaxInt16)
	return moment{site, year, day, autumn, season[:day+1]}
}

// splitAutumn divides the temperatures of a seasonal row or of a target's hindsight.
func splitAutumn(temperatures []float64) (season, autumn []float64) {
	at := len(temperatures) - autumnDays
	return temperatures[:at], temperatures[at:]
}

// known reports whether a temperature is neither NaN nor unknown.
func known(t float64) bool { return t >= coldest && t <= hottest }

// lesson is a season to learn from.
type lesson struct {
	year         int
	event        int // day of the season
	temperatures []float64
	autumn       []float64
}

// patchy reports whether more than a third of the last 60 days before the event lack a temperature.
func (l lesson) patchy() bool {
	last := l.temperatures[max(l.event-60, 0):l.event]
	return 3*countMissing(last) > len(last)
}

func countMissing(temperatures []float64) (missing int) {
	for _, t := range temperatures {
		if !known(t) {
			missing++
		}
	}
	return missing
}

// lesson returns the season as a model learns it.
func (s Season) lesson() lesson {
	return lesson{s.Year, int(dayOf(s.Event) - dayOf(s.Start)), s.Temperatures, s.Autumn}
}

var errNotSeasonal = errors.New("the rows are not the seasons of an event study")

// lessons returns the sites of a seasonal data set in order, and the seasons of each by year.
func lessons(d ml.Dataset) (sites []int, seasons [][]lesson, err error) {
	if d.X.Cols <= headColumns+autumnDays || len(d.Targets) != d.X.Rows || d.Schema[dayColumn].Name != "Day" {
		return nil, nil, errNotSeasonal
	}
	bySite, seen := map[int][]lesson{}, map[[2]int]bool{}
	for i, target := range d.Targets {
		m := momentOf(d.X.Row(i))
		days := int(target.Value)
		if len(target.Hindsight) != d.X.Cols-headColumns || days < 1 || m.day+days >= len(target.Hindsight)-autumnDays {
			return nil, nil, errNotSeasonal
		}
		if key := [2]int{m.site, m.year}; !seen[key] {
			seen[key] = true
			season, autumn := splitAutumn(target.Hindsight)
			bySite[m.site] = append(bySite[m.site], lesson{m.year, m.day + days, season, autumn})
		}
	}
	sites = slices.Sorted(maps.Keys(bySite))
	for _, site := range sites {
		slices.SortFunc(bySite[site], func(a, b lesson) int { return cmp.Compare(a.year, b.year) })
		seasons = append(seasons, bySite[site])
	}
	return sites, seasons, nil
}

// spreadAll sets the class probabilities of a forecaster whose errors are about spread days.
// Where it has no forecast, the event is not said to be near.
func spreadAll(dst, x ml.Matrix, f ml.Estimator, spread float64) {
	days := make([]float64, x.Rows)
	f.Estimate(days, x)
	for i, d := range days {
		if math.IsNaN(d) {
			dst.Row(i)[0] = 1
		} else {
			ml.SpreadEstimate(dst.Row(i), d, spread)
		}
	}
}
