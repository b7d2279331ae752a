package transform

import (
	"fmt"
	"testing"

	"ecotone/ml"
	"ecotone/ml/mltest"
)

func TestSummary(t *testing.T) {
	d := ml.Dataset{
		X: ml.Matrix{Rows: 1, Cols: 7, Data: []float64{1, 10, 2, 10, 6, 10, 35}}, Y: []int32{0}, Classes: 2,
		Schema: ml.Numbers("T01", "Wind_01", "T02", "Wind_02", "T03", "Wind_03", "Lat"),
	}
	step := ml.Step{Kind: Summary, Values: ml.Values{"channels": 2}}
	mltest.Refused(t, step.Check(d), "7 features", "2 channels")
	step.Columns = []string{"*0?"}
	out := mltest.Must(ml.FitSteps(t.Context(), d, step))[0].Output(d)
	mltest.Near(t, 1e-12, out.X.Data, 35, 1, 6, 3, 14.0/3, 10, 10, 10, 0)
	mltest.Holds(t, fmt.Sprint(out.Schema.Names()), "[Lat T_min T_max T_mean T_variance Wind_min Wind_max Wind_mean Wind_variance]")
}
