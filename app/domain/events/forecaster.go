package events

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/earth/phenology"
)

// Forecaster is a model of an event study that answers in days, with its held-out forecasts.
type Forecaster struct {
	study.Standing
	Events *phenology.Study
	Split  *study.Split

	study *study.Study
}

// forecasterNames returns the names of the models that answer in days.
func forecasterNames(s *study.Study) []string {
	inClasses := func(c recipe.Candidate) bool { return !c.Pipeline.Model.Estimates() }
	return slices.DeleteFunc(s.Recipe().ModelNames(), func(name string) bool {
		candidates, _ := s.Candidates(name)
		return len(candidates) == 0 || slices.ContainsFunc(candidates, inClasses)
	})
}

// ForecasterOf returns a study's named model.
// An empty name means the chosen one if it answers in days, or else the one that errs least.
func ForecasterOf(ctx context.Context, s *study.Study, name string) (*Forecaster, error) {
	if !IsStudy(s.Recipe()) {
		return nil, LacksEvents
	}
	able := forecasterNames(s)
	if name == "" && slices.Contains(able, s.Recipe().Chosen()) {
		name = s.Recipe().Chosen()
	}
	if name != "" {
		return newForecaster(ctx, s, name)
	}
	var best *Forecaster
	var failure error = LacksForecaster
	for _, name := range able {
		switch f, err := newForecaster(ctx, s, name); {
		case err != nil:
			failure = err
		case best == nil || f.totalError() < best.totalError():
			best = f
		}
	}
	if best == nil {
		return nil, failure
	}
	return best, nil
}

func newForecaster(ctx context.Context, s *study.Study, name string) (*Forecaster, error) {
	c, err := s.Settle(ctx, name)
	if err != nil {
		return nil, err
	}
	if !c.Pipeline.Model.Estimates() {
		return nil, fmt.Errorf("%s answers in classes, not in days, so it gives no date", c.Model)
	}
	standing, err := s.Standing(ctx, name)
	if err != nil {
		return nil, err
	}
	sheet, err := s.Sheet(ctx)
	if err != nil {
		return nil, err
	}
	split, err := s.Split(ctx)
	return &Forecaster{Standing: standing, Events: Of(sheet), Split: split, study: s}, err
}

func (f *Forecaster) totalError() float64 {
	return floats.Sum(slices.Sorted(maps.Values(f.Events.MAE(f.Estimates))))
}

// Outlook is the forecasts issued day by day through one season.
type Outlook struct {
	Site     string
	Year     int
	Trail    []phenology.Forecast // never empty
	Observed time.Time            // zero if the event is not on record
	Notes    []string
}

// Last returns the latest forecast.
func (o *Outlook) Last() phenology.Forecast { return o.Trail[len(o.Trail)-1] }

// Past returns what the model, with that year held out, forecast through a season on record.
// It is nil if the season has no rows.
func (f *Forecaster) Past(season int) *Outlook {
	s := f.Events.Seasons[season]
	o := &Outlook{Site: s.Site, Year: s.Year, Observed: s.Event}
	for row, r := range f.Events.Rows {
		if r.Season == season {
			o.Trail = append(o.Trail, f.Events.HeldOut(f.Estimates, row))
		}
	}
	if o.Trail == nil {
		return nil
	}
	return o
}

// Weather is a season's weather so far.
type Weather struct {
	Sheet      *study.Sheet
	Site, Unit string    // empty for the only site, and for the unit that the file states
	On         time.Time // the day of issue; zero for the last day with weather
}

// Current returns the forecasts through a season that is under way, by the model fitted on all years.
func (f *Forecaster) Current(ctx context.Context, w Weather) (*Outlook, error) {
	model, err := f.study.Model(ctx, f.Model)
	if err != nil {
		return nil, err
	}
	current, err := f.Events.Current(w.Sheet.Table, w.Sheet.Quantities, w.Site, w.Unit, w.On)
	if err != nil {
		return nil, err
	}
	o := &Outlook{Site: current.Site, Year: current.Year, Notes: current.Notes}
	x := current.Seasonal
	if model.Model.Kind.Input == "" {
		x = current.Window
	}
	for i, issued := range current.Dates {
		row := model.Apply(x.Slice(i, i+1))
		if !ml.Finite(row.Data) {
			if i == len(current.Dates)-1 {
				const message = "a day is missing from the window that ends on %s; thermal time can do without it"
				return nil, fmt.Errorf(message, issued.Format(time.DateOnly))
			}
			continue
		}
		days, err := ml.Estimate(ctx, model.Classifier, row)
		if err != nil {
			return nil, err
		}
		o.Trail = append(o.Trail, f.Events.IntervalAt(current.Site, f.Estimates, issued, days[0]))
	}
	o.warn(f.Events)
	return o, nil
}

// warn notes what makes a current forecast less than it seems.
func (o *Outlook) warn(events *phenology.Study) {
	for _, s := range events.Seasons {
		if s.Site == o.Site && s.Year == o.Year {
			o.Observed = s.Event
			day := s.Event.Format("2 January")
			o.Notes = append(o.Notes, "The model was trained on this year too, whose event was on "+day+".")
		}
	}
	due := 0
	for _, forecast := range slices.Backward(o.Trail) {
		if math.Round(forecast.Date.Sub(forecast.Issued).Hours()/24) > 1 {
			break
		}
		due++
	}
	if due > longOverdue {
		o.Trail = o.Trail[:len(o.Trail)-due+1]
		const note = "By this weather the event is long past, " +
			"so the forecast is the last one from before it was due."
		o.Notes = append(o.Notes, note)
	}
}

// longOverdue is for how many days an event may be forecast for tomorrow before it is taken to have happened.
const longOverdue = 12
