package events_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"ecotone/app/domain"
	"ecotone/app/domain/events"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/app/view"
	"ecotone/ml/mltest"
)

// recent is the example's thermal time on the blooms of 1991 to 2020.
func recent(edit func(*recipe.Recipe)) *study.Study {
	return studytest.Example("blossom").Edited(func(r *recipe.Recipe) {
		events.Windows.In(r).Where = "Year > 1990"
		r.Models = r.Models[:1]
		edit(r)
	})
}

// show builds a figure or a table, with settings such as "year=2019".
func show(t *testing.T, s *study.Study, name string, settings ...string) (*view.Output, error) {
	t.Helper()
	s = s.Edited(func(r *recipe.Recipe) {
		for _, setting := range settings {
			option, value, _ := strings.Cut(setting, "=")
			r.Set(name, option, value)
		}
	})
	v := domain.Views.Select(s.Recipe(), func(v view.View) bool { return v.Name == name })[0]
	prepared := mltest.Must(v.Prepare(t.Context(), s, nil))
	mltest.OK(t, prepared.Check())
	return prepared.Build(t.Context())
}

func says(t *testing.T, s *study.Study, name string, settings ...string) string {
	t.Helper()
	f := mltest.Must(show(t, s, name, settings...)).Figure
	return f.Title + ". " + f.Caption
}

// weather writes days of a temperature that rises through the year.
func weather(t *testing.T, first string, days int) recipe.Source {
	start := mltest.Must(time.Parse(time.DateOnly, first))
	text := studytest.Lines("Date,Tmean", days, func(i int) string {
		day := start.AddDate(0, 0, i)
		return fmt.Sprintf("%s,%.1f", day.Format(time.DateOnly), 14-12*math.Cos(float64(day.YearDay()-15)/58))
	})
	return recipe.Source{File: mltest.Write(t, t.TempDir(), "now.csv", text)}
}

func TestAnySeasonOfTheLoadedWeatherHasAnAnswer(t *testing.T) {
	s := recent(func(r *recipe.Recipe) { events.SetSeason(r, weather(t, "2020-01-01", 366+365+31)) })
	for _, figure := range []string{"forecast", "heat", "warmer"} {
		mltest.Holds(t, says(t, s, figure), "2022", "31 January")
		mltest.Holds(t, says(t, s, figure, "year=2021"), "2021", "15 March")
		mltest.Holds(t, says(t, s, figure, "year=2020 as loaded", "issued=03-01"), "1 March", "trained on this year")
	}
	mltest.Holds(t, says(t, s, "forecast", "year=2020"), "never saw this year")
	following := s.Edited(func(r *recipe.Recipe) { r.Set("forecast", "year", "2012") })
	mltest.Holds(t, says(t, following, "heat"), "2012")

	autumn := s.Edited(func(r *recipe.Recipe) { events.SetSeason(r, weather(t, "2021-11-20", 1)) })
	for _, figure := range []string{"forecast", "heat", "warmer"} {
		mltest.Holds(t, says(t, autumn, figure), "20 November")
	}
}

func TestTheStudysOwnWeatherHasTheSeasonsAfterItsLastEvent(t *testing.T) {
	s := recent(func(r *recipe.Recipe) {
		events.SetSeason(r, recipe.Source{})
		events.Windows.In(r).Where = "Year > 1990 and Year < 2019"
	})
	mltest.Holds(t, says(t, s, "forecast"), "2018", "never saw this year")
	mltest.Holds(t, says(t, s, "forecast", "year=2020"), "March 2020", "15 March", "fitted on all years")
}

func TestPastOnlyKnowsNothingOfLaterYears(t *testing.T) {
	pastOnly := func(where string, folds int) *study.Study {
		return recent(func(r *recipe.Recipe) {
			events.Windows.In(r).Where = where
			r.Validation = recipe.Validation{PastOnly: true, Folds: folds}
		})
	}
	// Both predict the years from 2001, and have the same earliest and latest bloom.
	long, short := pastOnly("Year > 1990", 0), pastOnly("Year > 1990 and Year < 2016", 15)
	for _, year := range []string{"year=2001", "year=2015"} {
		if a, b := says(t, long, "forecast", year), says(t, short, "forecast", year); a != b {
			t.Errorf("with later years, %q; without, %q", a, b)
		}
	}
	mltest.Holds(t, says(t, long, "forecast", "year=2001"), "earlier years alone", "too few errors")
	mltest.Holds(t, says(t, long, "years"), "in 20 years", "2001 to 2020", "of 11 years")

	reopened := studytest.Reopened(t, studytest.Trained(t, long))
	mltest.Holds(t, says(t, reopened.Idle(), "years"), says(t, long, "years"))
	onTrainTab := func(v view.View) bool { return v.Kind.Tab == view.TrainTab && v.Name != "oversampling" }
	for _, built := range mltest.Must(domain.Views.BuildAll(t.Context(), long, onTrainTab)) {
		mltest.OK(t, built.Err)
	}
}

func TestAStudyKeepsItsChill(t *testing.T) {
	s := studytest.Trained(t, recent(func(r *recipe.Recipe) { r.Models[0].Params = map[string]any{"chill": "always"} }))
	mltest.Holds(t, says(t, s, "heat"), "Winter chill counts too", "from 1 October")
	mltest.Holds(t, says(t, studytest.Reopened(t, s).Idle(), "forecast"), says(t, s, "forecast"))
}

func TestWeatherOfNoNamedSiteIsGivenToNone(t *testing.T) {
	folder := t.TempDir()
	day := func(i int) time.Time { return time.Date(2001, 1, 1+i/2, 0, 0, 0, 0, time.UTC) }
	sites := []string{"Hill", "Vale"}
	mltest.Write(t, folder, "w.csv", studytest.Lines("Site,Date,Tmean", 2*6*365, func(i int) string {
		return fmt.Sprint(sites[i%2], ",", day(i).Format(time.DateOnly), ",", day(i).YearDay()/12+i%7-3)
	}))
	mltest.Write(t, folder, "e.csv", studytest.Lines("Site,Year,Day", 12, func(i int) string {
		return fmt.Sprint(sites[i%2], ",", 2001+i/2, ",", 90+25*(i%2)+i%5)
	}))
	s := mltest.Must(studytest.Open(mltest.Write(t, folder, "r.toml", `data = {file = "w.csv"}
windows = {events = "e.csv", site = "Site"}
model = [{kind = "thermal-time"}]`)))
	s = s.Edited(func(r *recipe.Recipe) { events.SetSeason(r, weather(t, "2010-01-01", 60)) })
	mltest.Refused(t, mltest.Err(show(t, s, "forecast")), "choose the site")
	mltest.Holds(t, says(t, s, "forecast", "site=Vale"), "Vale: ", "April 2010", "other sites' errors")
	fits := mltest.Must(show(t, s, "thermal-time")).Listing
	mltest.Holds(t, fmt.Sprint(fits.Header[:2], fits.Cell(0, 0), fits.Cell(1, 0)), "[Site Start day]HillVale")
}

func TestThePapersNetworkLearnsOversampledWindows(t *testing.T) {
	s := recent(func(*recipe.Recipe) {})
	rows := mltest.Must(s.Rows(t.Context()))
	models := s.Edited(func(r *recipe.Recipe) { events.ComparePaper(rows, r) }).Recipe().Models
	network := models[slices.IndexFunc(models, func(m recipe.Entry) bool { return m.Kind == "lstm" })]
	if last := network.Steps[len(network.Steps)-1]; last.Kind != "smote" {
		t.Errorf("its last step is %s", last.Kind)
	}
}

func TestPastOnlySuitsAnyTableWithDates(t *testing.T) {
	s := studytest.FromText(t, studytest.Lines("Rock,a,b,Lat,Lon,Date", 120, func(i int) string {
		return fmt.Sprintf("%c,%d,%d,%d,%d,%d-05-01", 'x'+i%2, i%2*3+i%5, i%7, 40+i%11, i%13, 2001+i/20)
	})).Edited(func(r *recipe.Recipe) {
		r.Validation.PastOnly = true
		r.Set("place", "row", 2)
		r.Set("map", "show", "errors")
	})
	mltest.Holds(t, says(t, s, "map"), "2003 to 2006")
	mltest.Refused(t, mltest.Err(show(t, s, "place")), "only learnt from")
}
