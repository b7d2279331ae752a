package study

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"ecotone/ml"
	"ecotone/ml/earth/phenology"
	"ecotone/ml/evaluate"
	"ecotone/ml/quantity"
	"ecotone/plots/palette"
)

// IsWeather reports whether the sheet looks like a daily weather series.
func (s *Sheet) IsWeather() bool {
	return s.Events == nil && phenology.IsWeather(s.Table, s.Quantities)
}

// IsEvents reports whether the sheet looks like the dates of a yearly event.
func (s *Sheet) IsEvents() bool { return phenology.IsEvents(s.Table, s.Quantities) }

// windows turns the sheet of daily weather into an event study's rows.
func (s *Study) windows(ctx context.Context, weather *Sheet) (*Sheet, error) {
	events, err := s.SourceSheet(ctx, "windows")
	if err != nil {
		return nil, err
	}
	built, err := phenology.Build(ctx, weather.Table, weather.Quantities, events.Table, events.Quantities, s.recipe.Windows.Options)
	if err != nil {
		key := "windows"
		if failed, ok := errors.AsType[*phenology.KeyError](err); ok {
			key += "." + failed.Key
		}
		return nil, s.recipe.Blame(key, err)
	}
	t := *built.Table
	t.Name, t.Format, t.Notes = weather.Name, weather.Format, slices.Concat(built.Notes, weather.Notes, events.Notes)
	sheet := &Sheet{Table: &t, Events: built}
	for _, c := range t.Columns {
		role, ok := map[string]quantity.Role{"Year": quantity.Year, "Date": quantity.Date, "Days": quantity.Label}[c.Name]
		if !ok && !slices.Contains(built.Features, c.Name) {
			role = quantity.Identifier
		}
		sheet.Quantities = append(sheet.Quantities, quantity.Quantity{Role: role})
	}
	return sheet, nil
}

// joinEvents gives the rows of an event study what followed each, and their classes a meaning.
func (r *Rows) joinEvents() error {
	events := r.Sheet.Events
	horizon := events.Options.Horizon
	if len(r.Classes) != horizon+1 {
		return fmt.Errorf("the rows do not cover every day from 1 to %d before the event and some days further off; start them earlier, with from, or shorten the horizon", horizon)
	}
	r.Data.Targets, r.seasonal = events.Targets, events.Seasonal()
	r.Classes[0].LongName, r.Classes[0].Color = "more than "+Count(horizon, "day")+" to go", palette.RGB(0xB4BCC4)
	for days := 1; days <= horizon; days++ {
		r.Classes[days] = Class{Label: strconv.Itoa(days), Name: strconv.Itoa(days), LongName: Count(days, "day") + " to go", Color: palette.Plasma.At(1 - float64(days)/float64(horizon))}
	}
	return nil
}

// dataFor returns the rows as a pipeline takes them. With no seasons to give, a seasonal model refuses the features itself.
func (r *Rows) dataFor(p ml.Pipeline) ml.Dataset {
	if p.Model.Kind.Input != "" && r.Sheet.Events != nil {
		return r.seasonal
	}
	return r.Data
}

// calendarBaselines scores the forecasts that use no weather.
func calendarBaselines(ctx context.Context, rows *Rows, folds evaluate.Folds) ([]Standing, error) {
	outcomes, err := evaluate.Search{Data: rows.seasonal, Folds: folds}.Run(ctx, []ml.Pipeline{
		{Model: ml.Model{Kind: phenology.MeanDate}}, {Model: ml.Model{Kind: phenology.Trend}},
	})
	if err != nil {
		return nil, err
	}
	standings := []Standing{{Outcome: outcomes[0]}, {Outcome: outcomes[1]}}
	standings[0].Model, standings[1].Model = "mean date", "trend over years"
	return standings, nil
}

// WithinOneDay returns the share of the rows inside the horizon that are given a class inside it at most one day off.
func (s Standing) WithinOneDay() float64 {
	near, all := 0, 0
	for truth := 1; truth < len(s.Confusion); truth++ {
		for predicted, n := range s.Confusion[truth] {
			if all += n; predicted > 0 && max(predicted-truth, truth-predicted) <= 1 {
				near += n
			}
		}
	}
	return float64(near) / float64(max(all, 1))
}

// MAE returns a standing's mean error in days by the day of issue, or nil if it does not answer in days.
func (b *Leaderboard) MAE(s Standing) map[string]float64 {
	if s.Result == nil || s.Estimates == nil {
		return nil
	}
	return b.Rows.Sheet.Events.MAE(s.Estimates)
}
