package moments

import (
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"ecotone/ml"
	"ecotone/ml/mltest"
)

func dense(m ml.Matrix) *mat.Dense { return mat.NewDense(m.Rows, m.Cols, m.Data) }

func TestProductAgreesWithGonum(t *testing.T) {
	mltest.Property(t, func(t *rapid.T) {
		size := rapid.IntRange(1, 11)
		inner := size.Draw(t, "inner")
		a, b := mltest.Blobs(size.Draw(t, "a"), inner, 2, 1).X, mltest.Blobs(size.Draw(t, "b"), inner, 2, 2).X
		var want mat.Dense
		want.Mul(dense(a), dense(b).T())
		if got := Product(a, b); !mat.EqualApprox(dense(got), &want, 1e-12) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestCovarianceAgreesWithGonum(t *testing.T) {
	for _, rows := range []int{2, blockRows + 1, 9001} {
		x := mltest.Blobs(rows, 7, 3, 1).X
		for i := range x.Data {
			x.Data[i] += 1e6
		}
		var want mat.SymDense
		stat.CovarianceMatrix(&want, dense(x), nil)
		whole := mltest.Must(Whole(t.Context(), x))
		mltest.Near(t, 1e-9, mltest.Must(whole.Pooled(t.Context())).Data, mat.DenseCopyOf(&want).RawMatrix().Data...)
		mltest.Near(t, 1e-9, []float64{whole.Variance()}, want.Trace()/7)
	}
}
