package figures

import (
	"context"
	"fmt"
	"slices"
	"sort"

	"gonum.org/v1/plot"

	"ecotone/app/study"
	"ecotone/ml/classify/tree"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

const allClasses = "all classes"

var splits = &Kind{
	Name: "splits", Title: "Splits", Tab: TrainTab,
	Help:  "For one feature, the Gini impurity and the information gain of every threshold.",
	Needs: []Need{needRows},
	Options: func(_ context.Context, in *Input) []Option {
		return []Option{
			oneOf("feature", "Feature", in.Rows.Data.Names...),
			oneOf("class", "Class", slices.Concat([]string{allClasses}, in.Rows.ClassNames())...),
		}
	},
	Draw: func(_ context.Context, in *Input) (*plots.Figure, error) {
		feature, class := slices.Index(in.Rows.Data.Names, value[string](in, "feature")), slices.Index(in.Rows.ClassNames(), value[string](in, "class"))
		s, err := tree.Explore(in.Rows.Data, feature, int32(class))
		if err != nil {
			return nil, err
		}
		f := splitsFigure(s, in.Rows.Features[feature])
		if f.Title = "Splitting all classes"; class >= 0 {
			f.Title = "Splitting " + in.Rows.Classes[class].Name + " from the rest"
		}
		return f, nil
	},
}

func splitsFigure(s tree.Splits, feature study.Feature) *plots.Figure {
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
	impurity := plots.Panel{
		X: x, Y: plots.Axis{Label: "Gini impurity", Range: plotter.Range{Max: max(slices.Max(s.Left), slices.Max(s.Right), s.Parent)}.Pad(0.05)},
		Plotters: []plot.Plotter{
			plotter.Grid{}, plotter.Line{X: []float64{x.Min, x.Max}, Y: []float64{s.Parent, s.Parent}, Color: palette.Muted, Dashed: true},
			plotter.Stairs(s.Levels, s.Left, keys[0].Color), plotter.Stairs(s.Levels, s.Right, keys[1].Color), plotter.Guide{X: best},
		},
		Readout: readout,
	}
	x.Label = "Threshold: " + feature.Title()
	gain := plots.Panel{
		X: x, Y: plots.Axis{Label: "Information gain", Range: plotter.Range{Max: bestGain}.Pad(0.08)},
		Plotters: []plot.Plotter{
			plotter.Grid{}, plotter.Stairs(s.Levels, s.Gain, keys[3].Color), plotter.Guide{X: best},
			plotter.Line{X: []float64{best}, Y: []float64{bestGain}, Dots: true},
		},
		Readout: readout,
	}
	return &plots.Figure{
		Caption: fmt.Sprintf("Best, marked: %s ≤ %s, with gain %.4f from a parent impurity of %.4f. All training rows.", feature.Name, study.Number(best), bestGain, s.Parent),
		Panels:  []plots.Panel{impurity, gain}, Columns: 1, Legend: keys,
	}
}
