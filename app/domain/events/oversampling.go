package events

import (
	"context"
	"fmt"
	"image/color"
	"strings"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/ml/earth/phenology"
	"ecotone/ml/evaluate"
	"ecotone/plots"
	"ecotone/plots/palette"
)

var oversampling = view.Figure(view.About{
	Name: "oversampling", Title: "A leak, for teaching", Tab: view.TrainTab,
	Help: "A demonstration for teaching: the false score that oversampling before a shuffled split gives, " +
		"beside the honest one. It never enters the leaderboard.",
	Offered: func(r recipe.Recipe, _ *study.Sheet) bool { return IsStudy(r) },
}, chooseEventRows, drawOversampling)

func chooseEventRows(ctx context.Context, form *view.Form) (*study.Rows, error) {
	if !IsStudy(form.Study.Recipe()) {
		return nil, LacksEvents
	}
	return form.Study.Rows(ctx)
}

// leakSpec is the demonstration on a study's rows.
type leakSpec struct {
	Rows stage.Stage[*study.Rows]
	Seed uint64
}

func (l leakSpec) Compute(ctx context.Context, c *stage.Cache) (*phenology.Leak, error) {
	rows, err := l.Rows.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	return Of(rows.Sheet).DemonstrateLeak(ctx, rows.Data, l.Seed)
}

func drawOversampling(ctx context.Context, scene view.Scene, rows *study.Rows) (*view.Drawing, error) {
	spec := leakSpec{Rows: scene.Study.RowsStage(), Seed: scene.Study.Recipe().Validation.RandomSeed()}
	leak, err := study.Get(ctx, scene.Study, stage.Byproduct(spec))
	if err != nil {
		return nil, err
	}
	orange, blue := palette.SeriesColor(1), palette.SeriesColor(0)
	wrong, wrongScores := leakPanels("Wrong (demo): oversample, then shuffle", rows, leak.Leaky, orange)
	right, rightScores := leakPanels("Right: hold out years, then oversample", rows, leak.Honest, blue)
	layout := plots.Column(plots.Row(plots.Cell(0), plots.Cell(1)).Weighted(4), plots.Row(plots.Cell(2), plots.Cell(3)))
	const title = "Demonstration of a mistake: macro F1 is %.2f with a leak, and %.2f without"
	const caption = "One SVM (C = %g, γ = %g) on the latest %s, scored in two ways. " +
		"Oversampling (SMOTE) makes new rows between old ones. " +
		"Done before the split, it makes %.0f%% of the test rows, mostly from rows that the model learns. " +
		"Zheng, Chen and Zhang (2022), whose published code oversamples first, report an accuracy of 0.98. " +
		"Cells are percentages of each row; 0 is not within %s."
	return &view.Drawing{Figure: plots.Figure{
		Title: fmt.Sprintf(title, leak.Leaky.Scores().F1, leak.Honest.Scores().F1),
		Caption: fmt.Sprintf(caption, phenology.LeakCost, phenology.LeakGamma, words.Count(leak.Years, "year"),
			100*leak.Generated, words.Count(len(rows.Classes)-1, "day")),
		Note:   "A demonstration of a mistake. The scores marked wrong are false.",
		Layout: &layout,
		Panels: []plots.Panel{wrong, right, wrongScores, rightScores},
	}}, nil
}

// leakPanels returns the confusion of one way to score, and its scores.
func leakPanels(title string, rows *study.Rows, c evaluate.Confusion, ink color.NRGBA) (matrix, bars plots.Panel) {
	matrix = plots.Confusion(rows.ClassNames(), c, true)
	matrix.Title = title
	matrix.Scale = nil
	matrix.X.Label, matrix.Y.Label = "Predicted days to go", "True days to go"
	scores := []float64{c.Scores().F1, c.Scores().Accuracy}
	label := func(v float64) string { return fixed(v, 2) }
	bars = plots.Bars("Score", []string{"Macro F1", "Accuracy"}, scores, []color.NRGBA{ink}, label)
	bars.Title, _, _ = strings.Cut(title, ":") // since it may not be beneath its matrix
	bars.X.Max = 1.19                          // the same for both ways, with room for a label
	return matrix, bars
}
