package transform

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"ecotone/ml"
	"ecotone/ml/parallel"
)

// Log maps x to log₁₀ x. A value that is not positive counts as half the column's least positive training value.
var Log = &ml.StepKind{
	Declaration: ml.Declaration{
		Name:  "log",
		Title: "Logarithm",
		Help:  "Takes log₁₀ of amounts that span orders of magnitude, such as concentrations. " + traceRule,
	},
	Fit: func(ctx context.Context, d ml.Dataset, columns []int, _ []ml.Values) ([]ml.Transformer, error) {
		traces, err := findTraces(ctx, d, columns)
		return []ml.Transformer{&logarithm{Columns: columns, Traces: traces}}, err
	},
	Blank: func() ml.Transformer { return new(logarithm) },
}

// CLR maps each part x of a composition to ln(x / g), where g is the geometric mean of the row's parts
// (Aitchison, 1986). A value that is not positive counts as it does for [Log].
var CLR = &ml.StepKind{
	Declaration: ml.Declaration{
		Name:  "clr",
		Title: "Centred log-ratio",
		Help: "Compares each part of a composition with the geometric mean of its row, " +
			"so that dilution has no effect. " + traceRule,
	},
	Check: func(shape ml.Shape, _ ml.Values) error {
		if shape.Features < 2 {
			return errors.New("a composition needs at least two columns")
		}
		return nil
	},
	Fit: func(ctx context.Context, d ml.Dataset, columns []int, _ []ml.Values) ([]ml.Transformer, error) {
		traces, err := findTraces(ctx, d, columns)
		return []ml.Transformer{&logRatio{Columns: columns, Traces: traces}}, err
	},
	Blank: func() ml.Transformer { return new(logRatio) },
}

// RatioName returns the name of the column that [CLR] makes of a part.
func RatioName(part string) string { return "clr(" + part + ")" }

const traceRule = "Zero or less counts as half the column's least positive value."

// findTraces returns, for each of the columns, the amount that stands in for a value that is not positive.
func findTraces(ctx context.Context, d ml.Dataset, columns []int) ([]float64, error) {
	traces := make([]float64, len(columns))
	return traces, parallel.For(ctx, len(columns), func(k int) error {
		least := math.Inf(1)
		negative := 0
		for _, v := range d.X.Column(columns[k]) {
			if v > 0 {
				least = min(least, v)
			} else if v < 0 {
				negative++
			}
		}
		if 3*negative > 2*d.X.Rows {
			return fmt.Errorf("%s is mostly negative, and has no logarithm; leave it out of the step's columns, "+
				"or use yeo-johnson", d.Schema[columns[k]].Name)
		}
		if math.IsInf(least, 1) { // as a rare element can be within a fold
			least = 1
		}
		traces[k] = max(least/2, math.SmallestNonzeroFloat64)
		return nil
	})
}

// amount returns v, or the trace if v is not positive. A missing value stays so.
func amount(v, trace float64) float64 {
	if v <= 0 {
		return trace
	}
	return v
}

func checkTraces(columns []int, traces []float64, features int) error {
	if _, err := markColumns(columns, features); err != nil {
		return err
	}
	if len(traces) != len(columns) || !ml.Finite(traces) || slices.Min(traces) <= 0 {
		return errors.New("a logarithm does not match its columns")
	}
	return nil
}

// logarithm is a fitted [Log].
type logarithm struct {
	Columns []int     `cbor:"Columns"`
	Traces  []float64 `cbor:"Traces"` // for each of the Columns
}

func (l *logarithm) Apply(x ml.Matrix) ml.Matrix { return onCopy(l, x) }

func (l *logarithm) Overwrite(x ml.Matrix) {
	for i := range x.Rows {
		row := x.Row(i)
		for k, j := range l.Columns {
			row[j] = math.Log10(amount(row[j], l.Traces[k]))
		}
	}
}

func (l *logarithm) Names(in []string) []string { return in }

func (l *logarithm) Invert(column int, v float64) float64 {
	if !slices.Contains(l.Columns, column) {
		return v
	}
	return math.Pow(10, v)
}

func (l *logarithm) Restore(features int) error { return checkTraces(l.Columns, l.Traces, features) }

// logRatio is a fitted [CLR].
type logRatio struct {
	Columns []int     `cbor:"Columns"`
	Traces  []float64 `cbor:"Traces"` // for each of the Columns
}

func (l *logRatio) Apply(x ml.Matrix) ml.Matrix { return onCopy(l, x) }

func (l *logRatio) Overwrite(x ml.Matrix) {
	for i := range x.Rows {
		row := x.Row(i)
		sum := 0.0
		for k, j := range l.Columns {
			row[j] = math.Log(amount(row[j], l.Traces[k]))
			sum += row[j]
		}
		mean := sum / float64(len(l.Columns))
		for _, j := range l.Columns {
			row[j] -= mean
		}
	}
}

// Names renames the parts, since a ratio cannot be turned back into an amount.
func (l *logRatio) Names(in []string) []string {
	out := slices.Clone(in)
	for _, j := range l.Columns {
		out[j] = RatioName(in[j])
	}
	return out
}

func (l *logRatio) Source(column int) (int, bool) { return column, !slices.Contains(l.Columns, column) }

func (l *logRatio) Restore(features int) error { return checkTraces(l.Columns, l.Traces, features) }
