package phenology

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"ecotone/ml"
	"ecotone/ml/mltest"
	"ecotone/ml/table"
)

// orchard generates 30 years at two sites, whose events come at 300 and at 450 degree-days above 2 °C from 31 January.
// edit changes the temperatures that are written, and not the events.
func orchard(t testing.TB, edit func(d day, v float64) float64) (weather, events *table.Table) {
	random := rand.New(rand.NewPCG(1, 0))
	days, dates := []string{"Site,Date,Tmean"}, []string{"Site,Date"}
	for i, site := range []string{"Hill", "Vale"} {
		for year := 1991; year <= 2020; year++ {
			need, spell := 300+150*float64(i), 0.0
			for n := range 170 {
				spell = 0.7*spell + 2*random.NormFloat64()
				d, v := dayOn(year, time.January, 1+n), math.Round(float64(n)/8+spell)
				days = append(days, fmt.Sprint(site, ",", d, ",", edit(d, v)))
				if n >= 30 && need > 0 {
					if need -= max(v-2, 0); need <= 0 {
						dates = append(dates, fmt.Sprint(site, ",", d))
					}
				}
			}
		}
	}
	return parse(t, "weather.csv", days...), parse(t, "events.csv", dates...)
}

func asItIs(_ day, v float64) float64 { return v }

func orchardStudy(t testing.TB, edit func(d day, v float64) float64) (*Study, *table.Table) {
	weather, events := orchard(t, edit)
	return mltest.Must(build(t, weather, events, Options{Site: "Site", From: "02-01"})), weather
}

func forecasts(t testing.TB, s *Study, v ml.Values, x ml.Matrix) []float64 {
	return mltest.Must(ml.Estimate(t.Context(), fitted(t, s.Seasonal(), v), x))
}

func TestEachSiteGetsItsOwnHeatSum(t *testing.T) {
	s, _ := orchardStudy(t, asItIs)
	model := ml.Model{Kind: ThermalTime, Values: ml.Values{"rate": degreeDays, "refine": false}}
	for i, p := range mltest.Must(model.Fit(t.Context(), s.Seasonal(), 1)).(*thermal).Places {
		h := p.Sums[0]
		mltest.Near(t, 0.01, []float64{float64(h.Start), h.Shape, h.Need / (300 + 150*float64(i))}, 30, 2, 1)
	}
	mltest.Holds(t, csv(t, s), "Site,Year,Date,T01", "\nVale,1991,1991-02-01")
}

func TestLaterWeatherChangesNoForecast(t *testing.T) {
	issued := date("2005-03-10")
	s, weather := orchardStudy(t, asItIs)
	warmed, warmedWeather := orchardStudy(t, func(d day, v float64) float64 {
		if d > issued && d < date("2006-01-01") {
			return v + 9
		}
		return v
	})
	row := slices.IndexFunc(s.Rows, func(r Row) bool { return dayOf(r.Date) == issued })
	first := s.Seasons[s.Rows[row].Season].First
	before, after := heldOut(t, s, byYearMod5(s), ThermalTime, nil).Estimates, heldOut(t, warmed, byYearMod5(s), ThermalTime, nil).Estimates
	mltest.Near(t, 0, after[first:row+1], before[first:row+1]...)
	if after[row+5] > before[row+5]-2 {
		t.Error("the warmth does not count once it has come")
	}
	for _, w := range []*table.Table{weather, warmedWeather} {
		c := mltest.Must(current(t, s, w, "hill", "", issued.time()))
		mltest.Near(t, 0, c.Seasonal.Data, s.Seasonal().X.Slice(first, row+1).Data...)
		mltest.Near(t, 0, c.Window.Column(0), s.Table.Columns[3].Values[first:row+1]...)
	}
}

func TestTheClimateLeavesOutTheForecastYear(t *testing.T) {
	p := &place{Years: []int{2000, 2001, 2002, 2005}, Temperatures: [][]float64{{1, 1}, {50, 50}, {3, math.NaN()}, {8, 8}}, Sums: []heatSum{{}}}
	p.prepare(laws[degreeDays])
	mltest.Near(t, 0, p.climate(2001, 2).rates[0], 2, 1)
	mltest.Near(t, 0, p.climate(2001, 30).temperatures, 4, 4.5)
}

func TestStillToCome(t *testing.T) {
	// The median of a half-normal is 0.6745 deviations.
	mltest.Near(t, 1e-3, []float64{stillToCome(0.5, 2), stillToCome(30, 2), stillToCome(-90, 2)}, 0.5+2*0.6745, 30, 1)
}

func TestAnIntervalComesFromTheOtherYears(t *testing.T) {
	s, _ := orchardStudy(t, asItIs)
	days := make([]float64, len(s.Rows))
	for i, row := range s.Rows { // the events of Hill come from 14 days early to 15 days late
		days[i] = s.Targets[i].Value
		if season := s.Seasons[row.Season]; season.Site == "Hill" {
			days[i] -= float64(season.Year - 2005)
		}
	}
	// Of the 29 other errors, the 3rd and the 27th bound the interval.
	row := s.Seasons[0].End - 5
	h := Hindcast{Study: s, Days: days}
	f := h.HeldOut(row)
	mltest.Near(t, 0, []float64{float64(dayOf(f.Earliest) - dayOf(f.Date)), float64(dayOf(f.Latest) - dayOf(f.Date))}, -11, 13)
	issued := date("2030-03-01")
	if f := h.Forecast(Estimate{Site: "Vale", Year: 2030, On: issued.time(), Days: 20}); dayOf(f.Earliest) != issued+20 || dayOf(f.Latest) != issued+20 {
		t.Errorf("with no errors, got %v", f)
	}
	if f := h.Forecast(Estimate{Year: 2030, On: issued.time(), Days: 1}); dayOf(f.Earliest) != issued+1 || !f.Latest.After(f.Date) {
		t.Errorf("on the eve, got %v", f)
	}

	// From the past alone, 1994 has too few errors to go by, and 2006 has those of the 15 years from 1991.
	h.PastOnly = true
	if f := h.HeldOut(s.Seasons[3].First); f.HasInterval() {
		t.Errorf("in the fourth year, got %v", f)
	}
	f = h.HeldOut(s.Seasons[15].First) // its bounds are at -13.4 and -0.6 days
	mltest.Near(t, 0, []float64{float64(dayOf(f.Earliest) - dayOf(f.Date)), float64(dayOf(f.Latest) - dayOf(f.Date))}, -13, 0)
}
