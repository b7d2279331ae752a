package transform

import (
	"context"
	"errors"
	"math"
	"slices"

	"ecotone/ml"
	"ecotone/ml/parallel"
)

// YeoJohnson bends each column by the power that makes it most nearly normal, and standardises it.
var YeoJohnson = &ml.StepKind{
	Declaration: ml.Declaration{
		Name:  "yeo-johnson",
		Title: "Yeo-Johnson",
		Help:  "Makes skewed features, such as precipitation, more nearly normal, and then standardises them.",
		Params: []ml.Param{
			{Name: "shared", Title: "One λ for all", Type: ml.Bool, Default: false,
				Help: "Use one λ, mean and deviation for all the columns, so that they stay comparable."},
		},
	},
	Fit:   fitPower,
	Blank: func() ml.Transformer { return new(Power) },
}

// Power is a fitted [YeoJohnson]. Each slice has an element for each of Columns, repeated if it is shared.
type Power struct {
	Columns []int     `cbor:"Columns"`
	Lambdas []float64 `cbor:"Lambdas"`
	// Pivots holds sign(x)·log(1 + |x|) for the x from which ψ is measured, in units of (1 + |x|)·ψ′(x).
	Pivots []float64 `cbor:"Pivots"`
	Centre []float64 `cbor:"Centre"` // the mean of ψ, so measured
	Spread []float64 `cbor:"Spread"` // its deviation

	curves []*curve
}

func fitPower(ctx context.Context, d ml.Dataset, columns []int, variants []ml.Values) ([]ml.Transformer, error) {
	n, together := len(columns), 1
	if variants[0].Bool("shared") {
		together = n
	}
	p := &Power{Columns: columns, Lambdas: make([]float64, n), Pivots: make([]float64, n), Centre: make([]float64, n), Spread: make([]float64, n)}
	err := parallel.Blocks(ctx, n, together, func(lo, hi int) error {
		s, err := newSample(ctx, d.X, columns[lo:hi])
		if err != nil {
			return err
		}
		lambda, pivot, centre, spread := 1.0, 0.0, s.lo, 1.0
		if !isRounding(s.lo, s.hi-s.lo) {
			lambda, pivot = s.likeliest(ctx), s.pivot()
			centre, spread = s.measure(ctx, lambda)
			spread = usableSpread(centre, math.Sqrt(spread))
		}
		if !ml.Finite([]float64{centre, spread}) {
			return tooWide(d.Schema[columns[lo]].Name)
		}
		for k := lo; k < hi; k++ {
			p.Lambdas[k], p.Pivots[k], p.Centre[k], p.Spread[k] = lambda, pivot, centre, spread
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return []ml.Transformer{p}, p.Restore(d.X.Cols)
}

// farthest bounds the output, in deviations, so that a wild value stays a number that models can square.
const farthest = 1e15

// Apply implements [ml.Transformer].
func (p *Power) Apply(x ml.Matrix) ml.Matrix { return onCopy(p, x) }

// Overwrite implements [ml.InPlace].
func (p *Power) Overwrite(x ml.Matrix) {
	const together = 128 // rows, which stay in the cache from one column to the next
	for lo := 0; lo < x.Rows; lo += together {
		rows := x.Slice(lo, min(lo+together, x.Rows))
		for k, j := range p.Columns {
			p.curves[k].apply(rows.Data[j:], x.Cols, farthest)
		}
	}
}

// Names implements [ml.Transformer].
func (p *Power) Names(in []string) []string { return in }

// Invert implements [ml.Invertible]. A value that no input gives comes back infinite.
func (p *Power) Invert(column int, v float64) float64 {
	k := slices.Index(p.Columns, column)
	if k < 0 {
		return v
	}
	return p.curves[k].invert(v)
}

// Restore implements [ml.Transformer].
func (p *Power) Restore(features int) error {
	if _, err := markColumns(p.Columns, features); err != nil {
		return err
	}
	for _, values := range [][]float64{p.Lambdas, p.Pivots, p.Centre, p.Spread} {
		if len(values) != len(p.Columns) || !ml.Finite(values) {
			return errors.New("a power transform does not match its columns")
		}
	}
	if slices.Min(p.Spread) <= 0 {
		return errors.New("a power transform has no usable scale")
	}
	p.curves = make([]*curve, len(p.Columns))
	fitOf := func(k int) [4]float64 { return [4]float64{p.Lambdas[k], p.Pivots[k], p.Centre[k], p.Spread[k]} }
	for k := range p.curves {
		if k > 0 && fitOf(k) == fitOf(k-1) {
			p.curves[k] = p.curves[k-1]
			continue
		}
		p.curves[k] = newCurve(p.Lambdas[k], p.Pivots[k])
		p.curves[k].standardise(p.Centre[k], p.Spread[k])
		p.curves[k].tabulate()
	}
	return nil
}
