// Package gaussian declares the models that take each class to be a normal cloud of rows.
package gaussian

import (
	"errors"
	"math"
	"time"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
	"ecotone/ml/internal/moments"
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

// posterior sets the probabilities of the present classes, to about seven
// digits, from scores that are their logarithms but for a constant in each row.
// A row so far out that its scores overflow gets the same probability for each.
func posterior(dst ml.Matrix, present []int, scores moments.Padded, scratch []float32) {
	for i := range dst.Rows {
		row, top := scores.Row(i), -math.MaxFloat64
		for _, s := range row {
			if !(s <= top) {
				if top = s; math.IsNaN(s) {
					break
				}
			}
		}
		logs := scratch[i*len(row):][:len(row)]
		for c, s := range row {
			logs[c] = float32(s - top)
		}
		if !(math.Abs(top) < math.MaxFloat64) {
			clear(logs)
		}
	}
	scratch = scratch[:dst.Rows*len(present)]
	kernel.Exp(scratch, scratch, 1)
	for i := range dst.Rows {
		odds, row, sum := scratch[i*len(present):][:len(present)], dst.Row(i), 0.0
		for _, v := range odds {
			sum += float64(v)
		}
		scale := 1 / sum
		for c, class := range present {
			row[class] = float64(odds[c]) * scale
		}
	}
}

// classify sets dst by [posterior], from what score makes of a few rows at a time.
func classify(dst, x ml.Matrix, present []int, score func(scores moments.Padded, x ml.Matrix)) {
	scores, scratch := moments.NewPadded(fewRows, len(present)), make([]float32, fewRows*len(present))
	for lo := 0; lo < x.Rows; lo += fewRows {
		hi := min(lo+fewRows, x.Rows)
		score(scores.Slice(0, hi-lo), x.Slice(lo, hi))
		posterior(dst.Slice(lo, hi), present, scores, scratch)
	}
}

// fewRows is few enough for their scores to stay in the nearest cache.
const fewRows = 32

// effort is the time to fit rows of this shape and to predict a quarter as many, given
// the multiplications for each row of either kind and the size of each covariance to decompose.
func effort(s ml.Shape, fitting, predicting int, covariances ...int) time.Duration {
	const multiplication, probability = 0.2, 4 // nanoseconds
	rows, features := float64(s.Rows), float64(s.Features)
	fit := rows * (2*features + multiplication*float64(fitting))
	for _, size := range covariances {
		n := float64(size)
		fit += n * n * min(2*n, 100+0.4*n) // large ones go by products
	}
	predict := rows / 4 * (multiplication*float64(predicting) + probability*float64(s.Classes))
	return 10*time.Microsecond + time.Duration(min(fit+predict, 1e18))
}
