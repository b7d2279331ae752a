package ml

import (
	"context"
	"sync"

	"ecotone/ml/parallel"
)

// BlockRows is how many rows a classifier is asked about at once. It bounds
// the working memory and the wait for a cancellation.
const BlockRows = 256

// Prediction is a model's answer for each of some rows.
type Prediction struct {
	Class      []int32   // NoClass where a row lacks a feature
	Confidence []float64 // the probability of that class; NaN for NoClass
}

// Best returns the most probable class, the first where several tie.
func Best(probabilities []float64) int32 {
	best := 0
	for c, p := range probabilities {
		if p > probabilities[best] {
			best = c
		}
	}
	return int32(best)
}

var scratch = sync.Pool{New: func() any { return new([]float64) }}

// Ask puts the rows of x to a panel of the given size, in blocks on every
// core. It calls use with each block's first row and its probabilities, one
// matrix for each member, which are valid only during the call.
func (p Panel) Ask(ctx context.Context, members, classes int, x Matrix, use func(first int, answers []Matrix)) error {
	return parallel.Blocks(ctx, x.Rows, BlockRows, func(lo, hi int) error {
		buffer, _ := scratch.Get().(*[]float64)
		defer scratch.Put(buffer)
		size := (hi - lo) * classes
		*buffer = append((*buffer)[:0], make([]float64, members*size)...)
		answers := make([]Matrix, members)
		for m := range answers {
			answers[m] = Matrix{Rows: hi - lo, Cols: classes, Data: (*buffer)[m*size : (m+1)*size]}
		}
		p(answers, x.Slice(lo, hi))
		use(lo, answers)
		return nil
	})
}
