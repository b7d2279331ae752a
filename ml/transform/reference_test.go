package transform

import (
	"encoding/json"
	"testing"

	"ecotone/ml"
	"ecotone/ml/mltest"
)

func prepare(t testing.TB, d ml.Dataset, steps ...ml.Step) *ml.Prepared {
	t.Helper()
	p, err := ml.Prepare(t.Context(), d, steps, 1)
	mltest.OK(t, err)
	return p
}

// TestAgreesWithScikitLearn compares with the values that testdata/reference.py prints.
func TestAgreesWithScikitLearn(t *testing.T) {
	var want struct {
		Y                                                                             []int32
		X, Lambdas, Power, SharedLambda, SharedPower, LDA, LDAExplained, PCAExplained []float64
	}
	mltest.OK(t, json.Unmarshal([]byte(mltest.Read("testdata/reference.json")), &want))
	d := mltest.Blobs(len(want.Y), 4, 4, 0)
	d.X.Data, d.Y = want.X, want.Y

	p := prepare(t, d, ml.Step{Kind: YeoJohnson})
	mltest.Near(t, 1e-5, p.Steps[0].Transformer.(*Power).Lambdas, want.Lambdas...)
	mltest.Near(t, 1e-6, p.Output.X.Data, want.Power...)
	p = prepare(t, d, ml.Step{Kind: YeoJohnson, Values: ml.Values{"shared": true}})
	mltest.Near(t, 1e-6, p.Steps[0].Transformer.(*Power).Lambdas[3:], want.SharedLambda...)
	mltest.Near(t, 1e-6, p.Output.X.Data, want.SharedPower...)

	p = prepare(t, d, ml.Step{Kind: LDA})
	mltest.Near(t, 1e-9, p.Output.X.Data, want.LDA...)
	mltest.Near(t, 1e-9, p.Steps[0].Transformer.(*Projection).Explained, want.LDAExplained...)
	p = prepare(t, d, ml.Step{Kind: PCA, Values: ml.Values{"components": 1}})
	mltest.Near(t, 1e-9, p.Steps[0].Transformer.(*Projection).Explained, want.PCAExplained...)
}
