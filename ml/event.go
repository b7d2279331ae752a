package ml

import (
	"context"
	"errors"
	"math"

	"ecotone/ml/parallel"
)

// In an event study each row is one day of a season. Its class is the number of
// days from it to the event if that is from 1 to the horizon, and 0 if it is
// more, so that the horizon is Classes-1.

// Event is what followed one row of an event study. Only fitting ever sees it.
type Event struct {
	Days   int       // from the row's day to the event, at least 1
	Season []float64 // the mean temperature of every day of the row's season, NaN where unknown
}

// Forecaster is a classifier that answers in days, and so in classes too.
type Forecaster interface {
	// Days sets dst[i] to the days from row i of x to the event, at least 1 and not rounded.
	// It is called as Probabilities is.
	Days(dst []float64, x Matrix)
}

// Forecast returns the days to the event from each row of x, by a classifier that is a Forecaster.
func Forecast(ctx context.Context, c Classifier, x Matrix) ([]float64, error) {
	f, ok := c.(Forecaster)
	if !ok {
		return nil, errors.New("the model does not answer in days")
	}
	days := make([]float64, x.Rows)
	return days, parallel.Blocks(ctx, x.Rows, BlockRows, func(lo, hi int) error {
		f.Days(days[lo:hi], x.Slice(lo, hi))
		return nil
	})
}

// SpreadDays sets the class probabilities of a forecast that is off by about
// spread days. The most probable class is that of the forecast, rounded.
func SpreadDays(dst []float64, days, spread float64) {
	total := 0.0
	for class := range dst {
		day := float64(class)
		if class == 0 { // the nearest day past the horizon stands for all of them
			day = max(float64(len(dst)), math.Round(days))
		}
		z := (day - max(days, 1)) / max(spread, 0.25)
		dst[class] = math.Exp(-z * z / 2)
		total += dst[class]
	}
	for class := range dst {
		dst[class] /= total
	}
}
