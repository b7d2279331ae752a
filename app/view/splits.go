package view

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/plot"

	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml"
	"ecotone/ml/classify/tree"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

const allClasses = "all classes"

var splits = Figure(About{
	Name: "splits", Title: "Splits", Tab: TrainTab,
	Help: "For one feature, the Gini impurity and the information gain of every threshold.",
}, chooseSplits, drawSplits)

type splitsOptions struct {
	rows    *study.Rows
	feature int
	class   int // -1 for all
}

func chooseSplits(ctx context.Context, form *Form) (o splitsOptions, err error) {
	if o.rows, err = form.Study.Rows(ctx); err != nil {
		return o, err
	}
	features, classes := numberNames(o.rows), o.rows.ClassNames()
	if len(features) == 0 {
		return o, lacksNumbers
	}
	o.feature = o.rows.Data.Schema.Index(form.Axis("feature", "Feature", features[0], features))
	o.class = slices.Index(classes, form.Choice("class", "Class", allClasses, append([]string{allClasses}, classes...)))
	return o, nil
}

func drawSplits(_ context.Context, _ Scene, o splitsOptions) (*Drawing, error) {
	all := o.rows.Data
	known := ml.Dataset{X: ml.Matrix{Cols: 1}, Schema: all.Schema[o.feature : o.feature+1], Classes: all.Classes}
	for row, v := range all.X.Column(o.feature) {
		if !math.IsNaN(v) {
			known.X.Data = append(known.X.Data, v)
			known.Y = append(known.Y, all.Y[row])
		}
	}
	known.X.Rows = len(known.Y)
	s, err := tree.Explore(known, 0, int32(o.class))
	if err != nil {
		return nil, err
	}
	d := &Drawing{Figure: splitsFigure(s, known.Schema[0])}
	d.Title = "Splitting all classes"
	if o.class >= 0 {
		d.Title = "Splitting " + o.rows.Classes[o.class].Name + " from the rest"
	}
	return d, nil
}

func splitsFigure(s tree.Splits, feature ml.Variable) plots.Figure {
	x := plots.Axis{Range: plotter.RangeOf(s.Levels).Pad(0.02), Link: "threshold"}
	best, bestGain := s.Threshold(s.Best), s.Gain[s.Best]
	keys := []plots.Key{
		{Name: "At or below the threshold", Color: palette.SeriesColor(0), Line: true},
		{Name: "Above it", Color: palette.SeriesColor(1), Line: true},
		{Name: "Parent", Color: palette.Muted, Line: true, Dashed: true},
		{Name: "Gain", Color: palette.SeriesColor(2), Line: true},
	}
	readout := func(threshold, _ float64) string {
		i := sort.Search(len(s.Levels), func(i int) bool { return s.Levels[i] > threshold }) - 1
		if i < 0 || i >= len(s.Gain) {
			return ""
		}
		return fmt.Sprintf("below %.4f, above %.4f, gain %.4f", s.Left[i], s.Right[i], s.Gain[i])
	}
	highest := max(slices.Max(s.Left), slices.Max(s.Right), s.Parent)
	ends := []float64{x.Min, x.Max}
	impurity := plots.Panel{
		X: x, Y: plots.Axis{Label: "Gini impurity", Range: plotter.Range{Max: highest}.Pad(0.05)},
		Plotters: []plot.Plotter{
			plotter.Grid{},
			plotter.Line{X: ends, Y: []float64{s.Parent, s.Parent}, Color: palette.Muted, Dashed: true},
			plotter.Stairs(s.Levels, s.Left, keys[0].Color),
			plotter.Stairs(s.Levels, s.Right, keys[1].Color),
			plotter.Guide{X: best},
		},
		Readout: readout,
	}
	x.Label = "Threshold: " + Title(feature)
	gain := plots.Panel{
		X: x, Y: plots.Axis{Label: "Information gain", Range: plotter.Range{Max: bestGain}.Pad(0.08)},
		Plotters: []plot.Plotter{
			plotter.Grid{}, plotter.Stairs(s.Levels, s.Gain, keys[3].Color), plotter.Guide{X: best},
			plotter.Line{X: []float64{best}, Y: []float64{bestGain}, Dots: true},
		},
		Readout: readout,
	}
	const caption = "Best, marked: %s ≤ %s, with gain %.4f from a parent impurity of %.4f. All training rows."
	return plots.Figure{
		Caption: fmt.Sprintf(caption, feature.Name, words.Number(best), bestGain, s.Parent),
		Panels:  []plots.Panel{impurity, gain}, Columns: 1, Legend: keys,
	}
}
