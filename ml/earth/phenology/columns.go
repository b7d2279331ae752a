package phenology

import (
	"fmt"
	"math"
	"slices"
	"time"

	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// source is a table with the means to guess its columns.
type source struct {
	*table.Table
	guess quantity.Series
}

func newSource(t *table.Table, roles []quantity.Quantity) source {
	return source{Table: t, guess: table.Series(t, roles)}
}

// column returns the column at an index, or nil for -1.
func (s source) column(j int) *table.Column {
	if j < 0 {
		return nil
	}
	return s.Columns[j]
}

func (s source) has(role quantity.Role) bool { return s.guess.WithRole(role) >= 0 }

// named returns the column that the option of the given key names.
func (s source) named(key, name string) (*table.Column, error) {
	j, err := names.Find("column", name, s.Names())
	if err != nil {
		return nil, keyErrorf(key, "%s: %s: %w", s.Name, key, err)
	}
	return s.Columns[j], nil
}

// sites returns the site of each row, which is "" throughout if no column is named.
func (s source) sites(column string) (func(row int) string, error) {
	if column == "" {
		return func(int) string { return "" }, nil
	}
	c, err := s.named("site", column)
	if err != nil {
		return nil, err
	}
	return c.Text, nil
}

// dating is the columns that date the rows: a date; a year, month and day; or a year and a day within it.
type dating struct{ date, year, month, day *table.Column }

func (s source) dating(d quantity.Dating) dating {
	return dating{date: s.column(d.Date), year: s.column(d.Year), month: s.column(d.Month), day: s.column(d.Day)}
}

// read returns each row's date in days since 1970, or NaN where a cell is empty.
func (d dating) read() ([]float64, error) {
	if d.date != nil {
		days, err := d.date.Numbers()
		if err == nil && quantity.HoldsJulianDays(days) {
			return fromJulian(days), nil
		}
		if err == nil && d.date.Type != table.Date {
			err = fmt.Errorf("%s holds numbers", d.date.Name)
		}
		if err != nil {
			return nil, fmt.Errorf("the dates cannot be read: %w; write them as 2024-03-31", err)
		}
		return days, nil
	}
	years, err := d.year.Numbers()
	if err != nil {
		return nil, fmt.Errorf("the years cannot be read: %w", err)
	}
	days := make([]float64, len(years))
	for row, year := range years {
		text := d.day.Text(row)
		if math.IsNaN(year) || text == "" && d.day.Flaw == "" || d.month != nil && d.month.Text(row) == "" {
			days[row] = math.NaN()
			continue
		}
		date, ok := d.compose(row, year)
		if !ok && text != "" {
			if d.month != nil {
				text = d.month.Text(row) + "-" + text
			}
			return nil, fmt.Errorf("the dates cannot be read: %s has %q for %g, which is no day of that year; correct it or leave it empty", d.day.Name, text, year)
		}
		if days[row] = float64(date); !ok {
			days[row] = math.NaN()
		}
	}
	if d.day.Type == table.Number {
		if _, err := d.day.Numbers(); err != nil {
			return nil, fmt.Errorf("the dates cannot be read: %w; correct it or leave it empty", err)
		}
	}
	return days, nil
}

// fromJulian converts Julian days, which start at noon, to days since 1970.
func fromJulian(julian []float64) []float64 {
	days := make([]float64, len(julian))
	for i, v := range julian {
		days[i] = math.Floor(v+0.5) - quantity.JulianEpoch
	}
	return days
}

// compose puts together the date of a row from its parts.
func (d dating) compose(row int, year float64) (day, bool) {
	if year < 1 || year > 9999 {
		return 0, false
	}
	text := d.day.Text(row)
	if d.month != nil {
		text = d.month.Text(row) + "-" + text
	} else if d.day.Type == table.Number { // a day of the year may count on into the next, or back into the last
		n := math.Floor(d.day.Values[row])
		return dayOn(int(year), time.January, 1) + day(n) - 1, n > -yearDays && n < 2*yearDays
	}
	for _, layout := range []string{"1-2", "Jan-2", "January-2", "Jan 2", "January 2", "2 Jan", "2 January", "2-Jan"} {
		if t, err := time.Parse("2006 "+layout, fmt.Sprintf("%04.0f %s", year, text)); err == nil {
			return dayOf(t), true
		}
	}
	return 0, false
}

// spacing returns the share of steps between distinct dates that are from lo to hi days long.
func spacing(dates []float64, lo, hi float64) float64 {
	var days []float64
	for _, d := range dates {
		if !math.IsNaN(d) {
			days = append(days, math.Floor(d))
		}
	}
	slices.Sort(days)
	days = slices.Compact(days)
	within := 0
	for i := 1; i < len(days); i++ {
		if step := days[i] - days[i-1]; step >= lo && step <= hi {
			within++
		}
	}
	return float64(within) / float64(max(len(days)-1, 1))
}
