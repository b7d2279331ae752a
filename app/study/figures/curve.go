package figures

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/plot"

	"ecotone/app/study"
	"ecotone/ml/evaluate"
	"ecotone/ml/parallel"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

const meanOfClasses = "mean of all classes"

var precisionRecall = &Kind{
	Name: "precision-recall", Title: "Precision–recall", Tab: TrainTab,
	Help:  "Each model's held-out precision against its recall, with the area beneath.",
	Needs: []Need{needRows, needModels},
	Options: func(_ context.Context, in *Input) []Option {
		return []Option{
			oneOf("class", "Class", slices.Concat([]string{meanOfClasses}, in.Rows.ClassNames())...),
			someOf("models", "Models", 12, in.Study.Recipe().ModelNames()),
		}
	},
	Draw: func(ctx context.Context, in *Input) (*plots.Figure, error) {
		split, err := in.Study.Split(ctx)
		if err != nil {
			return nil, err
		}
		f := &plots.Figure{Title: "Precision and recall: " + value[string](in, "class"), Caption: "From " + split.How + ". The area is the average precision."}
		unit := plotter.Range{Max: 1}.Pad(0.02)
		panel := plots.Panel{X: plots.Axis{Label: "Recall", Range: unit}, Y: plots.Axis{Label: "Precision", Range: unit}, Plotters: []plot.Plotter{plotter.Grid{}}}
		failure := errors.New("choose at least one model to show")
		for i, name := range value[[]string](in, "models") {
			held, err := in.Study.HeldOut(ctx, name)
			if err != nil {
				failure, in.Unfinished = err, in.Unfinished || errors.Is(err, study.ErrPending)
				continue
			}
			c, err := curveOf(ctx, in, held)
			if err != nil {
				return nil, err
			}
			line := plotter.Stairs(append([]float64{0}, c.Recall...), c.Precision, palette.SeriesColor(i))
			line.Dashed = i >= palette.SeriesColors
			panel.Plotters = append(panel.Plotters, line)
			f.Legend = append(f.Legend, plots.Key{Name: fmt.Sprintf("%.3f  %s", c.Area, name), Color: line.Color, Line: true, Dashed: line.Dashed})
		}
		if f.Legend == nil {
			return nil, failure
		}
		f.Panels = []plots.Panel{panel}
		return f, nil
	},
}

func curveOf(ctx context.Context, in *Input, held study.Standing) (evaluate.Curve, error) {
	if class := slices.Index(in.Rows.ClassNames(), value[string](in, "class")); class >= 0 {
		return evaluate.PrecisionRecall(in.Rows.Data.Y, held.Probabilities, class), nil
	}
	curves := make([]evaluate.Curve, len(in.Rows.Classes))
	err := parallel.For(ctx, len(curves), func(class int) error {
		curves[class] = evaluate.PrecisionRecall(in.Rows.Data.Y, held.Probabilities, class)
		return nil
	})
	if err != nil {
		return evaluate.Curve{}, err
	}
	return evaluate.MeanCurve(curves, 200), nil
}
