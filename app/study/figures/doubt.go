package figures

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"

	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/shape"
	"ecotone/ml/trust"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// doubtOptions switch the layers that show where not to trust a model.
func doubtOptions(several bool) []Option {
	options := []Option{{Name: "unfamiliar", Label: "Hatch the unfamiliar", Value: true}, {Name: "confidence", Label: "Fade with confidence", Value: false}}
	if several {
		options = append(options, Option{Name: "disagreement", Label: "Mark disagreement", Value: false})
	}
	return options
}

// severalModels reports whether the figure shows more than one model.
func severalModels(in *Input) bool {
	shown, _ := in.settled(modelsOption(in)).([]string)
	return len(shown) > 1
}

var unfamiliarKey = plots.Key{Name: "Unlike the training data", Pattern: plotter.Stripes}

// confidenceKeys show how far a colour fades.
func confidenceKeys() []plots.Key {
	var keys []plots.Key
	for _, p := range []float64{1, 0.75, 0.5} {
		keys = append(keys, plots.Key{Name: fmt.Sprintf("%.0f%% sure", 100*p), Color: plotter.Faded(palette.RGB(0x5E6873), p)})
	}
	return keys
}

// doubts is the layers of a figure whose panels each show one plane.
type doubts struct {
	layers [][]plot.Plotter // for each plane
	keys   []plots.Key
}

// newDoubts returns the layers that the options ask for. Disagreement is measured over the given ranges, which make up what.
// Familiarity is nil if it cannot be judged.
func newDoubts(ctx context.Context, in *Input, planes []plane, familiarity *trust.Familiarity, x, y plotter.Range, what string) (doubts, error) {
	d := doubts{layers: make([][]plot.Plotter, len(planes))}
	if value[bool](in, "confidence") {
		for i, p := range planes {
			calibration, err := in.Study.Calibration(ctx, p.model.Name())
			if err != nil {
				return d, err
			}
			d.layers[i] = []plot.Plotter{p.fade(calibration)}
		}
		d.keys = confidenceKeys()
	}
	everywhere := func(layer plot.Plotter, key plots.Key) {
		for i := range d.layers {
			d.layers[i] = append(d.layers[i], layer)
		}
		d.keys = append(d.keys, key)
	}
	if value[bool](in, "unfamiliar") && familiarity != nil {
		everywhere(plotter.Hatch{Pattern: plotter.Stripes, Where: func(ctx context.Context, xs, ys []float64) ([]bool, error) {
			rows, err := planes[0].rows(ctx, xs, ys)
			if err != nil {
				return nil, err
			}
			return familiarity.Unfamiliar(ctx, rows)
		}}, unfamiliarKey)
	}
	if value[bool](in, "disagreement") {
		const side = 160
		xs, ys := make([]float64, side*side), make([]float64, side*side)
		for k := range xs {
			xs[k], ys[k] = x.Min+x.Span()*(float64(k%side)+0.5)/side, y.Min+y.Span()*(float64(k/side)+0.5)/side
		}
		_, share, err := disagree(ctx, planes, xs, ys)
		if err != nil {
			return d, err
		}
		everywhere(plotter.Hatch{Pattern: plotter.Stipple, Where: func(ctx context.Context, xs, ys []float64) ([]bool, error) {
			differ, _, err := disagree(ctx, planes, xs, ys)
			return differ, err
		}}, plots.Key{Name: fmt.Sprintf("Models disagree: %.1f%% of %s", 100*share, what), Pattern: plotter.Stipple})
	}
	return d, nil
}

func (p plane) fade(calibration *trust.Calibration) plotter.Fade {
	return func(ctx context.Context, xs, ys []float64) ([]float64, error) {
		prediction, err := p.predict(ctx, xs, ys)
		for i, top := range prediction.Confidence {
			if !math.IsNaN(top) {
				prediction.Confidence[i] = calibration.Confidence(top)
			}
		}
		return prediction.Confidence, err
	}
}

func disagree(ctx context.Context, planes []plane, xs, ys []float64) (differ []bool, share float64, err error) {
	answers := make([][]int32, len(planes))
	for i, p := range planes {
		if answers[i], err = p.classify(ctx, xs, ys); err != nil {
			return nil, 0, err
		}
	}
	differ, share = differing(answers)
	return differ, share, nil
}

// differing returns where the models' answers are not all the same, and the share of the classified points that is.
func differing(answers [][]int32) (differ []bool, share float64) {
	classified := 0
	differ = where(len(answers[0]), func(i int) bool {
		if answers[0][i] != ml.NoClass {
			classified++
		}
		return slices.ContainsFunc(answers, func(other []int32) bool { return other[i] != answers[0][i] })
	})
	return differ, float64(countOf(differ)) / float64(max(classified, 1))
}

// familiarityOf returns the study's familiarity if the figure wants it, and nil if it cannot be had, as with too few rows for folds.
func familiarityOf(ctx context.Context, in *Input) *trust.Familiarity {
	if !value[bool](in, "unfamiliar") {
		return nil
	}
	familiarity, _ := in.Study.Familiarity(ctx)
	return familiarity
}

// explaining returns the click that explains the class of a point, where planes[i] is drawn in panel first+i.
func explaining(s *study.Study, planes []plane, first int) func(context.Context, int, shape.Point) (Reaction, error) {
	return func(ctx context.Context, panel int, at shape.Point) (r Reaction, err error) {
		p := planes[max(panel-first, 0)]
		rows, err := p.rows(ctx, at[:1], at[1:])
		if point := p.fitted.Apply(rows).Data; err == nil && ml.Finite(point) {
			r.Text, err = s.Explain(ctx, p.model, point)
		}
		return r, err
	}
}
