package events

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/ml/earth/phenology"
)

var errorsTable = view.Table(view.About{
	Name: "forecast-errors", Title: "Errors", Tab: Tab,
	Help: "Each forecaster's mean error, RMSE and bias in held-out years, in days. A bias above 0 is too late.",
}, chooseBoard, listErrors)

func chooseBoard(ctx context.Context, form *view.Form) (*study.Leaderboard, error) {
	if !IsStudy(form.Study.Recipe()) {
		return nil, LacksEvents
	}
	return form.Leaderboard(ctx)
}

func listErrors(_ context.Context, _ view.Scene, board *study.Leaderboard) (view.Listing, error) {
	seasons := Of(board.Rows.Sheet)
	l := view.Listing{Header: []string{"Issued on", "Model", "Years", "Mean error", "RMSE", "Bias", "In interval (%)"}}
	for _, day := range seasons.Options.ReportOn {
		for _, s := range slices.Concat(board.Standings, board.Baselines) {
			if s.Err != nil {
				continue
			}
			skill := skillOn(seasons, s.Result, day)
			if skill.Seasons > 0 {
				l.Add(spelt(day), s.Title(), strconv.Itoa(skill.Seasons),
					fixed(skill.MAE, 2), fixed(skill.RMSE, 2), fixed(skill.Bias, 2), fixed(100*skill.Coverage, 0))
			}
		}
	}
	return l, nil
}

// fixed writes a number with some decimals, and NaN as nothing.
func fixed(v float64, decimals int) string {
	if math.IsNaN(v) {
		return ""
	}
	return strconv.FormatFloat(v, 'f', decimals, 64)
}

var fitTable = view.Table(view.About{
	Name: phenology.ThermalTime.Name, Title: "The fit", Tab: Tab,
	Help: "The fitted start day, rate and heat requirement of each site.",
}, heatSums.chooseModel, listFits)

func listFits(ctx context.Context, scene view.Scene, f *Forecaster) (l view.Listing, err error) {
	model, err := scene.Study.Model(ctx, f.Model)
	if err != nil {
		return l, err
	}
	for _, site := range f.sites() {
		fit := f.Events.HeatFit(model.Classifier, site)
		if fit == nil {
			l.Add(site, "no usable year")
			continue
		}
		l.Header = []string{
			"Site", "Start day", "Day of year", "Rate", fmt.Sprintf("%s (%s)", fit.ShapeName, fit.ShapeUnit),
			"Heat requirement", "Unit", "Years", "RMSE of fit", "Winter chill",
		}
		l.Add(site, fit.Start.Format(longLayout), strconv.Itoa(fit.Start.YearDay()), fit.Rate, fmt.Sprint(fit.Shape),
			fmt.Sprintf("%.4g", fit.Need), fit.Unit, strconv.Itoa(fit.Years), fixed(fit.RMSE, 2),
			cmp.Or(fit.Chill, "not used"))
	}
	if f.Events.Sites() == nil && l.Header != nil {
		l.Header, l.Rows[0] = l.Header[1:], l.Rows[0][1:]
	}
	return l, nil
}
