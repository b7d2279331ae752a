package gaussian

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
	"ecotone/ml/internal/moments"
)

// NearestMean takes the classes to be equally likely, round and of one size.
var NearestMean = &ml.ModelKind{
	Declaration: ml.Declaration{
		Name:  "nearest-mean",
		Title: "Nearest mean",
		Help:  "Gives a row the class whose mean is nearest. It is the simplest model, and one for the others to beat.",
	},
	Effort: func(s ml.Shape, _ ml.Values) time.Duration { return effort(s, s.Features, s.Classes*s.Features) },
	Fit:    fitNearestMean,
	Blank:  func() ml.Classifier { return new(linear) },
}

// LDA takes the classes to share one covariance, and to be as likely as they are frequent.
var LDA = &ml.ModelKind{
	Declaration: ml.Declaration{
		Name:  "lda",
		Title: "Linear discriminant",
		Help:  "Draws straight boundaries, taking all classes to have the same shape. It is quick and needs few rows.",
	},
	Effort: func(s ml.Shape, _ ml.Values) time.Duration {
		rank := min(s.Rows, s.Features)
		return effort(s, s.Features*rank/2, s.Classes*s.Features, rank)
	},
	Fit:   fitLDA,
	Blank: func() ml.Classifier { return new(linear) },
}

// linear scores Classes[i] as Weights[i]·(x − Centre) + Offsets[i].
type linear struct {
	Classes []int     `cbor:"Classes"` // those that had rows
	Centre  []float64 `cbor:"Centre"`
	Weights ml.Matrix `cbor:"Weights"`
	Offsets []float64 `cbor:"Offsets"`
}

func fitNearestMean(ctx context.Context, d ml.Dataset, _ ml.Values, _ uint64) (ml.Classifier, error) {
	g, err := moments.ByClass(ctx, d)
	if err != nil {
		return nil, err
	}
	// The variance sets how sure the model is, and never which class it picks.
	variance := cmp.Or(g.Variance(), 1)
	if math.IsInf(variance, 0) {
		return nil, moments.ErrTooLarge
	}
	return newLinear(g, func(int) float64 { return 1 }, func(means ml.Matrix) ml.Matrix {
		weights := ml.NewMatrix(means.Rows, means.Cols)
		floats.ScaleTo(weights.Data, 1/variance, means.Data)
		return weights
	})
}

func fitLDA(ctx context.Context, d ml.Dataset, _ ml.Values, _ uint64) (ml.Classifier, error) {
	g, err := moments.ByClass(ctx, d)
	if err != nil {
		return nil, err
	}
	axes, err := g.Discriminants(ctx)
	if err != nil {
		return nil, err
	}
	return newLinear(g, g.Share, func(means ml.Matrix) ml.Matrix {
		return moments.Product(moments.Product(means, axes.Directions), moments.Transpose(axes.Directions))
	})
}

// newLinear returns the model with the given priors, where divide multiplies rows by the inverse covariance.
func newLinear(g *moments.Groups, prior func(class int) float64, divide func(ml.Matrix) ml.Matrix) (ml.Classifier, error) {
	m := &linear{Classes: g.Present(), Centre: g.Centre()}
	means := moments.Centred(g.Means.Take(m.Classes), m.Centre)
	m.Weights = divide(means)
	for i, class := range m.Classes {
		m.Offsets = append(m.Offsets, math.Log(prior(class))-floats.Dot(m.Weights.Row(i), means.Row(i))/2)
	}
	if !ml.Finite(m.Offsets) {
		return nil, moments.ErrTooLarge
	}
	return m, nil
}

func (m *linear) Probabilities(dst, x ml.Matrix) {
	centred, weights := ml.NewMatrix(fewRows, x.Cols), moments.Right(m.Weights)
	offsets := moments.Right(ml.Matrix{Rows: len(m.Offsets), Cols: 1, Data: m.Offsets})
	classify(dst, x, m.Classes, func(scores moments.Padded, x ml.Matrix) {
		moments.Subtract(centred, x, m.Centre)
		kernel.Product(scores, offsets.Repeat(x.Rows), moments.Left(centred.Slice(0, x.Rows)), weights)
	})
}

func (m *linear) Restore(features, classes int) error {
	if len(m.Centre) != features || len(m.Offsets) != len(m.Classes) || !ml.Finite(m.Centre) || !ml.Finite(m.Offsets) {
		return errors.New("a linear model does not match its features")
	}
	return cmp.Or(checkClasses(m.Classes, classes), m.Weights.Validate(len(m.Classes), features))
}
