package view

import (
	"cmp"
	"context"
	"fmt"
	"image/color"
	"slices"

	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// mostBars is how many features the figure of importance shows.
const mostBars = 30

var importance = Figure(About{
	Name: "importance", Title: "Importance", Tab: TrainTab, OfModel: true,
	Help: "How far a model's held-out score falls when a feature, or a group of them, is shuffled.",
}, chooseExplained, drawImportance)

const lacksFeatureModel study.Lack = "no model takes the features; add one that does"

// explained is the choice of a model that takes the features.
type explained struct {
	rows  *study.Rows
	model string // empty for the best
}

func chooseExplained(ctx context.Context, form *Form) (o explained, err error) {
	if o.rows, err = form.RowsAndModels(ctx); err != nil {
		return o, err
	}
	able := featureModels(form.Study)
	switch len(able) {
	case 0:
		return o, lacksFeatureModel
	case len(form.Study.Recipe().Models):
		o.model = form.Model()
	default: // the best might be one that takes other columns
		o.model = form.Choice("model", "Model", able[0], able)
	}
	return o, nil
}

func drawImportance(ctx context.Context, scene Scene, o explained) (*Drawing, error) {
	m, err := scene.Study.Model(ctx, o.model)
	if err != nil {
		return nil, err
	}
	found, err := scene.Study.Importance(ctx, m)
	if err != nil {
		return nil, err
	}
	split, err := scene.Study.Split(ctx)
	if err != nil {
		return nil, err
	}
	label := "Fall in accuracy (percentage points)"
	if found.ByF1 {
		label = "Fall in macro F1 (percentage points)"
	}
	features := found.Names
	d := Single(m.Title(), importanceCaption(found, split), fallBars(label, features, found.Features, 0))
	if len(features) > mostBars {
		d.Panels[0].Title = fmt.Sprintf("The first %d of %d features", mostBars, len(features))
	}
	if len(features) < len(o.rows.Data.Schema) {
		d.Panels[0].Title = "Runs of features, each shuffled as one"
	}
	if len(found.Groups) == 0 {
		return d, nil
	}
	var groups []string
	for _, g := range o.rows.Groups() {
		groups = append(groups, g.Name)
	}
	together := fallBars(label, groups, found.Groups, 1)
	together.Title = "Groups, each shuffled as one"
	together.Y.Max = max(together.Y.Max, d.Panels[0].Y.Max) // so that all bars are as thick
	d.Panels[0].Title = cmp.Or(d.Panels[0].Title, "Features, one at a time")
	d.Panels = append(d.Panels, together)
	d.Columns = 2
	return d, nil
}

func importanceCaption(found *study.Importance, split *study.Split) string {
	folds := split.How
	if found.Fits < split.Folds.Count {
		folds = fmt.Sprintf("%d of %s", found.Fits, folds)
	}
	return fmt.Sprintf("From %s of %s, in %s. Features that vary together stand in for each other, "+
		"so each may count for little alone.",
		words.Count(found.Shuffles, "shuffle"), words.Count(found.Rows, "held-out row"), folds)
}

// fallBars returns a bar for each of the greatest falls.
func fallBars(label string, names []string, falls []float64, series int) plots.Panel {
	names, points := largest(names, falls, mostBars)
	colors := []color.NRGBA{palette.SeriesColor(series)}
	tenths := plots.Axis{Range: plotter.Range{Max: 100}}
	p := plots.Bars(label, names, points, colors, tenths.Format)
	p.X.Max = max(p.X.Max, 1) // so that noise looks as small as it is
	return p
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
