package ml

import (
	"context"
	"errors"
	"math"

	"ecotone/ml/parallel"
)

// Target is the number that a row's class was cut from. Only fitting ever sees it.
//
// The number is whole and at least 1. Up to Classes-1 it is the class itself,
// and class 0 stands for every greater number.
type Target struct {
	Value     float64
	Hindsight []float64 // whatever else a model may learn from, but is not given when it predicts
}

// ErrNoTargets refuses to fit an Estimator to a data set that has no targets.
var ErrNoTargets = errors.New("it estimates a number, but these classes were not cut from one")

// Estimator is a classifier that estimates a row's target, and so its class too.
type Estimator interface {
	// Estimate sets dst[i] to the target of row i of x, at least 1 and not rounded, or to NaN if it has none.
	// It is called as Probabilities is.
	Estimate(dst []float64, x Matrix)
}

// Estimate returns the target of each row of x, by a classifier that is an Estimator.
func Estimate(ctx context.Context, c Classifier, x Matrix) ([]float64, error) {
	estimator, ok := c.(Estimator)
	if !ok {
		return nil, errors.New("the model gives classes only, and estimates no number")
	}
	estimates := make([]float64, x.Rows)
	return estimates, parallel.Blocks(ctx, x.Rows, BlockRows, func(lo, hi int) error {
		estimator.Estimate(estimates[lo:hi], x.Slice(lo, hi))
		return nil
	})
}

// SpreadEstimate sets the class probabilities of an estimate that is off by about
// spread. The most probable class is that of the estimate, rounded.
func SpreadEstimate(dst []float64, estimate, spread float64) {
	total := 0.0
	for class := range dst {
		value := float64(class)
		if class == 0 { // the nearest number past the last class stands for all of them
			value = max(float64(len(dst)), math.Round(estimate))
		}
		z := (value - max(estimate, 1)) / max(spread, 0.25)
		dst[class] = math.Exp(-z * z / 2)
		total += dst[class]
	}
	for class := range dst {
		dst[class] /= total
	}
}
