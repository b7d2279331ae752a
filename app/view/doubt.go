package view

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"

	"ecotone/ml"
	"ecotone/ml/trust"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// Doubts says which of the layers to draw that show where not to trust a model.
type Doubts struct{ Unfamiliar, Confidence, Disagreement bool }

// Doubts declares those choices for a figure of so many models.
func (f *Form) Doubts(models int) Doubts {
	d := Doubts{
		Unfamiliar: f.Switch("unfamiliar", "Hatch the unfamiliar", true),
		Confidence: f.Switch("confidence", "Fade with confidence", false),
	}
	if models > 1 {
		d.Disagreement = f.Switch("disagreement", "Mark disagreement", false)
	}
	return d
}

// Area is the part of some planes over which their disagreement is measured, and what it is called.
type Area struct {
	X, Y plotter.Range
	Name string
}

// Layers returns the chosen layers for each plane, and their legend entries.
func (d Doubts) Layers(ctx context.Context, s Scene, planes []Plane, area Area) ([][]plot.Plotter, []plots.Key, error) {
	layers := make([][]plot.Plotter, len(planes))
	var keys []plots.Key
	if d.Confidence {
		for i, p := range planes {
			calibration, err := s.Study.Calibration(ctx, p.Model.Name())
			if err != nil {
				return nil, nil, err
			}
			layers[i] = []plot.Plotter{p.fade(calibration)}
		}
		keys = confidenceKeys()
	}
	everywhere := func(layer plot.Plotter, key plots.Key) {
		for i := range layers {
			layers[i] = append(layers[i], layer)
		}
		keys = append(keys, key)
	}
	if d.Unfamiliar {
		if hatch, ok := planes[0].unfamiliar(ctx, s); ok {
			everywhere(hatch, unfamiliarKey)
		}
	}
	if d.Disagreement {
		hatch, key, err := disagreement(ctx, planes, area)
		if err != nil {
			return nil, nil, err
		}
		everywhere(hatch, key)
	}
	return layers, keys, nil
}

// unfamiliar returns the hatching of what is unlike the training rows, unless that cannot be judged, as with too few rows.
func (p Plane) unfamiliar(ctx context.Context, s Scene) (plotter.Hatch, bool) {
	if p.surface != nil {
		where := func(ctx context.Context, xs, ys []float64) ([]bool, error) {
			return p.surface.Familiarity.Unfamiliar(ctx, ml.FromColumns(xs, ys))
		}
		return plotter.Hatch{Pattern: plotter.Stripes, Where: where}, p.surface.Familiarity != nil
	}
	var familiarity *trust.Familiarity
	var err error
	if p.fitted == p.Model.Fitted {
		familiarity, err = s.Study.Familiarity(ctx)
	} else {
		familiarity, err = s.Study.FamiliarityAfter(ctx, p.Model)
	}
	where := func(ctx context.Context, xs, ys []float64) (all []bool, err error) {
		err = p.inBatches(ctx, xs, ys, func(rows ml.Matrix) error {
			some, err := familiarity.Unfamiliar(ctx, rows)
			all = append(all, some...)
			return err
		})
		return all, err
	}
	return plotter.Hatch{Pattern: plotter.Stripes, Where: where}, err == nil
}

func disagreement(ctx context.Context, planes []Plane, area Area) (plotter.Hatch, plots.Key, error) {
	const side = 160
	xs, ys := make([]float64, side*side), make([]float64, side*side)
	for k := range xs {
		xs[k] = area.X.Min + area.X.Span()*(float64(k%side)+0.5)/side
		ys[k] = area.Y.Min + area.Y.Span()*(float64(k/side)+0.5)/side
	}
	_, share, err := disagree(ctx, planes, xs, ys)
	where := func(ctx context.Context, xs, ys []float64) ([]bool, error) {
		differ, _, err := disagree(ctx, planes, xs, ys)
		return differ, err
	}
	key := plots.Key{Name: fmt.Sprintf("Models disagree: %.1f%% of %s", 100*share, area.Name), Pattern: plotter.Stipple}
	return plotter.Hatch{Pattern: plotter.Stipple, Where: where}, key, err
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

func (p Plane) fade(calibration *trust.Calibration) plotter.Fade {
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

func disagree(ctx context.Context, planes []Plane, xs, ys []float64) (differ []bool, share float64, err error) {
	answers := make([][]int32, len(planes))
	for i, p := range planes {
		if answers[i], err = p.Classify(ctx, xs, ys); err != nil {
			return nil, 0, err
		}
	}
	differ, share = differing(answers)
	return differ, share, nil
}

// differing returns where the models' answers are not all the same, and the share of the classified points that is.
func differing(answers [][]int32) (differ []bool, share float64) {
	classified := 0
	differ = Where(len(answers[0]), func(i int) bool {
		if answers[0][i] != ml.NoClass {
			classified++
		}
		return slices.ContainsFunc(answers, func(other []int32) bool { return other[i] != answers[0][i] })
	})
	return differ, float64(CountOf(differ)) / float64(max(classified, 1))
}
