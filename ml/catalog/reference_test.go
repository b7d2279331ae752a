package catalog

import (
	"encoding/json"
	"fmt"
	"testing"

	"ecotone/ml"
	"ecotone/ml/mltest"
)

// TestAgreesWithScikitLearn compares with the values that testdata/reference.py prints.
func TestAgreesWithScikitLearn(t *testing.T) {
	var reference struct {
		X, Queries    []float64
		Y             []int32
		Steps, Models []struct {
			Kind   string
			Values ml.Values
			Want   []float64
			Slack  float64 // for a model that works partly in float32
		}
	}
	mltest.OK(t, json.Unmarshal([]byte(mltest.Read("testdata/reference.json")), &reference))
	d := mltest.Blobs(len(reference.Y), 3, 3, 0)
	d.X.Data, d.Y = reference.X, reference.Y
	x := ml.Matrix{Rows: len(reference.Queries) / 3, Cols: 3, Data: reference.Queries}
	for _, c := range reference.Steps {
		t.Run(fmt.Sprint(c.Kind, c.Values), func(t *testing.T) {
			p := mltest.Must(ml.Prepare(t.Context(), d, []ml.Step{{Kind: mltest.Must(kinds.Step(c.Kind)), Values: c.Values}}, 1))
			mltest.Near(t, 1e-10, p.Apply(x).Data, c.Want...)
		})
	}
	for _, c := range reference.Models {
		t.Run(fmt.Sprint(c.Kind, c.Values), func(t *testing.T) {
			mltest.Near(t, 1e-10+c.Slack, answers(t, subject{model: mltest.Must(kinds.Model(c.Kind))}.fit(t, d, c.Values), x), c.Want...)
		})
	}
}
