package transform

import (
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml"
	"ecotone/ml/mltest"
)

func TestColumnsPassThroughAndKeepTheirUnits(t *testing.T) {
	d := mltest.Blobs(30, 4, 3, 1)
	p := prepare(t, d,
		ml.Step{Kind: YeoJohnson, Columns: []string{"f1", "f3"}},
		ml.Step{Kind: PCA, Columns: []string{"f2", "f0"}, Values: ml.Values{"components": 1}},
		ml.Step{Kind: PCA, Values: ml.Values{"components": 2, "keep": true}},
		ml.Step{Kind: Standard})
	if names := strings.Join(p.Names(), " "); names != "f1 f3 PC1 PC1_2 PC2_2" {
		t.Errorf("got %s", names)
	}
	var original []float64
	for j, v := range p.Output.X.Row(0) {
		original = append(original, p.Original(j, v))
	}
	unscaled := ml.Chain{Steps: p.Steps[:3]}.Apply(d.X.Slice(0, 1)).Data
	mltest.Near(t, 1e-9, original, d.X.Row(0)[1], d.X.Row(0)[3], unscaled[2], unscaled[3], unscaled[4])
}

func TestProjectionsRefuse(t *testing.T) {
	d := mltest.Blobs(30, 4, 3, 1)
	fit := func(kind *ml.StepKind, components int, columns ...string) error {
		return mltest.Err(ml.FitSteps(t.Context(), d, ml.Step{Kind: kind, Columns: columns, Values: ml.Values{"components": components}}))
	}
	mltest.Refused(t, fit(PCA, 5), "pca: components is 5", "features, 4")
	mltest.Refused(t, fit(LDA, 3), "3 classes give at most 2")
	mltest.Refused(t, fit(LDA, 2, "f0"), "features, 1")
	floats.Scale(1e200, d.X.Data)
	mltest.Refused(t, fit(PCA, 1), "too large")
	mltest.Refused(t, fit(LDA, 1), "too large")
}

// A fold may lack a class, and must still give the columns that the others do.
func TestDiscriminantsBeyondTheRankAreZero(t *testing.T) {
	d := mltest.Blobs(30, 4, 2, 1)
	d.Classes = 3
	p := prepare(t, d, ml.Step{Kind: LDA})
	mltest.Near(t, 0, p.Output.X.Column(1), make([]float64, 30)...)
	mltest.Near(t, 1e-15, p.Steps[0].Transformer.(*Projection).Explained, 1, 0)
}
