package figures

import (
	"context"
	"fmt"
	"image/color"
	"strconv"

	"gonum.org/v1/plot"

	"ecotone/ml/trust"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// fewestToPlot is the least rows whose share that is right says anything.
const fewestToPlot = 5

var reliability = &Kind{
	Name: "reliability", Title: "Reliability", Tab: TrainTab,
	Help:    "How often a model is right against how sure it is, before and after calibration.",
	Needs:   []Need{needRows, needModels},
	Options: func(_ context.Context, in *Input) []Option { return []Option{modelOption(in)} },
	Draw:    drawReliability,
}

func drawReliability(ctx context.Context, in *Input) (*plots.Figure, error) {
	held, err := in.Study.HeldOut(ctx, modelName(in))
	if err != nil {
		return nil, err
	}
	split, err := in.Study.Split(ctx)
	if err != nil {
		return nil, err
	}
	raw, calibrated, err := trust.Assess(ctx, in.Rows.Answers(held), split.Folds)
	if err != nil {
		return nil, err
	}
	f := &plots.Figure{Title: "Reliability: " + held.Model, Caption: "From " + split.How + ". Each fold is calibrated on the others.", Columns: 2}
	f.Caption += fmt.Sprintf(" A point needs %d rows.", fewestToPlot)
	unit := plotter.Range{Max: 1}.Pad(0.02)
	diagonal := plotter.Line{X: []float64{0, 1}, Y: []float64{0, 1}, Color: palette.Ink, Width: 1, Dashed: true}
	curves := plots.Panel{X: plots.Axis{Label: "Confidence", Range: unit}, Y: plots.Axis{Label: "Share that is right", Range: unit}, Plotters: []plot.Plotter{plotter.Grid{}, diagonal}}
	for i, r := range []trust.Reliability{raw, calibrated} {
		line := plotter.Line{Color: palette.SeriesColor(i), Dots: true}
		for _, b := range r.Bins {
			if b.Rows >= fewestToPlot {
				line.X, line.Y = append(line.X, b.Confidence()), append(line.Y, b.Accuracy())
			}
		}
		curves.Plotters = append(curves.Plotters, line)
		f.Legend = append(f.Legend, plots.Key{Name: fmt.Sprintf("%s, Brier score %.3f", []string{"Raw", "Calibrated"}[i], r.Brier), Color: line.Color, Line: true})
	}
	f.Legend = append(f.Legend, plots.Key{Name: "As often right as sure", Color: diagonal.Color, Line: true, Dashed: true})
	f.Panels = []plots.Panel{curves, binCounts(raw, calibrated)}
	return f, nil
}

// binCounts has a pair of bars for each bin that has rows, the surest first.
func binCounts(raw, calibrated trust.Reliability) plots.Panel {
	var names []string
	var counts []float64
	for bins, i := float64(len(raw.Bins)), len(raw.Bins)-1; i >= 0; i-- {
		if raw.Bins[i].Rows+calibrated.Bins[i].Rows > 0 {
			span := fmt.Sprintf("%.1f–%.1f", float64(i)/bins, float64(i+1)/bins)
			names, counts = append(names, span+" raw", "calibrated"), append(counts, float64(raw.Bins[i].Rows), float64(calibrated.Bins[i].Rows))
		}
	}
	colors := []color.NRGBA{palette.SeriesColor(0), palette.SeriesColor(1)}
	return plots.Bars("Rows at each confidence", names, counts, colors, func(rows float64) string { return strconv.Itoa(int(rows)) })
}
