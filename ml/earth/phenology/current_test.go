package phenology

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"ecotone/ml"
	"ecotone/ml/mltest"
	"ecotone/ml/table"
)

// steady is weather of one temperature.
func steady(t testing.TB, first, last string, v float64) *table.Table {
	return parse(t, "now.csv", daily("Date,TAVG", first, last, func(d day) string { return fmt.Sprint(d, ",", v) })...)
}

func TestCurrent(t *testing.T) {
	s, pooled := orchardStudy(t, asItIs)
	mild := mltest.Must(current(t, s, steady(t, "2023-10-01", "2024-03-15", 9), "Vale", "", time.Time{}))
	cold := mltest.Must(current(t, s, steady(t, "2024-01-01", "2024-03-15", 36), "Vale", "fahrenheit", date("2024-03-17").time()))
	if missing, _ := cold.Missing(45, 0); mild.Year != 2024 || len(mild.Dates) != 44 || missing != 2 || ml.Finite(cold.Window.Row(44)) {
		t.Errorf("got %d days of %d, and %d missing", len(mild.Dates), mild.Year, missing)
	}
	if early, late := forecasts(t, s, nil, mild.Seasonal)[43], forecasts(t, s, nil, cold.Seasonal)[43]; early > late-7 {
		t.Errorf("a mild spring has %.1f days to go, and a cold one %.1f", early, late)
	}
	refused := func(weather *table.Table, site, on string, want ...string) {
		t.Helper()
		mltest.Refused(t, mltest.Err(current(t, s, weather, site, "", date(on).time())), want...)
	}
	refused(pooled, "", "2020-03-01", "choose the site", "Hill, Vale")
	refused(pooled, "Dale", "2020-03-01", "Dale", "Vale")
	refused(pooled, "Vale", "1980-03-01", "no weather on or before")
	refused(pooled, "Vale", "2024-03-01", "no weather for the season of 2024")
	refused(steady(t, "2024-01-01", "2024-03-15", 36), "Vale", "2024-03-15", "another unit", `"fahrenheit"`)
}

func TestEveryLastDayHasASeason(t *testing.T) {
	s := washington()
	for last, want := range map[string]string{
		"2023-01-31": "[2022 2023] 2023-01-31", "2022-12-31": "[2022 2023] 2022-12-31", "2022-10-02": "[2022 2023] 2022-10-02",
		"2022-08-01": "[2022] 2022-06-01", "2022-01-01": "[2022] 2022-01-01", "2024-02-29": "[2022 2023 2024] 2024-02-29",
	} {
		loaded := mltest.Must(s.Load(t.Context(), steady(t, "2022-01-01", last, 8), nil, "celsius", time.Time{}))
		years := loaded.Years("")
		c := mltest.Must(loaded.Season("", slices.Max(years)))
		if got := fmt.Sprint(years, dayOf(c.Dates[len(c.Dates)-1])); got != want || !ml.Finite(c.Seasonal.Data) {
			t.Errorf("to %s: got %s, want %s", last, got, want)
		}
	}
}

func TestAColdSeasonInFahrenheitIsQuestioned(t *testing.T) {
	s, _ := orchardStudy(t, func(_ day, v float64) float64 { return v - 32 })
	season := func(v float64, unit string) (*Current, error) {
		return current(t, s, steady(t, "2024-01-01", "2024-03-01", v), "Hill", unit, time.Time{})
	}
	// −28 °C is usual there, and is −18.4 °F.
	mltest.Refused(t, mltest.Err(season(-18.4, "")), "far better in °F")
	mltest.Holds(t, fmt.Sprint(mltest.Must(season(-18.4, "celsius")).Notes), "Check its unit")
	for v, unit := range map[float64]string{-18.4: "fahrenheit", -25: ""} {
		if c := mltest.Must(season(v, unit)); c.Notes != nil {
			t.Errorf("%g %s: got %q", v, unit, c.Notes)
		}
	}
}

func TestFillValuesAreMissingInAnyUnit(t *testing.T) {
	s := washington()
	for unit, fills := range map[string][]string{
		"": {"-99", "99.9", "-88", "-9999", "255"}, "fahrenheit": {"-99", "-99.9", "-77", "999"},
		"kelvin": {"0", "-99"}, "tenths": {"-999", "9999"},
	} {
		scale := mltest.Must(scaleOf(strings.Fields(unit + " celsius")[0]))
		season := func(fill string, days int) []float64 {
			lines := daily("Date,Tmean", "2023-01-01", "2023-03-15", func(d day) string {
				if d > date("2023-03-10")-day(days) && d <= date("2023-03-10") {
					return fmt.Sprint(d, ",", fill)
				}
				return fmt.Sprintf("%s,%.2f", d, scale.fromCelsius(float64(d%10)))
			})
			return mltest.Must(current(t, s, parse(t, "now.csv", lines...), "", unit, time.Time{})).Seasonal.Data
		}
		for _, fill := range fills {
			for _, days := range []int{1, 3, 10} {
				if !slices.Equal(season(fill, days), season("", days)) {
					t.Errorf("%d days of %s in %q are not missing", days, fill, unit)
				}
			}
		}
	}
	for unit, readings := range map[string][]float64{"tenths": {-99, 99, 10, 20}, "fahrenheit": {99, 85, 90}} {
		if n := blankOutliers(readings, mltest.Must(scaleOf(unit))); n > 0 {
			t.Errorf("in %s, %d true readings are taken for fills", unit, n)
		}
	}
}

func TestNoSiteBorrowsAnothersModel(t *testing.T) {
	weather, events := orchard(t, asItIs)
	for row := range weather.Rows { // Vale has 12 days in every 30
		if weather.Columns[0].Text(row) == "Vale" && row%170%30 >= 12 {
			weather.Columns[2].Values[row] = math.NaN()
		}
	}
	s := mltest.Must(build(t, weather, events, Options{Site: "Site", From: "02-01"}))
	mltest.Holds(t, strings.Join(s.Notes, " "), "Thermal time leaves out Vale")
	for row, days := range heldOut(t, s, byYearMod5(s), ThermalTime, nil).Estimates {
		if site := s.Seasons[s.Rows[row].Season].Site; math.IsNaN(days) != (site == "Vale") {
			t.Fatalf("%s has the forecast %g", site, days)
		}
	}
	none := mltest.Must(build(t, weather, events, Options{Site: "Site", From: "02-01", Days: 20}))
	mltest.Refused(t, mltest.Err(current(t, none, weather, "Vale", "", time.Time{})), "Vale has no usable year")
	mltest.Refused(t, mltest.Err(current(t, none, steady(t, "2024-01-01", "2024-03-01", 4), "", "", time.Time{})), "choose the site")
}

// withAMonthCut returns each year's held-out forecast on 15 March, without the weather of the four weeks up to it.
func withAMonthCut(t *testing.T, s *Study) (whole, cut []Verified) {
	folds, d := byYearMod5(s), s.Seasonal()
	h := Hindcast{Study: s, Days: heldOut(t, s, folds, ThermalTime, nil).Estimates}
	for fold := range folds.Count {
		train, held := folds.Split(fold)
		model := fitted(t, d.Take(train), nil)
		for _, row := range held {
			r, season := s.Rows[row], s.Seasons[s.Rows[row].Season]
			if dayOf(r.Date).yearly() != "03-15" {
				continue
			}
			x := d.X.Take([]int{row})
			copy(x.Data[headColumns+r.Day-27:], slices.Repeat([]float64{unknown}, 28))
			e := Estimate{Year: season.Year, On: r.Date, Days: mltest.Must(ml.Estimate(t.Context(), model, x))[0]}
			e.Doubt = stat.StdDev(mltest.Must(ml.Estimate(t.Context(), model, s.Refilled("", x.Data))), nil)
			whole, cut = append(whole, Verified{h.HeldOut(row), season}), append(cut, Verified{h.Forecast(e), season})
		}
	}
	return whole, cut
}

func TestMissingDaysWidenTheInterval(t *testing.T) {
	whole, cut := withAMonthCut(t, washington())
	width := func(f Verified) float64 { return float64(dayOf(f.Latest) - dayOf(f.Earliest)) }
	if before, after := meanOf(whole, width), meanOf(cut, width); after < 1.25*before {
		t.Errorf("the interval goes from %.1f days to %.1f", before, after)
	}
	mltest.Near(t, 0.06, []float64{SkillOf(cut).Coverage}, 0.86) // at least the 80% that it claims
}
