package view

import (
	"context"
	"math"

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
	surface *study.Surface // if not nil, it answers in place of the model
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
		row := ml.NewMatrix(1, len(p.fitted.Schema))
		p.place(row.Data, at[0], at[1])
		point := p.fitted.Apply(row).Data
		if !ml.Finite(point) {
			return Reaction{}, nil
		}
		text, err := explain(ctx, s.Study, p.Model, point)
		return Reaction{Text: text}, err
	}
}

// inBatches passes use the features of some points, in order, and few enough at once to bound the memory.
func (p Plane) inBatches(ctx context.Context, xs, ys []float64, use func(rows ml.Matrix) error) error {
	const mostValues = 2 << 20
	features := len(p.fitted.Schema)
	room := ml.NewMatrix(min(len(xs), max(mostValues/features, 1)), features)
	for first := 0; first < len(xs); first += room.Rows {
		rows := room.Slice(0, min(room.Rows, len(xs)-first))
		err := parallel.Blocks(ctx, rows.Rows, rows.Block(), func(lo, hi int) error {
			for i := lo; i < hi; i++ {
				p.place(rows.Row(i), xs[first+i], ys[first+i])
			}
			return nil
		})
		if err == nil {
			err = use(rows)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p Plane) predict(ctx context.Context, xs, ys []float64) (ml.Prediction, error) {
	if p.surface != nil {
		return p.surface.Predict(ctx, xs, ys)
	}
	var all ml.Prediction
	err := p.inBatches(ctx, xs, ys, func(rows ml.Matrix) error {
		some, err := p.fitted.Predict(ctx, rows)
		all.Class = append(all.Class, some.Class...)
		all.Confidence = append(all.Confidence, some.Confidence...)
		return err
	})
	return all, err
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
func (p Plane) classifyClaims(ctx context.Context, xs, ys []float64) (classes []int32, err error) {
	oneVsRest, _ := p.fitted.Classifier.(ml.OneVsRest)
	err = p.inBatches(ctx, xs, ys, func(rows ml.Matrix) error {
		prediction, err := p.fitted.Predict(ctx, rows)
		if err != nil {
			return err
		}
		err = parallel.Blocks(ctx, rows.Rows, ml.BlockRows, func(lo, hi int) error {
			claims := make([]int32, hi-lo)
			oneVsRest.Claims(claims, p.fitted.Apply(rows.Slice(lo, hi)))
			for i, n := range claims {
				if n != 1 {
					prediction.Class[lo+i] = int32(len(p.classes)) + min(n, 1)
				}
			}
			return nil
		})
		classes = append(classes, prediction.Class...)
		return err
	})
	return classes, err
}

// fidelity returns the share of the training rows, which lie at xs and ys, whose place has the class that
// the model gives the row itself.
func (p Plane) fidelity(ctx context.Context, s *study.Study, xs, ys []float64) (float64, error) {
	answered, err := s.Answered(ctx, p.Model)
	if err != nil {
		return 0, err
	}
	var sampleX, sampleY []float64
	var answers []int32
	for i, row := range answered.Rows {
		if !math.IsNaN(xs[row] + ys[row]) {
			sampleX, sampleY = append(sampleX, xs[row]), append(sampleY, ys[row])
			answers = append(answers, answered.Classes[i])
		}
	}
	shown, err := p.Classify(ctx, sampleX, sampleY)
	if err != nil {
		return 0, err
	}
	_, differ := differing([][]int32{answers, shown})
	return 1 - differ, nil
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
