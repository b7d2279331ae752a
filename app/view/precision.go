package view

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

var precisionRecall = Figure(About{
	Name: "precision-recall", Title: "Precision–recall", Tab: TrainTab,
	Help: "Each model's held-out precision against its recall, with the area beneath.",
}, choosePrecision, drawPrecision)

type precisionOptions struct {
	rows   *study.Rows
	class  string
	models []string
}

func choosePrecision(ctx context.Context, form *Form) (o precisionOptions, err error) {
	if o.rows, err = form.RowsAndModels(ctx); err != nil {
		return o, err
	}
	models := form.Study.Recipe().ModelNames()
	o.class = form.Choice("class", "Class", meanOfClasses, append([]string{meanOfClasses}, o.rows.ClassNames()...))
	o.models = form.Some("models", "Models", first(models, 12), models)
	return o, nil
}

// sharePanel returns a panel whose axes both run from 0 to 1.
func sharePanel(across, up string) plots.Panel {
	unit := plotter.Range{Max: 1}.Pad(0.02)
	return plots.Panel{
		X: plots.Axis{Label: across, Range: unit}, Y: plots.Axis{Label: up, Range: unit},
		Plotters: []plot.Plotter{plotter.Grid{}},
	}
}

func drawPrecision(ctx context.Context, scene Scene, o precisionOptions) (*Drawing, error) {
	split, err := scene.Study.Split(ctx)
	if err != nil {
		return nil, err
	}
	caption := "From " + split.How + ". The area is the average precision."
	d := Single("Precision and recall: "+o.class, caption, sharePanel("Recall", "Precision"))
	failure := errNoModelShown
	for i, name := range o.models {
		held, err := scene.Study.HeldOut(ctx, name)
		if err != nil {
			failure = err
			d.Unfinished = d.Unfinished || errors.Is(err, study.ErrPending)
			continue
		}
		c, err := o.curve(ctx, held)
		if err != nil {
			return nil, err
		}
		line := plotter.Stairs(append([]float64{0}, c.Recall...), c.Precision, palette.SeriesColor(i))
		line.Dashed = i >= palette.SeriesColors
		d.Panels[0].Plotters = append(d.Panels[0].Plotters, line)
		label := fmt.Sprintf("%.3f  %s", c.Area, held.ModelTitle())
		key := plots.Key{Name: label, Color: line.Color, Line: true, Dashed: line.Dashed}
		d.Legend = append(d.Legend, key)
	}
	if d.Legend == nil {
		return nil, failure
	}
	return d, nil
}

func (o precisionOptions) curve(ctx context.Context, held study.Standing) (evaluate.Curve, error) {
	answers := o.rows.Answers(held.Result)
	if class := slices.Index(o.rows.ClassNames(), o.class); class >= 0 {
		return evaluate.PrecisionRecall(answers.Truth, answers.Probabilities, class), nil
	}
	curves := make([]evaluate.Curve, len(o.rows.Classes))
	err := parallel.For(ctx, len(curves), func(class int) error {
		curves[class] = evaluate.PrecisionRecall(answers.Truth, answers.Probabilities, class)
		return nil
	})
	if err != nil {
		return evaluate.Curve{}, err
	}
	return evaluate.MeanCurve(curves, 200), nil
}
