package view

import (
	"context"

	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/parallel"
	"ecotone/ml/shape"
	"ecotone/plots"
	"ecotone/plots/palette"
)

// Plane is a model applied to the points of a panel.
type Plane struct {
	Model *study.Model

	fitted  *ml.Fitted // the model's, or what follows its steps
	classes []study.Class
	place   func(row []float64, x, y float64)
}

// Planes returns a plane for each named model. Place sets row to the features at a point, NaN where they are unknown.
func (s Scene) Planes(ctx context.Context, models []string, place func(row []float64, x, y float64)) ([]Plane, error) {
	if len(models) == 0 {
		return nil, errNoModelShown
	}
	fitted, err := s.Study.Models(ctx, models)
	if err != nil {
		return nil, err
	}
	rows, err := s.Study.Rows(ctx)
	if err != nil {
		return nil, err
	}
	planes := make([]Plane, len(fitted))
	for i, m := range fitted {
		planes[i] = Plane{Model: m, fitted: m.Fitted, classes: rows.Classes, place: place}
	}
	return planes, nil
}

// skipSteps makes the plane one of what comes out of the model's steps.
func (p *Plane) skipSteps() {
	m := p.Model
	noSteps := ml.Chain{Schema: ml.Numbers(m.Names()...)}
	p.fitted = &ml.Fitted{Chain: noSteps, Classifier: m.Classifier, Classes: m.Classes}
}

// Explaining returns the click that explains the class of a point, where planes[i] is drawn in panel first+i.
func (s Scene) Explaining(planes []Plane, first int) func(context.Context, int, shape.Point) (Reaction, error) {
	return func(ctx context.Context, panel int, at shape.Point) (Reaction, error) {
		p := planes[max(panel-first, 0)]
		rows, err := p.rows(ctx, at[:1], at[1:])
		if err != nil {
			return Reaction{}, err
		}
		point := p.fitted.Apply(rows).Data
		if !ml.Finite(point) {
			return Reaction{}, nil
		}
		text, err := explain(ctx, s.Study, p.Model, point)
		return Reaction{Text: text}, err
	}
}

func (p Plane) rows(ctx context.Context, xs, ys []float64) (ml.Matrix, error) {
	rows := ml.NewMatrix(len(xs), len(p.fitted.Schema))
	return rows, parallel.Blocks(ctx, len(xs), 4096, func(lo, hi int) error {
		for i := lo; i < hi; i++ {
			p.place(rows.Row(i), xs[i], ys[i])
		}
		return nil
	})
}

func (p Plane) predict(ctx context.Context, xs, ys []float64) (ml.Prediction, error) {
	rows, err := p.rows(ctx, xs, ys)
	if err != nil {
		return ml.Prediction{}, err
	}
	return p.fitted.Predict(ctx, rows)
}

// Classify returns the class at each point.
func (p Plane) Classify(ctx context.Context, xs, ys []float64) ([]int32, error) {
	prediction, err := p.predict(ctx, xs, ys)
	return prediction.Class, err
}

// ambiguous are the keys of the two further classes that classifyClaims gives.
var ambiguous = []plots.Key{
	{Name: "No class claims it", Color: palette.RGB(0xF4F4F4), Pale: true},
	{Name: "Several claim it", Color: palette.RGB(0x555555), Pale: true},
}

// classifyClaims is Classify, but a point that not exactly one class claims is given a class past the last.
func (p Plane) classifyClaims(ctx context.Context, xs, ys []float64) ([]int32, error) {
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

// Readout names the class at a point.
func (p Plane) Readout(x, y float64) string {
	prediction, err := p.predict(context.Background(), []float64{x}, []float64{y})
	if err != nil || prediction.Class[0] == ml.NoClass {
		return "no data"
	}
	class := p.classes[prediction.Class[0]]
	return class.Name + "  " + class.Detail()
}
