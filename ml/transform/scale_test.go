package transform

import (
	"testing"

	"ecotone/ml"
	"ecotone/ml/mltest"
)

func TestFixedBoundsAndChosenColumns(t *testing.T) {
	d := ml.Dataset{X: ml.Matrix{Rows: 2, Cols: 2, Data: []float64{34, 5, 38, 7}}, Y: []int32{0, 1}, Schema: ml.Numbers("S", "T"), Classes: 2}
	prepare := func(v ml.Values) (*ml.Prepared, error) {
		return ml.Prepare(t.Context(), d, []ml.Step{{Kind: MinMax, Columns: []string{"S*"}, Values: v}}, 1)
	}
	p := mltest.Must(prepare(ml.Values{"min": 33, "max": 37}))
	mltest.Near(t, 0, p.Output.X.Data, 0.25, 5, 1.25, 7)
	mltest.Near(t, 0, []float64{p.Original(0, 0.5), p.Original(1, 6)}, 35, 6)
	mltest.Refused(t, mltest.Err(prepare(ml.Values{"min": 2, "max": 1})), "min must be below max")
	mltest.Refused(t, mltest.Err(prepare(ml.Values{"min": 40})), "every value of S")
	mltest.Refused(t, mltest.Err(prepare(ml.Values{"min": -1e308, "max": 1e308})), "too wide")
}

func TestRestoreRefusesAZeroScale(t *testing.T) {
	mltest.Refused(t, (&scaler{Centre: []float64{0}, Spread: []float64{0}}).Restore(1), "no usable scale")
}
