package network

import (
	"math"
	"slices"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
)

// leastLogit is how far below the best a class's score may fall. Smaller
// probabilities than its 1e-13 would breed denormal gradients, which are slow.
const leastLogit = -30

// softmax turns scores into odds against each row's best class.
// It holds a class to a row, so that all its work is on whole vectors.
type softmax struct {
	turned kernel.Matrix // the odds, and then the scores' padding
	odds   kernel.Matrix
	shifts []float32 // minus each row's best score
	sums   []float32 // of each row's odds
}

// set takes the scores of some rows.
func (s *softmax) set(scores kernel.Matrix) {
	width := kernel.Padded(scores.Rows)
	s.turned = kernel.Matrix{Rows: scores.Stride, Cols: scores.Rows, Stride: width, Data: kernel.Zeroed(s.turned.Data, scores.Stride*width)}
	kernel.Transpose(s.turned, withPadding(scores))
	s.odds = s.turned.Slice(0, scores.Cols)
	s.shifts = append(s.shifts[:0], s.odds.Data[:width]...)
	for class := range slices.Chunk(s.odds.Data, width) {
		kernel.Raise(s.shifts, class)
	}
	for i, best := range s.shifts {
		s.shifts[i] = -best
	}
	for class := range slices.Chunk(s.odds.Data, width) {
		kernel.Add(class, s.shifts)
	}
	kernel.Floor(s.odds.Data, leastLogit)
	kernel.Exp(s.odds.Data, s.odds.Data, 1)
	s.sums = kernel.Zeroed(s.sums, width)
	for class := range slices.Chunk(s.odds.Data, width) {
		kernel.Add(s.sums, class)
	}
}

// withPadding returns m with its padding as further columns, which is quicker to transpose.
func withPadding(m kernel.Matrix) kernel.Matrix { return m.Part(0, 0, m.Rows, m.Stride) }

// probabilities sets dst from the scores. Scores that have overflowed favour no class.
func (s *softmax) probabilities(dst ml.Matrix, scores kernel.Matrix) {
	for i := range scores.Rows {
		if !finite(scores.Row(i)) {
			clear(scores.Row(i))
		}
	}
	s.set(scores)
	for i := range scores.Rows {
		row, sum := dst.Row(i), 0.0
		for class := range row {
			row[class] = float64(s.odds.Data[class*s.odds.Stride+i])
			sum += row[class]
		}
		for class := range row {
			row[class] /= sum
		}
	}
}

// crossEntropy returns the sum of −ln p(class) over the scores, whose row i has
// class y[rows[i]]. It replaces them by share times that sum's gradient.
func (s *softmax) crossEntropy(scores kernel.Matrix, y []int32, rows []int, share float32) (loss float64) {
	s.set(scores)
	for i, r := range rows {
		loss -= float64(scores.Row(i)[y[r]] + s.shifts[i])
	}
	const together = 32 // sums, whose product cannot overflow
	for sums := range slices.Chunk(s.sums[:len(rows)], together) {
		product := 1.0
		for i, sum := range sums {
			product *= float64(sum)
			sums[i] = share / sum
		}
		loss += math.Log(product)
	}
	for class := range slices.Chunk(s.odds.Data, s.odds.Stride) {
		kernel.Multiply(class, class, s.sums)
	}
	kernel.Transpose(withPadding(scores), s.turned)
	for i, r := range rows {
		scores.Row(i)[y[r]] -= share
	}
	return loss
}
