package figures

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot"

	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// The errors of a study that has no model of some sort.
const (
	LacksWeigher study.Lack = "only trees, forests and boosting say how much each feature counts; add one"
	LacksNetwork study.Lack = "the study has no neural network; add one"
)

// needModelsThat is the need for a model whose fitted form is a T.
func needModelsThat[T any](lack study.Lack) Need {
	return func(_ context.Context, in *Input) error {
		if study.ModelsThat[T](in.Study) == nil {
			return lack
		}
		return nil
	}
}

var importance = &Kind{
	Name: "importance", Title: "Importance", Tab: TrainTab,
	Help:  "How much each feature counts in a tree, a forest or boosting.",
	Needs: []Need{needRows, needModelsThat[ml.FeatureRanker](LacksWeigher)},
	Options: func(_ context.Context, in *Input) []Option {
		return []Option{oneOf("model", "Model", study.ModelsThat[ml.FeatureRanker](in.Study)...)}
	},
	Draw: func(ctx context.Context, in *Input) (*plots.Figure, error) {
		m, err := in.Study.Model(ctx, value[string](in, "model"))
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
		return &plots.Figure{Title: m.Title(), Caption: caption, Panels: []plots.Panel{plots.Bars("Importance (%)", names, shares, []color.NRGBA{palette.SeriesColor(0)}, percent)}}, nil
	},
}

// largest returns the n greatest shares, as percentages, with their names.
func largest(names []string, shares []float64, n int) (top []string, percentages []float64) {
	order := make([]int, len(names))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(shares[b], shares[a]) })
	for _, i := range order[:min(n, len(order))] {
		top, percentages = append(top, names[i]), append(percentages, 100*shares[i])
	}
	return top, percentages
}

func percent(v float64) string { return fmt.Sprintf("%.1f", v) }

var loss = &Kind{
	Name: "loss", Title: "Loss", Tab: TrainTab,
	Help:  "Each network's training loss, pass by pass, while it trains.",
	Needs: []Need{needRows, needModelsThat[ml.Iterative](LacksNetwork)},
	Draw: func(ctx context.Context, in *Input) (*plots.Figure, error) {
		f := &plots.Figure{Title: "Training loss", Caption: "On the rows that the network learns from, so it says how the fit goes and not how well it predicts."}
		panel, highest, longest := plots.Panel{Plotters: []plot.Plotter{plotter.Grid{}}}, 0.0, 2
		var failure error
		for i, name := range study.ModelsThat[ml.Iterative](in.Study) {
			values, final, err := in.Study.Loss(ctx, name)
			if in.Unfinished = in.Unfinished || !final && (err == nil || errors.Is(err, study.ErrPending)); err != nil {
				failure = err
				continue
			}
			f.Legend = append(f.Legend, plots.Key{Name: name, Color: palette.SeriesColor(i), Line: true})
			panel.Plotters = append(panel.Plotters, plotter.Line{X: plots.Sequence(1, len(values)), Y: values, Color: palette.SeriesColor(i), Dots: len(values) <= 50})
			highest, longest = max(highest, slices.Max(values)), max(longest, len(values))
		}
		if f.Legend == nil {
			return nil, failure
		}
		if in.Unfinished {
			f.Title += ", so far"
		}
		panel.X = plots.Axis{Label: "Pass", Range: plotter.Range{Min: 1, Max: float64(longest)}.Pad(0.02), Whole: true}
		panel.Y = plots.Axis{Label: "Loss", Range: plotter.Range{Max: highest * 1.05}}
		f.Panels = []plots.Panel{panel}
		return f, nil
	},
}
