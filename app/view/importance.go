package view

import (
	"cmp"
	"context"
	"fmt"
	"image/color"
	"slices"

	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/plots"
	"ecotone/plots/palette"
)

// LacksRanker is the error of a study that has no model that ranks its features.
const LacksRanker study.Lack = "only trees, forests and boosting say how much each feature counts; add one"

var importance = Figure(About{
	Name: "importance", Title: "Importance", Tab: TrainTab,
	Help: "How much each feature counts in a tree, a forest or boosting.",
}, func(ctx context.Context, form *Form) (string, error) {
	models, err := chooseModelsThat[ml.FeatureRanker](ctx, form, LacksRanker)
	if err != nil {
		return "", err
	}
	return form.Choice("model", "Model", models[0], models), nil
}, drawImportance)

func drawImportance(ctx context.Context, scene Scene, model string) (*Drawing, error) {
	m, err := scene.Study.Model(ctx, model)
	if err != nil {
		return nil, err
	}
	features := m.Names()
	ranker, _ := m.Classifier.(ml.FeatureRanker)
	names, shares := largest(features, ranker.Importance(len(features)), 30)
	caption := "Each feature's share of what the splits gain on the training rows. Features that vary together share their credit."
	if len(names) < len(features) {
		caption = fmt.Sprintf("The first %d of %d. %s", len(names), len(features), caption)
	}
	return Single(m.Title(), caption, plots.Bars("Importance (%)", names, shares, []color.NRGBA{palette.SeriesColor(0)}, percent)), nil
}

// largest returns the n greatest shares, as percentages, with their names.
func largest(names []string, shares []float64, n int) (top []string, percentages []float64) {
	order := make([]int, len(names))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(shares[b], shares[a]) })
	for _, i := range order[:min(n, len(order))] {
		top = append(top, names[i])
		percentages = append(percentages, 100*shares[i])
	}
	return top, percentages
}
