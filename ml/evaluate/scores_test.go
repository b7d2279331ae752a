package evaluate

import (
	"testing"

	"ecotone/ml/mltest"
)

// The values are scikit-learn's accuracy, adjusted Rand, and macro precision, recall and F1 with zero_division=0.
func TestScoresAreScikitLearns(t *testing.T) {
	for _, c := range []struct {
		truth, predicted []int32
		want             []float64
	}{
		{[]int32{0, 0, 0, 1, 1, 2, 2, 2, 2, 1}, []int32{0, 1, 0, 1, 1, 2, 0, 2, 2, 2}, []float64{0.7, 0.204545454545, 0.694444444444, 0.694444444444, 0.694444444444}},
		{[]int32{0, 0, 1, 1, 3, 3}, []int32{0, 2, 1, 1, 1, 1}, []float64{0.5, 0.242424242424, 0.375, 0.375, 0.333333333333}},
		{[]int32{0, 0, 1, 1}, []int32{1, 1, 0, 0}, []float64{0, 1, 0, 0, 0}},
		{[]int32{0, 0, 1, 1}, []int32{0, 0, 0, 0}, []float64{0.5, 0, 0.25, 0.5, 0.333333333333}},
		{[]int32{0, 0, 0}, []int32{0, 0, 0}, []float64{1, 1, 1, 1, 1}},
		{[]int32{0, 1, 0, 1}, []int32{0, 0, 1, 1}, []float64{0.5, -0.5, 0.5, 0.5, 0.5}},
	} {
		s := NewConfusion(c.truth, c.predicted, 5).Scores()
		mltest.Near(t, 1e-11, []float64{s.Accuracy, s.AdjustedRand, s.Precision, s.Recall, s.F1}, c.want...)
	}
}
