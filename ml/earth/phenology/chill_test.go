package phenology

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"ecotone/ml"
	"ecotone/ml/mltest"
)

// grove generates 45 years at a mild southern site. Its trees need 250 degree-days above 4 °C, from 20 July
// or from when they have had so many days below 8 °C since April, whichever is later.
func grove(t testing.TB, chillDays int, seed uint64) *Study {
	random := rand.New(rand.NewPCG(seed, 0))
	days, dates := []string{"Date,Tmean"}, []string{"Date"}
	for year := 1976; year <= 2020; year++ {
		chill, need, spell := chillDays, 250+15*random.NormFloat64(), 0.0
		for n := range 260 {
			spell = 0.8*spell + 1.8*random.NormFloat64()
			d, v := dayOn(year, time.April, 1+n), math.Round(14-8*math.Cos(2*math.Pi*float64(n-105)/365)+spell)
			days = append(days, fmt.Sprint(d, ",", v))
			if v < 8 {
				chill--
			}
			if n >= 110 && (chill <= 0 || n > 160) && need > 0 {
				if need -= max(v-4, 0); need <= 0 {
					dates = append(dates, d.String())
				}
			}
		}
	}
	return mltest.Must(build(t, parse(t, "w.csv", days...), parse(t, "e.csv", dates...), Options{}))
}

func TestChillIsUsedWhereItHelpsHeldOutYears(t *testing.T) {
	for seed := range uint64(3) {
		for chillDays, want := range map[int]bool{0: false, 45: true} {
			s := grove(t, chillDays, seed)
			if fit := s.HeatFit(fitted(t, s.Seasonal(), nil), ""); (fit.Chill != "") != want {
				t.Errorf("trees that need %d chill days get the rule %q", chillDays, fit.Chill)
			}
		}
	}
	s := grove(t, 45, 0)
	mae := func(v ml.Values) float64 {
		return skillOn(s, heldOut(t, s, byYearMod5(s), ThermalTime, v).Estimates, s.Options.ReportOn[2]).MAE
	}
	if with, without := mae(nil), mae(ml.Values{"chill": chillNever}); with > 0.9*without {
		t.Errorf("the error is %.2f days with chill, and %.2f without", with, without)
	}
}

func TestChillRules(t *testing.T) {
	c := course{chill: []float64{8, 9, 10, 11, 12, 13}}
	sum := heatSum{Start: 1, Need: 100}
	sum.Chill = &chillRule{Sequential: true, Usual: 10.5, Until: 5}
	waited := sum.in(c)
	sum.Chill = &chillRule{Usual: 14, Until: 3, Slope: 2}
	raised := sum.in(c)
	mltest.Near(t, 0, []float64{float64(waited.Start), waited.Need, float64(raised.Start), raised.Need}, 3, 100, 1, 106)
}

// The figures are from a separate implementation in Python, on the same data.
func TestWhatWasFittedInWashington(t *testing.T) {
	s := washington()
	for rate, want := range map[string][]float64{
		arrhenius: {3.002, 36, 70, 27.775, -7.24}, degreeDays: {3.598, 36, 0, 390.011, -8.48},
	} {
		fit := s.HeatFit(fitted(t, s.Seasonal(), ml.Values{"rate": rate, "chill": chillNever}), "")
		mltest.Near(t, 0.01, []float64{fit.RMSE, float64(fit.Start.YearDay()), fit.Shape, fit.Need}, want[:4]...)

		whole := s.WholeSeasons(s.Seasons)
		atEvent := 0.0
		for i, season := range s.Seasons {
			heat, event := fit.Curve(whole.Row(i)).Heat, season.lesson().event
			atEvent += (heat[event-1] + heat[event]) / 2 / float64(whole.Rows)
		}
		mltest.Near(t, 1e-6, []float64{atEvent}, fit.Need)
		shift := meanOf(fit.Warmer(whole, 2), func(days float64) float64 { return days })
		mltest.Near(t, 0.7, []float64{shift}, want[4]) // the mean of eight sums, against the best alone
	}
}
