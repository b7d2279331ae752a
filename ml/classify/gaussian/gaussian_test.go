package gaussian

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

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

func TestQDAOfAWideTableAgreesWithFullCovariances(t *testing.T) {
	const rows, features, classes, shrinkage = 21, 30, 3, 0.9
	all := mltest.Blobs(rows+10, features, classes, 1)
	floats.Scale(0.1, all.X.Data) // so that no class is certain
	d, x := all, all.X.Slice(rows, rows+10)
	d.X, d.Y = d.X.Slice(0, rows), d.Y[:rows]
	want := ml.NewMatrix(x.Rows, classes)
	for class, count := range d.Counts() {
		own := mat.NewDense(count, features, nil)
		for i, y := range d.Y {
			if int(y) == class {
				count--
				own.SetRow(count, d.X.Row(i))
			}
		}
		var covariance mat.SymDense
		stat.CovarianceMatrix(&covariance, own, nil)
		covariance.ScaleSym(1-shrinkage, &covariance)
		mean := make([]float64, features)
		for j := range mean {
			mean[j] = stat.Mean(mat.Col(nil, j, own), nil)
			covariance.SetSym(j, j, covariance.At(j, j)+shrinkage)
		}
		var factor mat.Cholesky
		factor.Factorize(&covariance)
		for i := range x.Rows {
			distance := stat.Mahalanobis(mat.NewVecDense(features, x.Row(i)), mat.NewVecDense(features, mean), &factor)
			want.Row(i)[class] = float64(own.RawMatrix().Rows) * math.Exp(-(distance*distance+factor.LogDet())/2)
		}
	}
	for i := range want.Rows {
		floats.Scale(1/floats.Sum(want.Row(i)), want.Row(i))
	}
	qda := ml.Model{Kind: QDA, Values: ml.Values{"shrinkage": shrinkage}}
	mltest.Near(t, 1e-6, probabilities(t, qda, d, x).Data, want.Data...)
	fitted := mltest.Must(qda.Fit(t.Context(), d, 1))
	mltest.OK(t, fitted.Restore(features, classes))
	if m, _ := fitted.(*quadratic); m.Whitenings[0].Rows > rows || slices.Max(want.Data) > 0.999 {
		t.Errorf("%d directions are kept, and the surest answer is %v", m.Whitenings[0].Rows, slices.Max(want.Data))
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
