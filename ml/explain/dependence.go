package explain

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml"
	"ecotone/ml/stats"
)

const (
	dependenceRows = 400 // the mean of a probability over so many is within about 0.02 of that over all
	mostValues     = 30
)

// Dependence is the partial dependence of every class on one column (Friedman, 2001).
type Dependence struct {
	Values        []float64 // of the column: numbers in ascending order, or a category's levels
	Probabilities ml.Matrix // for each value, each class's mean over the rows when all are given that value
	Rows          int       // how many were averaged
}

// PartialDependence averages a model's probabilities over a seeded sample of the rows of x.
func PartialDependence(ctx context.Context, f *ml.Fitted, x ml.Matrix, column int, seed uint64) (*Dependence, error) {
	values := valuesToTry(f.Schema[column], stats.NewSample(x.Column(column)))
	if len(values) == 0 {
		return nil, errors.New(f.Schema[column].Name + " has no values")
	}
	rows := rand.New(rand.NewPCG(seed, 0)).Perm(x.Rows)
	sample := x.Take(rows[:min(len(rows), dependenceRows)])
	d := &Dependence{Values: values, Probabilities: ml.NewMatrix(len(values), f.Classes), Rows: sample.Rows}
	for k, value := range values {
		for i := range sample.Rows {
			sample.Row(i)[column] = value
		}
		answers, err := f.Probabilities(ctx, sample)
		if err != nil {
			return nil, err
		}
		for i := range answers.Rows {
			floats.AddScaled(d.Probabilities.Row(k), 1/float64(answers.Rows), answers.Row(i))
		}
	}
	return d, nil
}

// valuesToTry returns each distinct value if they are few. Otherwise it returns a category's most common levels,
// or even steps through a number's range without its outliers.
func valuesToTry(v ml.Variable, known stats.Sample) []float64 {
	distinct := slices.Compact(slices.Clone(known))
	if len(distinct) <= mostValues {
		return distinct
	}
	if v.Type == ml.Category {
		return mostCommon(known)
	}
	lo, hi := known.Quantile(0.01), known.Quantile(0.99)
	if lo == hi {
		lo, hi = known.Quantile(0), known.Quantile(1)
	}
	return floats.Span(make([]float64, mostValues), lo, hi)
}

func mostCommon(levels []float64) []float64 {
	counts := map[float64]int{}
	for _, level := range levels {
		counts[level]++
	}
	common := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(common, func(a, b float64) int { return cmp.Compare(counts[b], counts[a]) })
	return common[:mostValues]
}
