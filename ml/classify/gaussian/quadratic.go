package gaussian

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
	"ecotone/ml/internal/moments"
	"ecotone/ml/progress"
)

// QDA gives each class its own covariance S, shrunk to (1 − shrinkage)·S + shrinkage·I.
var QDA = &ml.ModelKind{
	Declaration: ml.Declaration{
		Name:  "qda",
		Title: "Quadratic discriminant",
		Help:  "Draws curved boundaries, giving each class an ellipsoid of its own. Scale the features first.",
		Params: []ml.Param{
			{Name: "shrinkage", Title: "Shrinkage", Type: ml.Float, Default: 0.01, Min: 0, Max: 1,
				Help: "How far each covariance moves toward the identity. More steadies classes with few rows."},
		},
	},
	Effort: func(s ml.Shape, _ ml.Values) time.Duration {
		covariances := slices.Repeat([]int{s.Features}, s.Classes)
		return effort(s, s.Features*s.Features/2, s.Classes*s.Features*(s.Features+6), covariances...)
	},
	Memory: func(s ml.Shape, _ ml.Values) float64 { return 8 * float64(s.Classes) * float64(s.Features*s.Features) },
	Fit:    fitQDA,
	Blank:  func() ml.Classifier { return new(quadratic) },
}

// quadratic scores Classes[i] as Offsets[i] − |Whitenings[i]·(x − Means[i])|² / 2.
type quadratic struct {
	Classes    []int       `cbor:"Classes"` // those that had rows
	Means      ml.Matrix   `cbor:"Means"`
	Whitenings []ml.Matrix `cbor:"Whitenings"`
	Offsets    []float64   `cbor:"Offsets"`
}

func fitQDA(ctx context.Context, d ml.Dataset, v ml.Values, _ uint64) (ml.Classifier, error) {
	g, err := moments.ByClass(ctx, d)
	if err != nil {
		return nil, err
	}
	present, shrinkage := g.Present(), v.Float("shrinkage")
	m := &quadratic{Classes: present, Means: g.Means.Take(present), Whitenings: make([]ml.Matrix, len(present)), Offsets: make([]float64, len(present))}
	meter := progress.Start(ctx, "Measuring the classes", int64(len(present)))
	return m, g.EachCovariance(ctx, func(class int, covariance ml.Matrix) error {
		defer meter.Add(1)
		floats.Scale(1-shrinkage, covariance.Data)
		for j := range covariance.Rows {
			covariance.Row(j)[j] += shrinkage
		}
		w, err := g.Whiten(ctx, covariance)
		i := slices.Index(present, class)
		m.Whitenings[i], m.Offsets[i] = w.Map, math.Log(g.Share(class))-w.LogDeterminant/2
		return err
	})
}

func (m *quadratic) Probabilities(dst, x ml.Matrix) {
	// Both hold a row of x in each column, so that few features still fill the vectors.
	centred, white := moments.NewPadded(x.Cols, fewRows), moments.NewPadded(x.Cols, fewRows)
	classify(dst, x, m.Classes, func(scores moments.Padded, x ml.Matrix) {
		for c, whitening := range m.Whitenings {
			for j, mean := range m.Means.Row(c) {
				to := centred.Row(j)[:x.Rows]
				for i := range to {
					to[i] = x.Data[i*x.Cols+j] - mean
				}
			}
			kernel.Product(white, moments.Padded{}, moments.Left(whitening), centred)
			var squares [fewRows]float64
			for j := range x.Cols {
				for i, v := range (*[fewRows]float64)(white.Row(j)) {
					squares[i] += v * v
				}
			}
			for i, sum := range squares[:x.Rows] {
				scores.Data[i*scores.Stride+c] = m.Offsets[c] - sum/2
			}
		}
	})
}

func (m *quadratic) Restore(features, classes int) error {
	if len(m.Whitenings) != len(m.Classes) || len(m.Offsets) != len(m.Classes) || !ml.Finite(m.Offsets) {
		return errors.New("a quadratic model does not match its classes")
	}
	err := cmp.Or(checkClasses(m.Classes, classes), m.Means.Validate(len(m.Classes), features))
	for _, w := range m.Whitenings {
		err = cmp.Or(err, w.Validate(features, features))
	}
	return err
}
