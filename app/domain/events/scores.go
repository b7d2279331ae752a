package events

import (
	"context"
	"fmt"
	"slices"
	"strings"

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
	for _, day := range seasons.Options.ReportOn {
		skill := skillOn(seasons, result, day)
		// The leaderboard has room for the RMSE and the bias of one day.
		rmse, bias := "", ""
		if day == usualReportDay(seasons) {
			rmse, bias = "RMSE "+day, "Bias "+day
		}
		all = append(all,
			study.Score{Field: "mae_days", Part: day, Header: "MAE " + day, Value: skill.MAE, Decimals: 2},
			study.Score{Field: "rmse_days", Part: day, Header: rmse, Value: skill.RMSE, Decimals: 2},
			study.Score{Field: "bias_days", Part: day, Header: bias, Value: skill.Bias, Decimals: 2},
			study.Score{Field: "coverage", Part: day, Value: skill.Coverage})
	}
	return all
}

// usualReportDay returns the middle one of the days that forecasts are scored on.
func usualReportDay(seasons *phenology.Study) string {
	return seasons.Options.ReportOn[len(seasons.Options.ReportOn)/2]
}

// skillOn scores the forecasts of one day. A model that answers in classes has made none.
func skillOn(seasons *phenology.Study, result *evaluate.Result, day string) phenology.Skill {
	if result.Estimates == nil {
		return phenology.SkillOf(nil)
	}
	return phenology.SkillOf(hindcast(seasons, result).IssuedOn(day))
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

func describe(ctx context.Context, s *study.Study, board *study.Leaderboard) (sentences []string) {
	if board == nil || Of(board.Rows.Sheet) == nil {
		return nil
	}
	if f, err := heatSums.pick(ctx, s, ""); err == nil {
		for _, site := range f.sites() {
			if fit, err := f.heatFit(ctx, site); err == nil {
				sentences = append(sentences, siteOptions{f, site}.prefix()+strings.Join(describeFit(fit), " "))
			}
		}
	}
	return append(sentences, describeErrors(board)...)
}

func describeErrors(board *study.Leaderboard) (sentences []string) {
	seasons := Of(board.Rows.Sheet)
	for _, s := range slices.Concat(board.Standings, board.Baselines) {
		if s.Err != nil || s.Estimates == nil {
			continue
		}
		var errors []string
		for _, day := range seasons.Options.ReportOn {
			if skill := skillOn(seasons, s.Result, day); skill.Seasons > 0 {
				const format = "%.1f days from %s (RMSE %.1f, bias %+.1f)"
				errors = append(errors, fmt.Sprintf(format, skill.MAE, spelt(day), skill.RMSE, skill.Bias))
			}
		}
		if errors != nil {
			sentence := fmt.Sprintf("Forecasts by %s had a mean absolute error of %s.", s, words.List(errors))
			sentences = append(sentences, sentence)
		}
	}
	return sentences
}
