package network

import (
	"math"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
)

// leastLogit is how far below the best a class's score may fall. Smaller
// probabilities than its 1e-13 would breed denormal gradients, which are slow.
const leastLogit = -30

// centre subtracts the greatest of the scores from each.
func centre(scores []float32) {
	best := int32(math.MinInt32)
	for _, v := range scores {
		best = max(best, kernel.Rank(v))
	}
	top := kernel.Unrank(best)
	for c := range scores {
		scores[c] -= top
	}
}

// exponentiate turns centred scores into odds against the best class.
func exponentiate(scores kernel.Matrix) {
	kernel.Floor(scores.Data, leastLogit)
	kernel.Exp(scores.Data, scores.Data, 1)
}

func total(values []float32) (sum float64) {
	for _, v := range values {
		sum += float64(v)
	}
	return sum
}

// softmax sets dst to the probabilities for the scores, which it uses up.
// Scores that have overflowed favour no class.
func softmax(dst ml.Matrix, scores kernel.Matrix) {
	for i := range scores.Rows {
		if !finite(scores.Row(i)) {
			clear(scores.Row(i))
		}
		centre(scores.Row(i))
	}
	exponentiate(scores)
	for i := range scores.Rows {
		sum, out := total(scores.Row(i)), dst.Row(i)
		for c, odds := range scores.Row(i) {
			out[c] = float64(odds) / sum
		}
	}
}

// crossEntropy returns the sum of −ln p(class) over the scores, whose row i has
// class y[rows[i]]. It replaces them by share times that sum's gradient.
func crossEntropy(scores kernel.Matrix, y []int32, rows []int, share float32) (loss float64) {
	for i, r := range rows {
		centre(scores.Row(i))
		loss -= float64(scores.Row(i)[y[r]])
	}
	exponentiate(scores)
	for i, r := range rows {
		odds := scores.Row(i)
		sum := total(odds)
		loss += math.Log(sum)
		scale := share / float32(sum)
		for c := range odds {
			odds[c] *= scale
		}
		odds[y[r]] -= share
		clear(odds[len(odds):scores.Stride])
	}
	return loss
}
