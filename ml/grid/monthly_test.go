package grid_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"ecotone/ml/grid"
	"ecotone/ml/mltest"
	"ecotone/ml/table"
)

// series returns a grid of two cells with one variable. The first cell holds a function of the date; the second is empty.
func series(name, unit string, dates []time.Time, value func(time.Time) float64) *grid.Memory {
	m := &grid.Memory{Values: make([][]float32, 1)}
	h := &m.Head
	h.Name = name + ".nc"
	h.X = grid.Axis{Name: "lon", Values: []float64{0, 1}, Edges: []float64{-0.5, 0.5, 1.5}}
	h.Y = grid.Axis{Name: "lat", Values: []float64{0}, Edges: []float64{0, 0}}
	h.Variables = []grid.Variable{{Name: name, Unit: unit, Layered: true}}
	for _, date := range dates {
		h.Time.Values = append(h.Time.Values, table.Days(date))
		m.Values[0] = append(m.Values[0], float32(value(date)), float32(math.NaN()))
	}
	return m
}

// every returns n dates from the first, some months and hours apart.
func every(first string, n, months, hours int) (dates []time.Time) {
	start := mltest.Must(time.Parse(time.DateOnly, first))
	for i := range n {
		dates = append(dates, start.AddDate(0, i*months, 0).Add(time.Duration(i*hours)*time.Hour))
	}
	return dates
}

func constant(v float64) func(time.Time) float64 { return func(time.Time) float64 { return v } }

// firstQuarter spells the first three months of a variable in the first cell.
func firstQuarter(t *testing.T, g grid.Grid, period, stem string) string {
	t.Helper()
	months, err := grid.Monthly(g, period)
	mltest.OK(t, err)
	h := months.Header()
	var got []string
	for month := 1; month <= 3; month++ {
		values := make([]float64, 2)
		variable := slices.Index(h.Names(), fmt.Sprintf("%s%02d", stem, month))
		if variable < 0 {
			t.Fatalf("got the variables %v", h.Names())
		}
		mltest.OK(t, months.Read(t.Context(), variable, h.Layer(0, 0, 1), values))
		if !math.IsNaN(values[1]) {
			t.Errorf("an empty cell has %v", values[1])
		}
		got = append(got, fmt.Sprintf("%.4g", values[0]))
	}
	return strings.Join(got, " ")
}

func TestMonthsGoByDate(t *testing.T) {
	// From December 1999 to November 2002, it is as many degrees as the month's number, and 10 more each year.
	g := series("tas", "K", every("1999-12-16", 36, 1, 0), func(d time.Time) float64 {
		return 273.15 + float64(int(d.Month())+10*(d.Year()-2000))
	})
	for period, want := range map[string]string{"": "11 12 13", "2000-2001": "6 7 8", "2001": "11 12 13"} {
		if got := firstQuarter(t, g, period, "T"); got != want {
			t.Errorf("%q: got %s, want %s", period, got, want)
		}
	}
	notes := mltest.Must(grid.Monthly(g, "1991-2020")).Header().Notes
	mltest.Holds(t, strings.Join(notes, " "), "over 1999–2002, which is all that the grid has of 1991–2020")
}

func TestPrecipitationBecomesMonthlyTotals(t *testing.T) {
	monthly, daily := every("2001-01-15", 12, 1, 0), every("2001-01-01", 365, 0, 24)
	for _, c := range []struct {
		name, unit string
		dates      []time.Time
		value      float64
		want       string
	}{
		{"pr", "kg m-2 s-1", monthly, 2.0 / 86400, "62 56 62"},
		{"pr", "kg m**-2 s**-1", daily, 2.0 / 86400, "62 56 62"},
		{"precip", "mm/day", every("2003-01-15", 24, 1, 0), 2, "62 57 62"}, // 2004 is a leap year
		{"rain", "mm", daily, 2, "62 56 62"},
		{"pr", "kg m-2", every("2001-01-01", 4*365, 0, 6), 0.5, "62 56 62"},
		{"tp", "m", monthly, 0.002, "62 56 62"}, // ERA5's mean day
		{"tp", "m", every("2001-01-01", 4*365, 0, 6), 0.002 / 24, "62 56 62"},
		{"tp", "m", monthly, 0.06, "60 60 60"},
		{"pre", "mm/month", monthly, 60, "60 60 60"},
		{"pr", "mm/m", monthly, 60, "60 60 60"},
		{"ppt", "", monthly, 60, "60 60 60"},
	} {
		if got := firstQuarter(t, series(c.name, c.unit, c.dates, constant(c.value)), "", "P"); got != c.want {
			t.Errorf("%s in %s, %d steps: got %s, want %s", c.name, c.unit, len(c.dates), got, c.want)
		}
	}
	running := series("tp", "m", every("2001-01-01", 24*365, 0, 1), func(d time.Time) float64 {
		return 0.002 / 24 * float64((d.Hour()+23)%24+1)
	})
	if got := firstQuarter(t, running, "", "P"); got != "62 56 62" {
		t.Errorf("from totals that run on from midnight, got %s", got)
	}
	model := series("pr", "mm/day", monthly, constant(2))
	model.Head.Calendar = grid.EvenMonths
	if got := firstQuarter(t, model, "", "P"); got != "60 60 60" {
		t.Errorf("in months of 30 days, got %s", got)
	}
}

func TestMissingMonthsAreNamed(t *testing.T) {
	year := every("2001-01-15", 12, 1, 0)
	for _, c := range []struct {
		unit, period string
		dates        []time.Time
		want         string
	}{
		{"K", "", year[:10], "lacks November, December; its dates are 2001-01-15 to 2001-10-15"},
		{"K", "", every("2001-01-01", 340, 0, 24), "lacks December"},
		{"K", "", every("2001-01-01", 24, 0, 1), "has no whole month"},
		{"K", "", every("2001-06-01", 30, 12, 0), "only one step in each year"},
		{"K", "1961-1990", year, "the period 1961–1990 is outside the grid's dates"},
		{"K", "last year", year, `write it as "1991-2020"`},
		{"W m-2", "", year, `the unit of tas is "W m-2"`},
	} {
		mltest.Refused(t, mltest.Err(grid.Monthly(series("tas", c.unit, c.dates, constant(280)), c.period)), c.want)
	}
}

func join(parts ...grid.Grid) (grid.Grid, error) { return grid.Join("folder", "", parts) }

func TestJoinedFilesShareTheirMonths(t *testing.T) {
	byYear := func(d time.Time) float64 { return float64(int(d.Month()) + 10*(d.Year()-2000)) }
	g, err := join(
		series("tmax", "degC", every("2002-01-16", 12, 1, 0), constant(30)),
		series("tmax", "degC", every("2001-01-16", 12, 1, 0), constant(10)),
		series("tmin", "degC", every("2001-01-16", 24, 1, 0), constant(4)),
		series("pr", "mm", every("2000-01-01", 36, 1, 0), byYear))
	mltest.OK(t, err)
	mltest.Holds(t, strings.Join(g.Header().Notes, " "), "2001-01-16 to 2002-12-16")
	got := firstQuarter(t, g, "", "T") + ", " + firstQuarter(t, g, "2002", "P") + ", " + firstQuarter(t, g, "2001", "tmax_")
	if got != "12 12 12, 21 22 23, 10 10 10" {
		t.Errorf("got %s", got)
	}
}

func TestFilesThatDoNotAlignAreNamed(t *testing.T) {
	year := every("2001-01-15", 12, 1, 0)
	tas, shifted := series("tas", "K", year, constant(1)), series("pr", "mm", year, constant(1))
	shifted.Head.X.Values = []float64{0.5, 1.5}
	for want, other := range map[string]grid.Grid{
		"tas.nc and pr.nc do not align: where one's lon is 0, the other's is 0.5": shifted,
		"both hold tas for 2001-01-15":                                            tas,
		`but in "degC"`:                                                           series("tas", "degC", year, constant(1)),
		"no date that all":                                                        series("pr", "mm", every("1990-01-15", 12, 1, 0), constant(1)),
		"every 31 days, and pr every 1":                                           series("pr", "mm", every("2001-01-01", 365, 0, 24), constant(1)),
	} {
		mltest.Refused(t, mltest.Err(join(tas, other)), want)
	}
}
