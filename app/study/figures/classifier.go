package figures

import (
	"cmp"
	"context"
	"slices"

	"ecotone/app/study"
	"ecotone/app/study/recipe"
	"ecotone/ml"
	"ecotone/ml/parallel"
	"ecotone/plots"
	"ecotone/plots/palette"
)

// mostPanels is how many models a figure shows side by side unless asked for more.
const mostPanels = 4

func modelsOption(in *Input) Option {
	able := in.Study.FeatureModels()
	o := someOf("models", "Models", mostPanels, able)
	if chosen := in.Study.Recipe().Chosen(); slices.Contains(able, chosen) {
		o.Value = []string{chosen}
	} else if len(able) > mostPanels {
		o.Value = able[:2]
	}
	return o
}

// theBest is the choice of whichever model is chosen, or else scores best.
const theBest = "the best"

// modelOption chooses one model. modelName returns its value as the study takes it.
func modelOption(in *Input) Option {
	return oneOf("model", "Model", slices.Concat([]string{cmp.Or(in.Study.Recipe().Chosen(), theBest)},
		slices.DeleteFunc(in.Study.Recipe().ModelNames(), func(name string) bool { return name == in.Study.Recipe().Chosen() }))...)
}

func modelName(in *Input) string {
	if name := value[string](in, "model"); name != theBest {
		return name
	}
	return ""
}

// plane is a model applied to the points of a panel.
type plane struct {
	model   *study.Model
	fitted  *ml.Fitted // the model's, or what follows its steps
	classes []study.Class
	// features sets row to the features at a point, NaN where they are unknown.
	features func(row []float64, x, y float64)
}

func (p plane) rows(ctx context.Context, xs, ys []float64) (ml.Matrix, error) {
	rows := ml.NewMatrix(len(xs), len(p.fitted.Features))
	return rows, parallel.Blocks(ctx, len(xs), 4096, func(lo, hi int) error {
		for i := lo; i < hi; i++ {
			p.features(rows.Row(i), xs[i], ys[i])
		}
		return nil
	})
}

func (p plane) predict(ctx context.Context, xs, ys []float64) (ml.Prediction, error) {
	rows, err := p.rows(ctx, xs, ys)
	if err != nil {
		return ml.Prediction{}, err
	}
	return p.fitted.Predict(ctx, rows)
}

func (p plane) classify(ctx context.Context, xs, ys []float64) ([]int32, error) {
	prediction, err := p.predict(ctx, xs, ys)
	return prediction.Class, err
}

// ambiguous are the keys of the two further classes that classifyClaims gives.
var ambiguous = []plots.Key{{Name: "No class claims it", Color: palette.RGB(0xF4F4F4), Pale: true}, {Name: "Several claim it", Color: palette.RGB(0x555555), Pale: true}}

// classifyClaims is classify, but a point that not exactly one class claims is given a class past the last.
func (p plane) classifyClaims(ctx context.Context, xs, ys []float64) ([]int32, error) {
	rows, err := p.rows(ctx, xs, ys)
	if err != nil {
		return nil, err
	}
	prediction, err := p.fitted.Predict(ctx, rows)
	if err != nil {
		return nil, err
	}
	oneVsRest, _ := p.fitted.Classifier.(ml.OneVsRest)
	return prediction.Class, parallel.Blocks(ctx, len(xs), ml.BlockRows, func(lo, hi int) error {
		claims := make([]int32, hi-lo)
		oneVsRest.Claims(claims, p.fitted.Apply(rows.Slice(lo, hi)))
		for i, n := range claims {
			if n != 1 {
				prediction.Class[lo+i] = int32(len(p.classes)) + min(n, 1)
			}
		}
		return nil
	})
}

func (p plane) readout(x, y float64) string {
	prediction, err := p.predict(context.Background(), []float64{x}, []float64{y})
	if err != nil || prediction.Class[0] == ml.NoClass {
		return "no data"
	}
	class := p.classes[prediction.Class[0]]
	return class.Name + "  " + class.LongName
}

// ShowChosen forgets which models the figures were set to show, so that they show the chosen one.
func ShowChosen(r *recipe.Recipe) {
	for _, settings := range r.Figures {
		delete(settings, "model")
		delete(settings, "models")
	}
}
