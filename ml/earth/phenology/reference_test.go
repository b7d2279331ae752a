package phenology

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"ecotone/ml"
	"ecotone/ml/evaluate"
	"ecotone/ml/mltest"
	"ecotone/ml/read"
	"ecotone/ml/table"
)

func shared(t testing.TB, name string) *table.Table {
	t.Helper()
	return mltest.Must(read.File(t.Context(), mltest.Shared(t, "bloom/reference/"+name), read.Options{}))
}

// washington is the study of the built-in example, 1946 to 2020.
var washington = sync.OnceValue(func() *Study {
	const folder = "../../../assets/examples/blossom/"
	weather := mltest.Must(read.File(context.Background(), folder+"washington-weather.csv.gz", read.Options{}))
	blooms := mltest.Must(read.File(context.Background(), folder+"washington-bloom.csv", read.Options{}))
	o := Options{From: "02-01"}
	return mltest.Must(Build(context.Background(), weather, table.Guess(weather), blooms, table.Guess(blooms), o))
})

func skillOn(s *Study, days []float64, day string) Skill {
	return SkillOf(Hindcast{Study: s, Days: days}.IssuedOn(day))
}

func fitted(t testing.TB, d ml.Dataset, v ml.Values) ml.Classifier {
	return mltest.Must(ml.Model{Kind: ThermalTime, Values: v}.Fit(t.Context(), d, 1))
}

// current returns the last season of some weather.
func current(t testing.TB, s *Study, weather *table.Table, site, unit string, on time.Time) (*Current, error) {
	loaded, err := s.Load(t.Context(), weather, nil, unit, on)
	if err != nil {
		return nil, err
	}
	if site, err = loaded.Site(site); err != nil {
		return nil, err
	}
	return loaded.Season(site, slices.Max(loaded.Years(site)))
}

func build(t testing.TB, weather, events *table.Table, o Options) (*Study, error) {
	return Build(t.Context(), weather, table.Guess(weather), events, table.Guess(events), o)
}

func observed(t testing.TB, site string) *Study {
	t.Helper()
	o := Options{From: "02-01", ReportOn: []string{"03-01", "03-15", "03-25"}}
	return mltest.Must(build(t, shared(t, site+"-daily.csv"), shared(t, site+"-bloom.csv"), o))
}

func years(s *Study) []float64 { return s.Table.Columns[len(s.Table.Columns)-len(s.Features)-3].Values }

func byYearMod5(s *Study) evaluate.Folds {
	var folds []int32
	for _, year := range years(s) {
		folds = append(folds, int32(year)%5)
	}
	return mltest.Must(evaluate.Given(folds))
}

func heldOut(t testing.TB, s *Study, folds evaluate.Folds, kind *ml.ModelKind, v ml.Values) *evaluate.Result {
	t.Helper()
	outcome := mltest.Must(evaluate.Search{Data: s.Seasonal(), Folds: folds}.Run(t.Context(), []ml.Pipeline{{Model: ml.Model{Kind: kind, Values: v}}}))[0]
	mltest.OK(t, outcome.Err)
	return outcome.Result
}

func TestWindowsAreThoseOfTheReference(t *testing.T) {
	for _, site := range []string{"kyoto", "washingtondc"} {
		got, want := observed(t, site).Table, shared(t, site+"-windows.csv")
		mltest.OK(t, got.Validate())
		if fmt.Sprint(got.Names()) != fmt.Sprint(want.Names()) {
			t.Fatalf("got columns %v", got.Names())
		}
		for j, c := range got.Columns {
			mltest.Near(t, 0, c.Values, want.Columns[j].Values...)
		}
	}
}

// The figures in this file are from a separate implementation in Python, on the same data.
func TestFitsTheReferenceParameters(t *testing.T) {
	for _, c := range []struct {
		site, rate         string
		start, shape, need float64
	}{
		{"kyoto", degreeDays, 51, -2, 479.1}, {"kyoto", arrhenius, 46, 65, 27.74},
		{"washingtondc", degreeDays, 36, -1, 441.9}, {"washingtondc", arrhenius, 36, 70, 27.76},
		{"tokyo", degreeDays, 51, 2, 294.5}, {"tokyo", arrhenius, 46, 90, 22.60},
	} {
		model := ml.Model{Kind: ThermalTime, Values: ml.Values{"rate": c.rate, "refine": false, "chill": chillNever}}
		h := mltest.Must(model.Fit(t.Context(), observed(t, c.site).Seasonal(), 1)).(*thermal).Places[0].Sums[0]
		mltest.Near(t, 3e-4, []float64{float64(h.Start + 1), h.Shape, h.Need / c.need}, c.start, c.shape, 1)
	}
}

func TestAgreesWithTheReferenceOnHeldOutYears(t *testing.T) {
	for site, want := range map[string][]float64{"kyoto": {4.47, 3.25, 2.82}, "washingtondc": {5.32, 5.03, 4.13}, "tokyo": {4.90, 3.95, 2.98}} {
		s := observed(t, site)
		mae := func(kind *ml.ModelKind, v ml.Values) float64 {
			return skillOn(s, heldOut(t, s, byYearMod5(s), kind, v).Estimates, "03-15").MAE
		}
		// The reference leaves out Washington's last, unfinished season.
		mltest.Near(t, 0.07, []float64{mae(MeanDate, nil), mae(Trend, nil), mae(ThermalTime, ml.Values{"refine": false})}, want...)
	}
}

func TestForecastsHeldOutYearsWell(t *testing.T) {
	for site, most := range map[string]struct{ mae, svmF1 float64 }{
		"example": {4.1, 0.14}, "kyoto": {2.9, 0.162}, "washingtondc": {4.1, 0.14}, "tokyo": {3.0, 0},
	} {
		t.Run(site, func(t *testing.T) {
			s := washington()
			if site != "example" {
				s = observed(t, site)
			}
			for _, folds := range []evaluate.Folds{mltest.Must(evaluate.Grouped(years(s), 5, 1)), byYearMod5(s)} {
				r := heldOut(t, s, folds, ThermalTime, nil)
				if mae := skillOn(s, r.Estimates, "03-15").MAE; mae > most.mae || r.F1 < 1.5*most.svmF1 {
					t.Errorf("the error on 15 March is %.2f days, and macro F1 %.3f", mae, r.F1)
				}
				for _, day := range s.Options.ReportOn {
					mltest.Near(t, 0.09, []float64{skillOn(s, r.Estimates, day).Coverage}, 0.81)
				}
			}
		})
	}
}

func TestReadsExportedFiles(t *testing.T) {
	epa, noaa := shared(t, "formats/epa-peak-bloom-doy.csv"), shared(t, "formats/noaa-cdo-fahrenheit-washington.csv")
	if !IsEvents(epa, table.Guess(epa)) || !IsWeather(noaa, table.Guess(noaa)) {
		t.Error("the files are not recognised")
	}
	s := mltest.Must(build(t, noaa, epa, Options{Unit: "fahrenheit", From: "02-01"}))
	if first := s.Seasons[0]; first.Event.Format(time.DateOnly) != "1949-03-29" || first.Temperatures[0] != 3.055556 { // from 42 and 33 °F
		t.Errorf("got %v with %v", first.Event, first.Temperatures[0])
	}
	berlin := mltest.Must(build(t, shared(t, "formats/open-meteo-fahrenheit-berlin.csv"), epa, Options{From: "02-01"}))
	mltest.Near(t, 8, berlin.Seasons[0].Temperatures[:1], 2)
}

func BenchmarkThermalTime(b *testing.B) {
	for _, site := range []string{"tokyo", "kyoto"} {
		d := observed(b, site).Seasonal()
		b.Run(site, func(b *testing.B) {
			for b.Loop() {
				mltest.Must(ml.Model{Kind: ThermalTime}.Fit(b.Context(), d, 1))
			}
		})
	}
}
