package transform

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"ecotone/ml"
	"ecotone/ml/stats"
)

// Fill replaces each missing value with the median or the mean of its column, or a category's most common level.
var Fill = &ml.StepKind{
	Declaration: ml.Declaration{
		Name:  "fill",
		Title: "Fill gaps",
		Help:  "Replaces a missing number with its column's median or mean, and missing text with the most common. It is added where it is needed.",
		Params: []ml.Param{
			{Name: "with", Title: "Fill with", Type: ml.Choice, Default: "median", Words: []string{"median", "mean"},
				Help: "What replaces a number."},
		},
	},
	Takes:     []ml.VariableType{ml.Number, ml.Category},
	TakesGaps: true,
	Fit: func(ctx context.Context, d ml.Dataset, columns []int, variants []ml.Values) ([]ml.Transformer, error) {
		f := &filler{Columns: columns, Values: make([]float64, len(columns))}
		return []ml.Transformer{f}, d.X.EachColumn(ctx, columns, func(i int, values []float64) error {
			known := slices.DeleteFunc(values, math.IsNaN)
			f.Values[i] = UsualValue(d.Schema[columns[i]], known)
			if variants[0].Word("with") == "mean" && d.Schema[columns[i]].Type == ml.Number && len(known) > 0 {
				f.Values[i] = stat.Mean(known, nil)
			}
			return nil
		})
	},
	Blank: func() ml.Transformer { return new(filler) },
}

// UsualValue returns the median of some values of a number, or the most common of a category.
func UsualValue(v ml.Variable, known []float64) float64 {
	switch {
	case len(known) == 0: // as a column can be within a fold; a constant teaches nothing
		return 0
	case v.Type == ml.Category:
		return float64(byFrequency(v, known)[0])
	}
	return stats.Median(known)
}

// filler replaces NaN in each of the Columns with its one of the Values.
type filler struct {
	Columns []int     `cbor:"Columns"`
	Values  []float64 `cbor:"Values"`
}

func (f *filler) Apply(x ml.Matrix) ml.Matrix { return onCopy(f, x) }

func (f *filler) Overwrite(x ml.Matrix) {
	for i := range x.Rows {
		row := x.Row(i)
		for k, j := range f.Columns {
			if math.IsNaN(row[j]) {
				row[j] = f.Values[k]
			}
		}
	}
}

func (f *filler) Names(in []string) []string { return in }

func (f *filler) Invert(_ int, v float64) float64 { return v }

func (f *filler) Restore(features int) error {
	if !areColumns(f.Columns, features) || len(f.Values) != len(f.Columns) || !ml.Finite(f.Values) {
		return errors.New("a fill step does not match its features")
	}
	return nil
}

// areColumns reports whether there are some columns, and all lie within a row of the given width.
func areColumns(columns []int, width int) bool {
	return len(columns) > 0 && slices.Min(columns) >= 0 && slices.Max(columns) < width
}
