package view

import (
	"context"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"gonum.org/v1/plot"

	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml/evaluate"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// Where the folds can be drawn.
const (
	onMap     = "map"
	alongTime = "time"
	alongRows = "rows"
)

var folds = Figure(About{
	Name: "folds", Title: "Folds", Tab: TrainTab,
	Help: "Which rows are held out together: on the map, along time, or down the file.",
}, chooseFolds, drawFolds)

type foldsOptions struct {
	placed
	split *study.Split
	along string

	equalArea bool
}

func chooseFolds(ctx context.Context, form *Form) (o foldsOptions, err error) {
	if o.split, err = form.Study.Split(ctx); err != nil {
		return o, err
	}
	var choices []string
	if o.placed, err = placedRows(ctx, form.Study); err == nil {
		choices = append(choices, onMap)
	} else if o.rows == nil {
		return o, err
	}
	if o.rows.Times() != nil {
		choices = append(choices, alongTime)
		if dividesTime(o.rows.Times(), o.split.Groups) {
			slices.Reverse(choices)
		}
	}
	choices = append(choices, alongRows)
	o.along = form.Choice("along", "Along", choices[0], choices)
	form.Unless(o.along != onMap || o.projected, func() { o.equalArea = form.EqualArea() })
	return o, nil
}

// dividesTime reports whether the groups are a few periods that follow one another.
func dividesTime(days []float64, groups evaluate.Groups) bool {
	periods := make([]plotter.Range, 0, groups.Count)
	for row, group := range groups.Of {
		if int(group) == len(periods) {
			periods = append(periods, plotter.Range{Min: days[row], Max: days[row]})
		}
		periods[group].Min = min(periods[group].Min, days[row])
		periods[group].Max = max(periods[group].Max, days[row])
	}
	covered := 0.0
	for _, period := range periods {
		covered += period.Span()
	}
	whole := plotter.RangeOf(days).Span()
	return covered > whole/2 && covered <= whole
}

func drawFolds(_ context.Context, _ Scene, o foldsOptions) (*Drawing, error) {
	of, titles := foldNames(o.split.Folds)
	colors := palette.ClassColors(len(titles))
	sizes := evaluate.Groups{Of: of, Count: len(titles)}.Sizes()
	keys := make([]plots.Key, len(titles))
	for fold, name := range titles {
		keys[fold] = plots.Key{Name: name, Detail: words.Count(sizes[fold], "row"), Color: colors[fold]}
	}
	var panel plots.Panel
	if o.along == onMap {
		panel = o.world(o.equalArea).Panel(of, colors)
	} else {
		panel = o.strips(of, keys, colors)
	}
	d := Single("Held out: "+o.split.HeldOut, strings.TrimSpace(o.split.How+". "+Trials(o.split)), panel)
	d.Legend = keys
	return d, nil
}

// foldNames names the folds to show, and gives each row's. Forward folds are many, and are shown as one.
func foldNames(f evaluate.Folds) (of []int32, titles []string) {
	if f.Forward {
		return mapped(f.Of, func(fold int32) int32 { return min(fold+1, 1) }), []string{"Only learnt from", "Predicted"}
	}
	for fold := range f.Count {
		titles = append(titles, fmt.Sprint("Fold ", fold+1))
	}
	return f.Of, titles
}

// strips returns a panel with a line of points for each fold.
func (o foldsOptions) strips(of []int32, keys []plots.Key, colors []color.NRGBA) plots.Panel {
	const daysInYear = 365.2425
	x := mapped(o.rows.Source, func(row int) float64 { return float64(o.rows.Sheet.FileRow(row) + 1) })
	axis := plots.Axis{Label: "Row", Whole: true}
	if o.along == alongTime {
		x = o.rows.Times()
		axis = plots.Axis{Label: "Date", Dates: true}
		if plotter.RangeOf(x).Span() > daysInYear {
			x = mapped(x, func(days float64) float64 { return 1970 + days/daysInYear })
			axis = plots.Axis{Label: "Year"}
		}
	}
	axis.Range = plotter.RangeOf(x).Pad(0.02)
	heights := mapped(of, func(fold int32) float64 { return float64(fold) })
	points := plotter.Points{X: x, Y: heights, Class: of, Colors: colors}
	y := plots.Categories("", mapped(keys, func(k plots.Key) string { return k.Name }))
	y.Invert = true
	return plots.Panel{X: axis, Y: y, Plotters: []plot.Plotter{plotter.Grid{}, points}}
}
