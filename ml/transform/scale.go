// Package transform declares the steps that prepare features for a model.
package transform

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
	"ecotone/ml/stats"
)

// Standard maps x to (x − mean) / deviation, with the population deviation.
var Standard = scaling(ml.Declaration{
	Name:  "standard",
	Title: "Standardise",
	Help:  "Gives each feature mean 0 and standard deviation 1, so that each counts alike in a distance.",
}, nil, func(column []float64, _ ml.Values) (centre, spread float64) {
	return stat.PopMeanStdDev(column, nil)
})

// MinMax maps x to (x − min) / (max − min). Values beyond the bounds are not clipped.
var MinMax = scaling(ml.Declaration{
	Name:  "minmax",
	Title: "Min–max",
	Help:  "Maps each feature's range, or fixed bounds, onto 0 to 1.",
	Params: []ml.Param{
		{Name: "min", Title: "Lowest", Type: ml.Float, Unset: "from the data",
			Min: -math.MaxFloat64, Max: math.MaxFloat64,
			Help: "The value that becomes 0."},
		{Name: "max", Title: "Highest", Type: ml.Float, Unset: "from the data",
			Min: -math.MaxFloat64, Max: math.MaxFloat64,
			Help: "The value that becomes 1."},
	},
}, ordered("min", "max"), func(column []float64, v ml.Values) (centre, spread float64) {
	lo, hi := stats.Range(column)
	if v.Has("min") {
		lo = v.Float("min")
	}
	if v.Has("max") {
		hi = v.Float("max")
	}
	return lo, hi - lo
})

// Robust maps x to (x − median) / (high percentile − low percentile).
var Robust = scaling(ml.Declaration{
	Name:  "robust",
	Title: "Robust scale",
	Help:  "Centres each feature on its median and divides by a range of percentiles, so that outliers count for little.",
	Params: []ml.Param{
		{Name: "low", Title: "Low percentile", Type: ml.Float, Default: 25.0, Min: 0, Max: 100,
			Help: "The percentile at the bottom of the range."},
		{Name: "high", Title: "High percentile", Type: ml.Float, Default: 75.0, Min: 0, Max: 100,
			Help: "The percentile at the top of the range."},
	},
}, ordered("low", "high"), func(column []float64, v ml.Values) (centre, spread float64) {
	s := stats.NewSample(column)
	return s.Quantile(0.5), s.Quantile(v.Float("high")/100) - s.Quantile(v.Float("low")/100)
})

// ordered returns the check that one parameter lies below another.
func ordered(low, high string) func(ml.Shape, ml.Values) error {
	return func(_ ml.Shape, v ml.Values) error {
		if v.Has(low) && v.Has(high) && v.Float(low) >= v.Float(high) {
			return errors.New(low + " must be below " + high)
		}
		return nil
	}
}

// scaling declares a step that shifts and divides each column by what measure finds in it.
func scaling(decl ml.Declaration, check func(ml.Shape, ml.Values) error,
	measure func(column []float64, v ml.Values) (centre, spread float64),
) *ml.StepKind {
	fit := func(ctx context.Context, d ml.Dataset, columns []int, variants []ml.Values) ([]ml.Transformer, error) {
		s := &scaler{Centre: make([]float64, d.X.Cols), Spread: slices.Repeat([]float64{1}, d.X.Cols)}
		return []ml.Transformer{s}, d.X.EachColumn(ctx, columns, func(i int, values []float64) error {
			j := columns[i]
			centre, spread := measure(values, variants[0])
			if !ml.Finite([]float64{centre, spread}) {
				return tooWide(d.Schema[j].Name)
			}
			if spread < 0 {
				return errors.New("every value of " + d.Schema[j].Name + " lies beyond the fixed bound")
			}
			s.Centre[j], s.Spread[j] = centre, usableSpread(centre, spread)
			return nil
		})
	}
	return &ml.StepKind{Declaration: decl, Check: check, Fit: fit, Blank: func() ml.Transformer { return new(scaler) }}
}

func tooWide(name string) error { return errors.New("the range of " + name + " is too wide to scale") }

// isRounding reports whether a spread about the centre is no more than rounding leaves.
func isRounding(centre, spread float64) bool { return spread <= 1e-13*math.Abs(centre) }

// usableSpread returns 1 for a column that is constant but for rounding, as one can be within a fold.
func usableSpread(centre, spread float64) float64 {
	if isRounding(centre, spread) {
		return 1
	}
	return spread
}

// scaler maps column j to (x − Centre[j]) / Spread[j].
type scaler struct {
	Centre []float64 `cbor:"Centre"`
	Spread []float64 `cbor:"Spread"`
}

// onCopy is Apply for a transformer that works in place.
func onCopy(t ml.InPlace, x ml.Matrix) ml.Matrix {
	x = x.Clone()
	t.Overwrite(x)
	return x
}

func (s *scaler) Apply(x ml.Matrix) ml.Matrix { return onCopy(s, x) }

func (s *scaler) Overwrite(x ml.Matrix) {
	const cached = 2048 // values, which stay in the nearest cache from one pass to the next
	for rows := range slices.Chunk(x.Data, x.Cols*max(cached/x.Cols, 1)) {
		kernel.SubtractRows(rows, rows, s.Centre)
		kernel.DivideRows(rows, rows, s.Spread)
	}
}

func (s *scaler) Names(in []string) []string { return in }

func (s *scaler) Invert(column int, v float64) float64 { return v*s.Spread[column] + s.Centre[column] }

func (s *scaler) Restore(features int) error {
	if len(s.Centre) != features || len(s.Spread) != features {
		return errors.New("a scaling step does not match its features")
	}
	if !ml.Finite(s.Centre) || !ml.Finite(s.Spread) || slices.ContainsFunc(s.Spread, func(v float64) bool { return v <= 0 }) {
		return errors.New("a scaling step has no usable scale")
	}
	return nil
}
