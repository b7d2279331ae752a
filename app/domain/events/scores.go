package events

import (
	"context"
	"fmt"
	"math"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml"
	"ecotone/ml/earth/phenology"
	"ecotone/ml/evaluate"
)

// baselines scores the forecasts that use no weather.
func baselines(ctx context.Context, rows *study.Rows, folds evaluate.Folds, _ recipe.Labels) ([]study.Standing, error) {
	if Of(rows.Sheet) == nil {
		return nil, nil
	}
	outcomes, err := evaluate.Search{Data: rows.Inputs[phenology.SeasonInput], Folds: folds}.Run(ctx, []ml.Pipeline{
		{Model: ml.Model{Kind: phenology.MeanDate}}, {Model: ml.Model{Kind: phenology.Trend}},
	})
	if err != nil {
		return nil, err
	}
	standings := []study.Standing{{Outcome: outcomes[0]}, {Outcome: outcomes[1]}}
	standings[0].Model = "mean date"
	standings[1].Model = "trend over years"
	return standings, nil
}

func scores(rows *study.Rows, result *evaluate.Result) []study.Score {
	seasons := Of(rows.Sheet)
	if seasons == nil {
		return nil
	}
	near := withinOneDay(result.Confusion)
	all := []study.Score{{Field: "within_one_day", Header: "±1 day", Value: near, Decimals: 4}}
	var mae, coverage map[string]float64
	if result.Estimates != nil {
		mae, coverage = seasons.MAE(result.Estimates), seasons.Coverage(result.Estimates)
	}
	for _, day := range seasons.Options.ReportOn {
		all = append(all,
			study.Score{Field: "mae_days", Part: day, Header: "MAE " + day, Value: valueOn(mae, day), Decimals: 2},
			study.Score{Field: "coverage", Part: day, Value: valueOn(coverage, day)})
	}
	return all
}

func valueOn(byDay map[string]float64, day string) float64 {
	if value, ok := byDay[day]; ok {
		return value
	}
	return math.NaN()
}

// withinOneDay returns the share of the rows inside the horizon that are given a class inside it at most one day off.
func withinOneDay(confusion evaluate.Confusion) float64 {
	near, all := 0, 0
	for truth := 1; truth < len(confusion); truth++ {
		for predicted, n := range confusion[truth] {
			all += n
			if predicted > 0 && max(predicted-truth, truth-predicted) <= 1 {
				near += n
			}
		}
	}
	return float64(near) / float64(max(all, 1))
}

func describeData(s *study.Study, rows *study.Rows) []string {
	seasons := Of(rows.Sheet)
	if seasons == nil {
		return nil
	}
	r, o := s.Recipe(), seasons.Options
	return []string{
		fmt.Sprintf("From the daily weather in %s and the event dates in %s, we made %s, each of %s of %s.",
			r.Data.FileName(), r.Sources()[DatesSource].FileName(),
			words.Count(len(rows.Source), "window"), words.Count(o.Days, "day"), words.List(o.Columns)),
		fmt.Sprintf("Each was labelled with the days left until the event, up to %d, and otherwise with 0.", o.Horizon),
	}
}

func describeErrors(_ context.Context, _ *study.Study, board *study.Leaderboard) (sentences []string) {
	if board == nil || Of(board.Rows.Sheet) == nil {
		return nil
	}
	seasons := Of(board.Rows.Sheet)
	for _, s := range slices.Concat(board.Standings, board.Baselines) {
		if s.Err != nil || s.Estimates == nil {
			continue
		}
		var errors []string
		mae := seasons.MAE(s.Estimates)
		for _, day := range seasons.Options.ReportOn {
			if days, ok := mae[day]; ok {
				errors = append(errors, fmt.Sprintf("%.1f days from %s", days, day))
			}
		}
		if errors != nil {
			sentence := fmt.Sprintf("Forecasts by %s had a mean absolute error of %s.", s, words.List(errors))
			sentences = append(sentences, sentence)
		}
	}
	return sentences
}
