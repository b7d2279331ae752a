package view

import (
	"context"
	"errors"
	"slices"

	"gonum.org/v1/plot"

	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// lacksNetwork is the error of a study that has no model that trains in passes.
const lacksNetwork study.Lack = "the study has no neural network; add one"

// chooseModelsThat returns the names of the models whose fitted form is a T, or what the study lacks if it has none.
func chooseModelsThat[T any](ctx context.Context, form *Form, lack study.Lack) ([]string, error) {
	if _, err := form.Study.Rows(ctx); err != nil {
		return nil, err
	}
	models := modelsThat[T](form.Study.Recipe())
	if models == nil {
		return nil, lack
	}
	return models, nil
}

var loss = Figure(About{
	Name: "loss", Title: "Loss", Tab: TrainTab, Offered: hasModelThat[ml.Iterative],
	Help: "Each network's training loss, pass by pass, while it trains.",
}, func(ctx context.Context, form *Form) ([]string, error) {
	return chooseModelsThat[ml.Iterative](ctx, form, lacksNetwork)
}, drawLoss)

func drawLoss(ctx context.Context, scene Scene, models []string) (*Drawing, error) {
	const caption = "On the rows that the network learns from, " +
		"so it says how the fit goes and not how well it predicts."
	d := Single("Training loss", caption, plots.Panel{Plotters: []plot.Plotter{plotter.Grid{}}})
	panel, highest, longest := &d.Panels[0], 0.0, 2
	var failure error
	for i, name := range models {
		values, final, err := scene.Study.Loss(ctx, name)
		if !final && (err == nil || errors.Is(err, study.ErrPending)) {
			d.Unfinished = true
		}
		if err != nil {
			failure = err
			continue
		}
		epochs := plots.Sequence(1, len(values))
		line := plotter.Line{X: epochs, Y: values, Color: palette.SeriesColor(i), Dots: len(values) <= 50}
		panel.Plotters = append(panel.Plotters, line)
		title := scene.Study.Recipe().ModelTitle(name)
		d.Legend = append(d.Legend, plots.Key{Name: title, Color: line.Color, Line: true})
		highest = max(highest, slices.Max(values))
		longest = max(longest, len(values))
	}
	if d.Legend == nil {
		return nil, failure
	}
	if d.Unfinished {
		d.Title += ", so far"
	}
	panel.X = plots.Axis{Label: "Pass", Range: plotter.Range{Min: 1, Max: float64(longest)}.Pad(0.02), Whole: true}
	panel.Y = plots.Axis{Label: "Loss", Range: plotter.Range{Max: highest * 1.05}}
	return d, nil
}
