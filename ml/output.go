package ml

import (
	"context"

	"ecotone/ml/parallel"
)

// Output returns d with its rows transformed.
func (s FittedStep) Output(d Dataset) Dataset {
	d.X = s.Apply(d.X)
	d.Schema = s.Schema(d.Schema)
	return d
}

// Use says whether rows that a step is given are still needed afterwards.
type Use bool

// Rows that are spent may be overwritten.
const (
	Kept  Use = false
	Spent Use = true
)

// Transform is Apply, which writes over spent rows if it can.
func (s FittedStep) Transform(x Matrix, use Use) Matrix {
	if step, ok := s.Transformer.(InPlace); ok && use == Spent {
		step.Overwrite(x)
		return x
	}
	return s.Apply(x)
}

// transformUnless is Transform that can be cancelled. It takes a large table in blocks, on every core.
func (s FittedStep) transformUnless(ctx context.Context, x Matrix, use Use, outputs int) (out Matrix, err error) {
	const moment = 1 << 19 // values
	if len(x.Data) <= moment {
		return s.Transform(x, use), ctx.Err()
	}
	step, inPlace := s.Transformer.(InPlace)
	out = x
	if !inPlace || use == Kept {
		out, err = NewLargeMatrix(ctx, x.Rows, outputs)
		if err != nil {
			return out, err
		}
	}
	rows := max(BlockRows, moment/8/x.Cols)
	return out, parallel.Blocks(ctx, x.Rows, rows, func(lo, hi int) error {
		to, from := out.Slice(lo, hi), x.Slice(lo, hi)
		if !inPlace {
			copy(to.Data, s.Apply(from).Data)
			return nil
		}
		if use == Kept {
			copy(to.Data, from.Data)
		}
		step.Overwrite(to)
		return nil
	})
}

// Training returns the rows that the next step or the model learns from: Output, and any that the step adds.
func (s FittedStep) Training(ctx context.Context, d Dataset, use Use, seed uint64) (_ Dataset, err error) {
	d.Schema = s.Schema(d.Schema)
	d.X, err = s.transformUnless(ctx, d.X, use, len(d.Schema))
	if err != nil || s.Kind.Resample == nil {
		return d, err
	}
	values, err := s.Kind.Resolve(s.Values)
	if err == nil {
		d, err = s.Kind.Resample(ctx, d, values, seed)
	}
	if err != nil {
		return d, &StepError{Step: s.Step, Err: err}
	}
	return d, nil
}
