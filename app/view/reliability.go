package view

import (
	"context"
	"fmt"
	"image/color"
	"slices"

	"ecotone/app/study"
	"ecotone/ml/evaluate"
	"ecotone/ml/trust"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// fewestToPlot is the least rows whose share that is right says anything.
const fewestToPlot = 5

var reliability = Figure(About{
	Name: "reliability", Title: "Reliability", Tab: TrainTab, OfModel: true,
	Help: "How often a model is right against how sure it is, before and after calibration.",
}, chooseModel, drawReliability)

// oneModel is the training rows and the name of a model.
type oneModel struct {
	rows  *study.Rows
	model string
}

func chooseModel(ctx context.Context, form *Form) (oneModel, error) {
	rows, err := form.RowsAndModels(ctx)
	return oneModel{rows: rows, model: form.Model()}, err
}

func drawReliability(ctx context.Context, scene Scene, o oneModel) (*Drawing, error) {
	held, err := scene.Study.HeldOut(ctx, o.model)
	if err != nil {
		return nil, err
	}
	split, err := scene.Study.Split(ctx)
	if err != nil {
		return nil, err
	}
	scored := evaluate.Folds{Of: evaluate.Scored(split.Folds, split.Folds.Of), Count: split.Folds.Count}
	raw, calibrated, err := trust.Assess(ctx, o.rows.Answers(held.Result), scored)
	if err != nil {
		return nil, err
	}
	const method = "Each fold is calibrated on the others."
	caption := fmt.Sprintf("From %s. %s A point needs %d rows.", split.How, method, fewestToPlot)
	f := plots.Figure{Title: "Reliability: " + held.ModelTitle(), Caption: caption, Columns: 2}
	diagonal := plotter.Line{X: []float64{0, 1}, Y: []float64{0, 1}, Color: palette.Ink, Width: 1, Dashed: true}
	curves := sharePanel("Confidence", "Share that is right")
	curves.Plotters = append(curves.Plotters, diagonal)
	kinds := []string{"Raw", "Calibrated"}
	for i, r := range []trust.Reliability{raw, calibrated} {
		line := plotter.Line{Color: palette.SeriesColor(i), Dots: true}
		for _, b := range r.Bins {
			if b.Rows >= fewestToPlot {
				line.X = append(line.X, b.Confidence())
				line.Y = append(line.Y, b.Accuracy())
			}
		}
		curves.Plotters = append(curves.Plotters, line)
		name := fmt.Sprintf("%s, Brier score %.3f", kinds[i], r.Brier)
		f.Legend = append(f.Legend, plots.Key{Name: name, Color: line.Color, Line: true})
	}
	ideal := plots.Key{Name: "As often right as sure", Color: diagonal.Color, Line: true, Dashed: true}
	f.Legend = append(f.Legend, ideal)
	f.Panels = []plots.Panel{curves, binCounts(raw, calibrated)}
	return &Drawing{Figure: f}, nil
}

// binCounts has a pair of bars for each bin that has rows, the surest first.
func binCounts(raw, calibrated trust.Reliability) plots.Panel {
	var names []string
	var counts []float64
	bins := float64(len(raw.Bins))
	for i := range slices.Backward(raw.Bins[:]) {
		if raw.Bins[i].Rows+calibrated.Bins[i].Rows > 0 {
			span := fmt.Sprintf("%.1f–%.1f", float64(i)/bins, float64(i+1)/bins)
			names = append(names, span+" raw", "calibrated")
			counts = append(counts, float64(raw.Bins[i].Rows), float64(calibrated.Bins[i].Rows))
		}
	}
	colors := []color.NRGBA{palette.SeriesColor(0), palette.SeriesColor(1)}
	return plots.Bars("Rows at each confidence", names, counts, colors, whole)
}
