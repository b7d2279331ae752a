package phenology

import (
	"fmt"
	"testing"

	"ecotone/ml"
	"ecotone/ml/evaluate"
	"ecotone/ml/mltest"
	"ecotone/ml/table"
)

func shared(t testing.TB, name string) *table.Table {
	t.Helper()
	return mltest.Must(table.ReadFile(t.Context(), mltest.Shared(t, "bloom/reference/"+name), table.Options{}))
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
		model := ml.Model{Kind: ThermalTime, Values: ml.Values{"rate": c.rate, "refine": false}}
		h := mltest.Must(model.Fit(t.Context(), observed(t, c.site).Seasonal(), 1)).(*thermal).Places[0].Sums[0]
		mltest.Near(t, 3e-4, []float64{float64(h.Start + 1), h.Shape, h.Need / c.need}, c.start, c.shape, 1)
	}
}
