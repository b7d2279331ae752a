package gaussian

import (
	"math"
	"slices"
	"testing"

	"ecotone/ml"
	"ecotone/ml/mltest"
)

func probabilities(t testing.TB, m ml.Model, d ml.Dataset, x ml.Matrix) ml.Matrix {
	t.Helper()
	f, err := ml.Pipeline{Model: m}.Fit(t.Context(), d, 1)
	mltest.OK(t, err)
	return mltest.Must(f.Probabilities(t.Context(), x))
}

func column(values ...float64) ml.Matrix { return ml.Matrix{Rows: len(values), Cols: 1, Data: values} }

// The classes have means 0 and 4, variances 2 and 4, pooled variance 10/3 and shares 2/5 and 3/5.
func TestAgainstNormalDensities(t *testing.T) {
	d := ml.Dataset{X: column(-1, 1, 2, 4, 6), Y: []int32{0, 0, 2, 2, 2}, Schema: ml.Numbers("x"), Classes: 3}
	density := func(mean, variance float64) float64 {
		return math.Exp(-(1.5-mean)*(1.5-mean)/variance/2) / math.Sqrt(variance)
	}
	for kind, odds := range map[*ml.ModelKind]float64{
		NearestMean: density(4, 10.0/3) / density(0, 10.0/3),
		LDA:         1.5 * density(4, 10.0/3) / density(0, 10.0/3),
		QDA:         1.5 * density(4, 0.99*4+0.01) / density(0, 0.99*2+0.01),
	} {
		mltest.Near(t, 1e-6, probabilities(t, ml.Model{Kind: kind}, d, column(1.5)).Data, 1/(1+odds), 0, odds/(1+odds))
	}
}

func TestLDAIgnoresUnitsAndRedundantColumns(t *testing.T) {
	d, padded := mltest.Blobs(60, 2, 3, 1), mltest.Blobs(60, 4, 3, 1)
	for i := range d.X.Rows {
		row := d.X.Row(i)
		copy(padded.X.Row(i), []float64{1e-7 * row[0], 35.1, 1e6 * row[1], row[0] - 2*row[1]})
	}
	mltest.Near(t, 1e-6, probabilities(t, ml.Model{Kind: LDA}, padded, padded.X).Data, probabilities(t, ml.Model{Kind: LDA}, d, d.X).Data...)
}

func TestClassesWithTooFewRowsAreLearnt(t *testing.T) {
	few := mltest.Blobs(5, 8, 3, 1) // of 2, 2 and 1 rows
	marked := mltest.Blobs(30, 2, 3, 1)
	for i, class := range marked.Y {
		marked.X.Row(i)[1] = float64(class)
	}
	for _, m := range []ml.Model{{Kind: LDA}, {Kind: QDA}, {Kind: QDA, Values: ml.Values{"shrinkage": 0}}} {
		for name, d := range map[string]ml.Dataset{"few": few, "one each": few.Take([]int{0, 1, 2}), "constant in each class": marked} {
			if m.Kind == LDA && name == "few" {
				continue // like scikit-learn's, it sees only the two directions in which these classes vary
			}
			p := probabilities(t, m, d, d.X)
			for i, class := range d.Y {
				if ml.Best(p.Row(i)) != class {
					t.Errorf("%s, %s: a row of class %d gets %v", m.Key(), name, class, p.Row(i))
				}
			}
		}
	}
}

func TestOverflow(t *testing.T) {
	d, huge := mltest.Blobs(30, 1, 3, 1), mltest.Blobs(4, 1, 2, 1)
	huge.X = column(1e200, -1e200, 3e200, 0)
	for _, kind := range []*ml.ModelKind{NearestMean, LDA, QDA} {
		if p := probabilities(t, ml.Model{Kind: kind}, d, column(1.7e308, -1.7e308)).Data; !ml.Finite(p) || slices.Max(p) == 0 {
			t.Errorf("%s gives %v", kind.Name, p)
		}
		mltest.Refused(t, mltest.Err(ml.Model{Kind: kind}.Fit(t.Context(), huge, 1)), "too large")
	}
}
