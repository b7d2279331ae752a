package phenology

import (
	"fmt"
	"testing"

	"ecotone/ml"
	"ecotone/ml/mltest"
)

// drifting is ten years of steady weather, whose event comes two days earlier each year.
func drifting(t testing.TB) *Study {
	events := []string{"Year,Day"}
	for i := range 10 {
		events = append(events, fmt.Sprint(2001+i, ",", 120-2*i))
	}
	weather := parse(t, "w.csv", daily("Date,Tmean", "2001-01-01", "2010-06-30", dayOfMonth)...)
	return mltest.Must(build(t, weather, parse(t, "e.csv", events...), Options{From: "02-01", ReportOn: []string{"03-15"}}))
}

func TestBaselinesOnHeldOutYears(t *testing.T) {
	s := drifting(t)
	mae := func(kind *ml.ModelKind) float64 {
		return skillOn(s, heldOut(t, s, byYearMod5(s), kind, nil).Estimates, "03-15").MAE
	}
	// A fold holds out two events, 10 days apart, and the mean of the others lies between them or at one.
	// Leap years move a date by one day.
	mltest.Near(t, 0.5, []float64{mae(MeanDate), mae(Trend)}, 5, 0)
}

func TestThermalTimeBeatsTheMeanDateOnHeldOutYears(t *testing.T) {
	s, _ := orchardStudy(t, asItIs)
	folds := byYearMod5(s)
	day := s.Options.ReportOn[len(s.Options.ReportOn)-1]
	usual := skillOn(s, heldOut(t, s, folds, MeanDate, nil).Estimates, day).MAE
	for _, v := range []ml.Values{nil, {"rate": degreeDays, "refine": false}, {"rate": arrhenius, "refine": false}} {
		estimates := heldOut(t, s, folds, ThermalTime, v).Estimates
		if mae := skillOn(s, estimates, day).MAE; mae > 0.8*usual {
			t.Errorf("%v: the error on %s is %.2f days, and the mean date's %.2f", v, day, mae, usual)
		}
		mltest.Near(t, 0.12, []float64{skillOn(s, estimates, day).Coverage}, 0.8)
	}
}
