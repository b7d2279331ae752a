package view

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"

	"ecotone/app/words"
	"ecotone/ml"
	"ecotone/ml/stats"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

var dependence = Figure(About{
	Name: "dependence", Title: "Dependence", Tab: TrainTab, OfModel: true,
	Help: "Partial dependence: how a class's mean probability changes with one feature alone.",
}, chooseDependence, drawDependence)

type dependenceOptions struct {
	explained
	feature int
	classes []string
}

func chooseDependence(ctx context.Context, form *Form) (o dependenceOptions, err error) {
	if o.explained, err = chooseExplained(ctx, form); err != nil {
		return o, err
	}
	features := o.rows.Data.Schema.Names()
	o.feature = slices.Index(features, form.Axis("feature", "Feature", features[0], features))
	o.classes = commonClasses(form, o.rows, 9)
	return o, nil
}

func drawDependence(ctx context.Context, scene Scene, o dependenceOptions) (*Drawing, error) {
	if len(o.classes) == 0 {
		return nil, errors.New("choose at least one class to show")
	}
	m, err := scene.Study.Model(ctx, o.model)
	if err != nil {
		return nil, err
	}
	found, err := scene.Study.Dependence(ctx, m, o.feature)
	if err != nil {
		return nil, err
	}
	var series []plots.Curve
	var keys []plots.Key
	highest := 1.0
	for class, key := range ClassKeys(o.rows) {
		if !slices.Contains(o.classes, key.Name) {
			continue
		}
		percentages := found.Probabilities.Column(class)
		floats.Scale(100, percentages)
		highest = max(highest, slices.Max(percentages))
		series = append(series, plots.Curve{Y: percentages, Color: key.Color})
		keys = append(keys, key)
	}
	feature := o.rows.Data.Schema[o.feature]
	caption := fmt.Sprintf("The model's mean probability when %s are all given the same %s. %s",
		words.Count(found.Rows, "training row"), feature.Name, shownClasses(o.rows, o.classes))
	up := plots.Axis{Label: "Mean probability (%)", Range: plotter.Range{Max: 1.05 * highest}}
	var panel plots.Panel
	if feature.Type == ml.Category {
		panel = dependenceBars(feature, found.Values, series, up)
	} else {
		up.Min = -0.04 * highest
		panel = dependenceLines(feature, found.Values, series, up)
		panel.Plotters = append(panel.Plotters, decileTicks(o.rows.Data.X.Column(o.feature), up.Min)...)
		caption += "Ticks mark its deciles. "
	}
	d := Single(m.Title(), caption+"Where features vary together, some of those rows could not occur.", panel)
	d.Legend = keys
	return d, nil
}

func dependenceLines(feature ml.Variable, values []float64, series []plots.Curve, up plots.Axis) plots.Panel {
	p := plots.Panel{X: XAxis(feature, values), Y: up, Plotters: []plot.Plotter{plotter.Grid{}}}
	for _, s := range series {
		line := plotter.Line{X: values, Y: s.Y, Color: s.Color, Cased: true, Dots: len(values) <= 12}
		p.Plotters = append(p.Plotters, line)
	}
	return p
}

// decileTicks returns a stroke at each decile of the values, from the foot of the panel most of the way up to 0.
func decileTicks(values []float64, foot float64) []plot.Plotter {
	sorted := stats.NewSample(values)
	var ticks []plot.Plotter
	for decile := 1; decile <= 9; decile++ {
		x := sorted.Quantile(float64(decile) / 10)
		ticks = append(ticks, plotter.Line{X: []float64{x, x}, Y: []float64{foot, foot / 3}, Color: palette.Muted})
	}
	return ticks
}

// dependenceBars has a cluster of bars for each level, with a bar for each series.
func dependenceBars(feature ml.Variable, levels []float64, series []plots.Curve, up plots.Axis) plots.Panel {
	const cluster = 0.8 // of the room for a level
	width := cluster / float64(len(series))
	p := plots.Panel{Y: up, Plotters: []plot.Plotter{plotter.Grid{}}}
	var names []string
	for i, level := range levels {
		names = append(names, feature.Levels[int(level)])
		for k, s := range series {
			left := float64(i) - cluster/2 + float64(k)*width
			across := plotter.Range{Min: left, Max: left + width}
			bar := plotter.Bar{X: across, Y: plotter.Range{Max: s.Y[i]}, Color: s.Color}
			p.Plotters = append(p.Plotters, bar)
		}
	}
	p.X = plots.Categories(feature.Name, names)
	return p
}
