package evaluate

import (
	"testing"

	"ecotone/ml/mltest"
)

func TestPrecisionRecallWithTiesAndZeros(t *testing.T) {
	var probabilities []float32
	for _, p := range []float32{0.9, 0.8, 0.8, 0.5, 0.5, 0.2, 0, 0} {
		probabilities = append(probabilities, 1-p, p)
	}
	c := PrecisionRecall([]int32{1, 0, 1, 1, 0, 0, 1, 0}, probabilities, 1)
	mltest.Near(t, 1e-12, []float64{c.Area}, 0.6916666666666667) // scikit-learn's average_precision_score
	mltest.Near(t, 1e-12, c.Precision, 1, 2.0/3, 0.6, 0.5)
	mltest.Near(t, 1e-12, MeanCurve([]Curve{c, {Recall: []float64{1}, Precision: []float64{1}}}, 2).Precision, 5.0/6, 0.75)
}

func TestScoresByFold(t *testing.T) {
	truth, folds := []int32{0, 1, 0, 1}, Folds{Of: []int32{0, 0, 1, 1}, Count: 2}
	got := NewResult(truth, []int32{0, 1, 1, 1}, 2, folds).ByFold(truth, folds)
	mltest.Near(t, 1e-12, []float64{got[0].F1, got[1].F1, got[1].Accuracy}, 1, 1.0/3, 0.5)
}
