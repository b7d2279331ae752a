// Package gaussian declares the models that take each class to be a normal cloud of rows.
package gaussian

import (
	"errors"
	"math"
	"time"

	"ecotone/ml"
)

// checkClasses checks a stored list of the classes that had rows.
func checkClasses(present []int, classes int) error {
	last := -1
	for _, class := range present {
		if class <= last {
			return errors.New("a model's classes are out of order")
		}
		last = class
	}
	if last < 0 || last >= classes {
		return errors.New("a model does not match its classes")
	}
	return nil
}

// posterior sets the probabilities of the present classes from scores, which
// are their logarithms but for a constant. A row so far out that no score is a
// number gets the same probability for each.
func posterior(dst []float64, present []int, scores []float64) {
	top := math.Inf(-1)
	for _, s := range scores {
		if s > top {
			top = s
		}
	}
	const invisible = -37 // the logarithm of what vanishes when added to 1
	sum := 0.0
	for i, s := range scores {
		p := 0.0
		if s-top > invisible {
			p = math.Exp(s - top)
		} else if s == top || math.IsInf(top, -1) {
			p = 1
		}
		scores[i], sum = p, sum+p
	}
	scale := 1 / sum
	for i, class := range present {
		dst[class] = scores[i] * scale
	}
}

// effort is the time to fit rows of this shape and to predict a quarter as many, given
// the multiplications for each row of either kind and the number of covariances to decompose.
func effort(s ml.Shape, fitting, predicting, decompositions int) time.Duration {
	const multiplication, probability = 0.3, 10 // nanoseconds
	rows, features := float64(s.Rows), float64(s.Features)
	fit := rows*(2*features+multiplication*float64(fitting)) + 2*float64(decompositions)*features*features*features
	predict := rows / 4 * (multiplication*float64(predicting) + probability*float64(s.Classes))
	return 10*time.Microsecond + time.Duration(min(fit+predict, 1e18))
}
