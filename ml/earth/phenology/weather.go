package phenology

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// IsWeather reports whether t looks like a daily weather series.
func IsWeather(t *table.Table, roles []quantity.Quantity) bool {
	s := newSource(t, roles)
	when, err := s.weatherDating()
	if err != nil || !s.thermometers().giveMean() || s.has(quantity.Salinity) || s.has(quantity.Depth) {
		return false
	}
	dates, err := when.read()
	return err == nil && t.Rows >= 28 && spacing(dates, 1, 1) >= 0.8
}

// Variables lists what Options.Columns can name, MeanTemperature first if the table gives it.
func Variables(t *table.Table, roles []quantity.Quantity) []string {
	s := newSource(t, roles)
	var variables []string
	temperatures, parts := s.thermometers(), s.guess.DateParts()
	if temperatures.giveMean() {
		variables = append(variables, MeanTemperature)
	}
	when, _ := s.guess.DailyDating() // with no dates, no column is taken up by them
	places := []quantity.Role{quantity.Latitude, quantity.Longitude, quantity.Station, quantity.Identifier}
	for j, c := range t.Columns {
		dates := when.Uses(j) || parts.Uses(j)
		if c.Type == table.Number && c != temperatures.mean && !dates && !slices.Contains(places, s.guess.Role(j)) {
			variables = append(variables, c.Name)
		}
	}
	return variables
}

func (s source) weatherDating() (dating, error) {
	when, ok := s.guess.DailyDating()
	if !ok {
		return dating{}, errors.New("the weather has no dates: it needs a date column, or columns Year, Month and Day")
	}
	return s.dating(when), nil
}

// weather is daily values by site. A day holds the mean temperature, and then each channel of a window.
type weather struct {
	sites    map[string]series
	channels []string
	unit     string // of the mean temperature in the file
	notes    []string
}

// series is the weather of one site.
type series map[day][]float64

// value returns one of a day's values, or NaN.
func (s series) value(d day, i int) float64 {
	if values, ok := s[d]; ok {
		return values[i]
	}
	return math.NaN()
}

// temperatures returns the means of n days from start.
func (s series) temperatures(start day, n int) []float64 {
	means := make([]float64, n)
	for i := range means {
		means[i] = s.value(start+day(i), 0)
	}
	return means
}

// span returns the first and last days that have any value.
func (s series) span() (first, last day) {
	days := slices.Collect(maps.Keys(s))
	return slices.Min(days), slices.Max(days)
}

// weatherReader reads a weather table as far as a given day. No later row has any effect.
type weatherReader struct {
	source
	Options
	through      day
	fallbackUnit string // where neither the options nor the heading give one

	rows []int // those with a date that is not too late
	weather
}

func (r *weatherReader) notef(format string, args ...any) {
	r.notes = append(r.notes, fmt.Sprintf(format, args...))
}

func (r *weatherReader) read(ctx context.Context) (weather, error) {
	siteOf, err := r.source.sites(r.Site)
	if err != nil {
		return weather{}, err
	}
	if err = r.fill(ctx, siteOf); err != nil {
		err = fmt.Errorf("%s: %w", r.Name, err)
	}
	return r.weather, err
}

func (r *weatherReader) fill(ctx context.Context, siteOf func(int) string) error {
	when, err := r.weatherDating()
	if err != nil {
		return err
	}
	dates, err := when.read()
	if err != nil {
		return err
	}
	undated := 0
	for row, date := range dates {
		if math.IsNaN(date) || r.Site != "" && siteOf(row) == "" {
			undated++
		} else if math.Floor(date) <= float64(r.through) {
			r.rows = append(r.rows, row)
		}
	}
	if undated > 0 {
		r.notef("Left out %s of weather with no date or no site.", count(undated, "row"))
	}
	columns, err := r.variables()
	if err != nil {
		return err
	}
	return r.gather(ctx, dates, siteOf, columns)
}

// gather sorts the rows into sites and days. Rows of the same day are averaged.
func (r *weatherReader) gather(ctx context.Context, dates []float64, siteOf func(int) string, columns [][]float64) error {
	type key struct {
		site string
		day  day
	}
	rowsOf := make(map[key][]int, len(r.rows))
	station, repeated := r.column(r.guess.WithRole(quantity.Station)), 0
	for i, row := range r.rows {
		if i%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		k := key{siteOf(row), day(math.Floor(dates[row]))}
		if rowsOf[k] = append(rowsOf[k], i); len(rowsOf[k]) == 2 {
			repeated++
		}
		if first := r.rows[rowsOf[k][0]]; r.Site == "" && station != nil && station.Text(first) != station.Text(row) {
			return keyErrorf("site", "%s has weather from both %s and %s: keep one, or set site = %q to pool them", k.day, station.Text(first), station.Text(row), station.Name)
		}
	}
	if repeated > 0 {
		r.notef("Averaged the rows of %s. If they come from several sites, set site.", count(repeated, "repeated date"))
	}
	r.weather.sites = map[string]series{}
	for k, rows := range rowsOf {
		values, known := make([]float64, len(columns)), false
		for j, column := range columns {
			values[j] = meanOf(rows, func(i int) float64 { return column[i] })
			known = known || !math.IsNaN(values[j])
		}
		if !known {
			continue
		}
		if r.weather.sites[k.site] == nil {
			r.weather.sites[k.site] = series{}
		}
		r.weather.sites[k.site][k.day] = values
	}
	return ctx.Err()
}

// meanOf returns the mean of the items' values that are not NaN, or NaN if there are none. Equal values give exactly that value.
func meanOf[T any](items []T, value func(T) float64) float64 {
	mean, n := 0.0, 0.0
	for _, item := range items {
		if v := value(item); !math.IsNaN(v) {
			n++
			mean += (v - mean) / n
		}
	}
	if n == 0 {
		return math.NaN()
	}
	return mean
}
