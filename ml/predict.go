package ml

import (
	"context"
	"math"
	"sync/atomic"
	"time"

	"ecotone/ml/parallel"
)

// BlockRows is how many rows a classifier is asked about at once. It bounds
// the working memory and the wait for a cancellation.
const BlockRows = 256

// Block returns how many rows make one job: [BlockRows], or fewer of a very wide table, whose jobs would be few and large.
func (m Matrix) Block() int {
	const values, fewest = 1 << 18, 48
	return min(BlockRows, max(fewest, values/max(m.Cols, 1)))
}

// Prediction is a model's answer for each of some rows.
type Prediction struct {
	Class      []int32   // NoClass where a row lacks a feature
	Confidence []float64 // the probability of that class; NaN for NoClass
}

// Best returns the most probable class, the first where several tie.
// If it were inlined, the compiler would branch at each comparison.
//
//go:noinline
func Best(probabilities []float64) int32 {
	best, most := 0, int64(-1)
	for c, p := range probabilities {
		// Their bits are in the same order, and integers are compared without a branch.
		if bits := int64(math.Float64bits(p)); bits > most {
			best, most = c, bits
		}
	}
	return int32(best)
}

// Ask puts the rows of x to an ensemble of the given size, in blocks on every
// core. It calls use with each block's first row and its probabilities, one
// matrix for each member, which are valid only during the call.
func (p Ensemble) Ask(ctx context.Context, members, classes int, x Matrix,
	use func(first int, answers []Matrix),
) error {
	ask := func(lo, hi int) {
		all, release := borrow(members*(hi-lo), classes)
		defer release()
		clear(all.Data)
		answers := make([]Matrix, members)
		for m := range answers {
			answers[m] = all.Slice(m*(hi-lo), (m+1)*(hi-lo))
		}
		p(answers, x.Slice(lo, hi))
		use(lo, answers)
	}
	// A slow model is asked about fewer rows at once, so that it stops in time. Its answers are the same.
	var pace, quickest atomic.Int64
	pace.Store(firstRows)
	quickest.Store(math.MaxInt64)
	return parallel.Blocks(ctx, x.Rows, x.Block(), func(lo, end int) error {
		for lo < end && ctx.Err() == nil {
			start, hi := time.Now(), min(end, lo+int(pace.Load()))
			ask(lo, hi)
			took := int64(max(time.Since(start), 1))
			quickest.Store(min(quickest.Load(), took))
			// Part of the time may be the same for any number of rows, and fewer would only pay that more often.
			allowed := min(max(int64(patience), 3*quickest.Load()), int64(3*patience))
			affordable := int64(hi-lo) * allowed / took
			pace.Store(min(max(affordable, 1), BlockRows))
			lo = hi
		}
		return nil
	})
}

const (
	firstRows = 2
	patience  = 25 * time.Millisecond // for one answer from an ensemble
)
