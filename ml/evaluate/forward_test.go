package evaluate_test

import (
	"fmt"
	"testing"

	"ecotone/ml"
	"ecotone/ml/classify/knn"
	"ecotone/ml/evaluate"
	"ecotone/ml/mltest"
)

func TestForwardFoldsLearnFromEarlierYearsAlone(t *testing.T) {
	folds := mltest.Must(evaluate.Forward([]int{2003, 2001, 2002, 2004, 2001, 2003}, 2))
	mltest.OK(t, folds.Validate(6))
	mltest.Holds(t, fmt.Sprint(folds.Split(0)), "[1 2 4] [0 5]")
	mltest.Holds(t, fmt.Sprint(folds.Split(1)), "[0 1 2 4 5] [3]")
	mltest.Refused(t, mltest.Err(evaluate.Forward([]int{2001, 2002}, 2)), "needs 3 years")

	// The nearest neighbour of each row of 2003 is the row of 2004, which would give its class away.
	x := ml.Matrix{Rows: 6, Cols: 1, Data: []float64{10, 0, 1, 10.4, -9, 11}}
	data := ml.Dataset{X: x, Y: []int32{1, 0, 0, 1, 1, 1}, Classes: 2, Schema: ml.Numbers("x")}
	nearest := ml.Pipeline{Model: ml.Model{Kind: knn.Kind, Values: ml.Values{"k": 1}}}
	got := mltest.Must(evaluate.Search{Data: data, Folds: folds}.Run(t.Context(), []ml.Pipeline{nearest}))[0]
	mltest.OK(t, got.Err)
	mltest.Holds(t, fmt.Sprint(got.Predicted, evaluate.Scored(folds, got.Predicted)), "[0 -1 -1 1 -1 0] [0 1 0]")
	mltest.Near(t, 1e-12, append(got.FoldAccuracy, got.Accuracy), 0, 1, 1.0/3)
}
