package catalog

import (
	"math"
	"testing"

	"ecotone/ml"
	"ecotone/ml/classify/knn"
	"ecotone/ml/mltest"
	"ecotone/ml/transform"
)

// The values are from scikit-learn 1.8, with KNeighborsClassifier(5, weights="distance") after a ColumnTransformer:
// SimpleImputer and StandardScaler for the numbers, and for the text SimpleImputer(strategy="most_frequent") and
// OneHotEncoder(handle_unknown="ignore").
func TestFilledAndEncodedPipelinesAgreeWithScikitLearn(t *testing.T) {
	gap := math.NaN()
	d := ml.Dataset{
		Schema: ml.Schema{{Name: "a"}, {Name: "Rock", Type: ml.Category, Levels: []string{"x", "y", "z"}}, {Name: "b"}},
		X: ml.Matrix{Rows: 12, Cols: 3, Data: []float64{
			1.2, 0, 30, gap, 1, 42, 3.1, 2, gap,
			0.4, gap, 18, 2.2, 1, 55, 5.9, 1, 61,
			gap, 0, 12, 4.4, 2, 47, 3.6, 1, gap,
			0.9, gap, 25, 6.3, 2, 70, 2.8, 1, 33,
		}},
		Y:       []int32{0, 1, 2, 0, 1, 2, 0, 2, 1, 0, 2, 1},
		Classes: 3,
	}
	x := ml.Matrix{Rows: 5, Cols: 3, Data: []float64{
		2, 0, 40,
		gap, 2, 50,
		4, gap, gap,
		1, ml.UnseenLevel, 20,
		gap, gap, gap,
	}}
	for with, want := range map[string]struct{ columns, probabilities []float64 }{
		"median": {
			columns: []float64{
				-0.60530431, 0.06065714, 1, 0, 0,
				-0.06196028, 0.66722854, 0, 0, 1,
				0.53857785, -0.09098571, 0, 1, 0,
				-1.1772454, -1.15248567, 0, 0, 0,
				-0.06196028, -0.09098571, 0, 1, 0,
			},
			probabilities: []float64{
				0.34121175, 0.49209501, 0.16669323,
				0, 0.43793563, 0.56206437,
				0, 0.92257158, 0.07742842,
				0.84702583, 0.15297417, 0,
				0.06261422, 0.93738578, 0,
			},
		},
		"mean": {
			columns: []float64{
				-0.61793365, 0.04249519, 1, 0, 0,
				0, 0.64956936, 0, 0, 1,
				0.52638792, 0, 0, 1, 0,
				-1.19009443, -1.17165315, 0, 0, 0,
				0, 0, 0, 1, 0,
			},
			probabilities: []float64{
				0.34187387, 0.49027167, 0.16785446,
				0, 0.40860816, 0.59139184,
				0, 0.92477591, 0.07522409,
				0.84624802, 0.15375198, 0,
				0, 0.94765608, 0.05234392,
			},
		},
	} {
		steps := []ml.Step{{Kind: transform.Fill, Values: ml.Values{"with": with}}, {Kind: transform.Standard}}
		pipeline := ml.Pipeline{
			Steps: transform.Complete(steps, d.Schema, nil),
			Model: ml.Model{Kind: knn.Kind, Values: ml.Values{"k": 5, "weights": "distance"}},
		}
		f := mltest.Must(pipeline.Fit(t.Context(), d, seed))
		mltest.Near(t, 1e-8, f.Apply(x).Data, want.columns...)
		mltest.Near(t, 1e-8, answers(t, f, x), want.probabilities...)
	}
}
