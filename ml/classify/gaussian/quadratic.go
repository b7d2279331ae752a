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
	Effort: func(s ml.Shape, v ml.Values) time.Duration {
		if isThin(s.Rows, s.Features, v) {
			rows := s.Rows / max(s.Classes, 1)
			return effort(s, 2*s.Features*rows, s.Features*(s.Rows+6*s.Classes), slices.Repeat([]int{rows}, s.Classes)...)
		}
		covariances := slices.Repeat([]int{s.Features}, s.Classes)
		return effort(s, s.Features*s.Features/2, s.Classes*s.Features*(s.Features+6), covariances...)
	},
	Memory: func(s ml.Shape, v ml.Values) float64 {
		if isThin(s.Rows, s.Features, v) {
			return s.Bytes()
		}
		return 8 * float64(s.Classes) * float64(s.Features*s.Features)
	},
	Fit:   fitQDA,
	Blank: func() ml.Classifier { return new(quadratic) },
}

// isThin reports whether so few rows are best described by the directions that they span, and not by covariances.
func isThin(rows, features int, v ml.Values) bool {
	const leastShrinkage = 1e-6 // with less, the difference in a score would be lost to rounding
	return rows < features && v.Float("shrinkage") >= leastShrinkage
}

// quadratic scores Classes[i] as Offsets[i] − |Whitenings[i]·d|² / 2, where d = x − Means[i].
// With a Floor, that square is instead what is taken from |d|² / Floor.
type quadratic struct {
	Classes    []int       `cbor:"Classes"` // those that had rows
	Means      ml.Matrix   `cbor:"Means"`
	Whitenings []ml.Matrix `cbor:"Whitenings"`
	Offsets    []float64   `cbor:"Offsets"`
	Floor      float64     `cbor:"Floor,omitempty"` // the variance in the directions that no whitening has
}

func fitQDA(ctx context.Context, d ml.Dataset, v ml.Values, _ uint64) (ml.Classifier, error) {
	g, err := moments.ByClass(ctx, d)
	if err != nil {
		return nil, err
	}
	present, shrinkage := g.Present(), v.Float("shrinkage")
	m := &quadratic{Classes: present, Means: g.Means.Take(present), Whitenings: make([]ml.Matrix, len(present)), Offsets: make([]float64, len(present))}
	meter := progress.Start(ctx, "Measuring the classes", int64(len(present)))
	keep := func(class int, w moments.Whitening) {
		i := slices.Index(present, class)
		m.Whitenings[i], m.Offsets[i] = w.Map, math.Log(g.Share(class))-w.LogDeterminant/2
		meter.Add(1)
	}
	if isThin(d.X.Rows, d.X.Cols, v) {
		m.Floor = shrinkage
		return m, g.EachPrincipal(ctx, func(class int, axes moments.Axes) { keep(class, overFloor(axes, shrinkage)) })
	}
	return m, g.EachCovariance(ctx, func(class int, covariance ml.Matrix) error {
		floats.Scale(1-shrinkage, covariance.Data)
		for j := range covariance.Rows {
			covariance.Row(j)[j] += shrinkage
		}
		w, err := g.Whiten(ctx, covariance)
		keep(class, w)
		return err
	})
}

// overFloor returns what a class's axes, which it overwrites, add to a round covariance of the given shrinkage.
func overFloor(axes moments.Axes, shrinkage float64) moments.Whitening {
	w := moments.Whitening{Map: axes.Directions, LogDeterminant: float64(axes.Directions.Cols) * math.Log(shrinkage)}
	for i := range w.Map.Rows {
		variance := (1-shrinkage)*axes.Variances[i] + shrinkage
		w.LogDeterminant += math.Log(variance / shrinkage)
		floats.Scale(math.Sqrt(1/shrinkage-1/variance), w.Map.Row(i))
	}
	return w
}

func (m *quadratic) Probabilities(dst, x ml.Matrix) {
	// Both hold a row of x in each column, so that few features still fill the vectors.
	centred, room := moments.NewPadded(x.Cols, fewRows), moments.NewPadded(x.Cols, fewRows)
	classify(dst, x, m.Classes, func(scores moments.Padded, x ml.Matrix) {
		for c, whitening := range m.Whitenings {
			for j, mean := range m.Means.Row(c) {
				to := centred.Row(j)[:x.Rows]
				for i := range to {
					to[i] = x.Data[i*x.Cols+j] - mean
				}
			}
			white := room.Slice(0, whitening.Rows)
			kernel.Product(white, moments.Padded{}, moments.Left(whitening), centred)
			squares := columnSquares(white)
			if m.Floor > 0 {
				for i, whole := range columnSquares(centred) {
					squares[i] = whole/m.Floor - squares[i]
				}
			}
			for i, sum := range squares[:x.Rows] {
				scores.Data[i*scores.Stride+c] = m.Offsets[c] - sum/2
			}
		}
	})
}

// columnSquares returns the sum of the squares in each of a matrix's fewRows columns.
func columnSquares(m moments.Padded) (sums [fewRows]float64) {
	for j := range m.Rows {
		for i, v := range (*[fewRows]float64)(m.Row(j)) {
			sums[i] += v * v
		}
	}
	return sums
}

func (m *quadratic) Restore(features, classes int) error {
	if len(m.Whitenings) != len(m.Classes) || len(m.Offsets) != len(m.Classes) || !ml.Finite(m.Offsets) || !(m.Floor >= 0 && m.Floor <= 1) {
		return errors.New("a quadratic model does not match its classes")
	}
	err := cmp.Or(checkClasses(m.Classes, classes), m.Means.Validate(len(m.Classes), features))
	for _, w := range m.Whitenings {
		directions := features
		if m.Floor > 0 {
			directions = min(max(w.Rows, 1), features)
		}
		err = cmp.Or(err, w.Validate(directions, features))
	}
	return err
}
