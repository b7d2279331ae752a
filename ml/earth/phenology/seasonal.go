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

// The columns of a seasonal row. The temperatures of the season follow them, from day 0.
const (
	siteColumn = iota
	yearColumn
	dayColumn
	headColumns
)

// unknown stands for a temperature that is missing or still to come, since rows must be finite.
const unknown = -999

// SeasonInput is the Input of the kinds of model that take [Study.Seasonal] in place of the features.
const SeasonInput = "a whole season's weather"

// Seasonal returns the study's rows for a kind of model that takes SeasonInput. A row holds its
// site, year and day, and the season's mean temperatures up to and including that day only.
func (s *Study) Seasonal() ml.Dataset {
	d := ml.Dataset{
		X: ml.NewMatrix(len(s.Rows), headColumns+s.calendar.length), Y: make([]int32, len(s.Rows)),
		Schema: ml.Numbers("Site", "Year", "Day"), Classes: s.Options.Horizon + 1, Targets: s.Targets,
	}
	for i := range s.calendar.length {
		d.Schema = append(d.Schema, ml.Variable{Name: fmt.Sprintf("Day%03d", i)})
	}
	for i, row := range s.Rows {
		season := s.Seasons[row.Season]
		layOut(d.X.Row(i), s.siteIndex(season.Site), season.Year, season.Temperatures[:row.Day+1])
		d.Y[i] = s.class(i)
	}
	return d
}

// layOut fills in the seasonal row of the last day of soFar.
func layOut(dst []float64, site, year int, soFar []float64) {
	dst[siteColumn], dst[yearColumn], dst[dayColumn] = float64(site), float64(year), float64(len(soFar)-1)
	for i := range dst[headColumns:] {
		dst[headColumns+i] = unknown
		if i < len(soFar) && !math.IsNaN(soFar[i]) {
			dst[headColumns+i] = soFar[i]
		}
	}
}

// moment is a seasonal row, read back.
type moment struct {
	site, year, day int
	soFar           []float64 // through day; see known
}

func momentOf(row []float64) moment {
	whole := func(v float64, limit int) int { return int(min(max(v, 0), float64(limit))) }
	day := whole(row[dayColumn], len(row)-headColumns-1)
	return moment{whole(row[siteColumn], math.MaxInt32), whole(row[yearColumn], math.MaxInt16), day, row[headColumns:][:day+1]}
}

// known reports whether a temperature is neither NaN nor unknown.
func known(t float64) bool { return t >= coldest && t <= hottest }

// lesson is a season to learn from.
type lesson struct {
	year         int
	event        int // day of the season
	temperatures []float64
}

var errNotSeasonal = errors.New("the rows are not the seasons of an event study")

// lessons returns the sites of a seasonal data set in order, and the seasons of each by year.
func lessons(d ml.Dataset) (sites []int, seasons [][]lesson, err error) {
	if d.X.Cols <= headColumns || len(d.Targets) != d.X.Rows || d.Schema[dayColumn].Name != "Day" {
		return nil, nil, errNotSeasonal
	}
	bySite, seen := map[int][]lesson{}, map[[2]int]bool{}
	for i, target := range d.Targets {
		m := momentOf(d.X.Row(i))
		days, season := int(target.Value), target.Hindsight
		if len(season) != d.X.Cols-headColumns || days < 1 || m.day+days >= len(season) {
			return nil, nil, errNotSeasonal
		}
		if key := [2]int{m.site, m.year}; !seen[key] {
			seen[key], bySite[m.site] = true, append(bySite[m.site], lesson{m.year, m.day + days, season})
		}
	}
	sites = slices.Sorted(maps.Keys(bySite))
	for _, site := range sites {
		seasons = append(seasons, slices.SortedFunc(slices.Values(bySite[site]), func(a, b lesson) int { return cmp.Compare(a.year, b.year) }))
	}
	return sites, seasons, nil
}

// placeOf returns the position of a site among those that a model learnt. The first stands in for one that it never saw.
func placeOf(sites []int, site int) int { return max(slices.Index(sites, site), 0) }

// spreadAll sets the class probabilities of a forecaster whose errors are about spread days.
func spreadAll(dst, x ml.Matrix, f ml.Estimator, spread float64) {
	days := make([]float64, x.Rows)
	f.Estimate(days, x)
	for i, d := range days {
		ml.SpreadEstimate(dst.Row(i), d, spread)
	}
}
