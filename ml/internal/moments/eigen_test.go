package moments

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml"
	"ecotone/ml/mltest"
)

func noise(rows, cols int) ml.Matrix {
	random, x := rand.New(rand.NewPCG(uint64(rows), uint64(cols))), ml.NewMatrix(rows, cols)
	for i := range x.Data {
		x.Data[i] = random.NormFloat64()
	}
	return x
}

// withSpectrum returns a symmetric matrix that has the given eigenvalues, along random directions.
func withSpectrum(n int, value func(i int) float64) ml.Matrix {
	basis, scaled := noise(n, n), ml.NewMatrix(n, n)
	for i := range n {
		orthonormalise(basis.Row(i), basis.Slice(0, i))
		floats.ScaleTo(scaled.Row(i), math.Sqrt(value(i)), basis.Row(i))
	}
	return Product(Transpose(scaled), Transpose(scaled))
}

func TestIterationFindsKnownSpectra(t *testing.T) {
	const n = 150
	spectra := map[string]func(i int) float64{
		"even":       func(i int) float64 { return float64(n - i) },
		"falling":    func(i int) float64 { return math.Pow(0.7, float64(i)) },
		"all equal":  func(int) float64 { return 3 },
		"zero":       func(int) float64 { return 0 },
		"low rank":   func(i int) float64 { return float64(max(5-i, 0)) },
		"shrunk":     func(i int) float64 { return 0.01 + float64(max(5-i, 0)) },
		"in tens":    func(i int) float64 { return float64(20 - i/10) },
		"very close": func(i int) float64 { return 1 - 1e-13*float64(i) },
		"huge":       func(i int) float64 { return 1e200 / float64(1+i) },
		"tiny":       func(i int) float64 { return 1e-200 / float64(1+i) },
	}
	for name, value := range spectra {
		for _, count := range []int{7, n} {
			t.Run(fmt.Sprint(name, count), func(t *testing.T) {
				matrix, slack := withSpectrum(n, value), 1e-12*value(0)
				axes, err := eigenByIteration(t.Context(), matrix, count)
				if err != nil {
					t.Fatal(err)
				}
				for i, v := range axes.Variances {
					if math.Abs(v-value(i)) > slack {
						t.Fatalf("eigenvalue %d is %g, want %g", i, v, value(i))
					}
				}
				images, angles := Product(axes.Directions, matrix), Product(axes.Directions, axes.Directions)
				for i := range count {
					floats.AddScaled(images.Row(i), -value(i), axes.Directions.Row(i))
					angles.Row(i)[i]--
				}
				if miss := floats.Norm(images.Data, math.Inf(1)); !(miss <= slack) {
					t.Errorf("a vector is off by %g", miss)
				}
				if miss := floats.Norm(angles.Data, math.Inf(1)); !(miss <= 1e-10) {
					t.Errorf("the vectors are %g from orthonormal", miss)
				}
			})
		}
	}
}

// The reference is gonum's QR algorithm on a covariance that is summed plainly.
func TestPrincipalAxesOfEveryShape(t *testing.T) {
	for _, shape := range [][2]int{{300, 201}, {20, 130}, {110, 140}, {5, 6}} {
		const count = 4
		x := noise(shape[0], shape[1])
		g, err := Whole(t.Context(), x)
		if err != nil {
			t.Fatal(err)
		}
		columns, covariance := Transpose(Centred(x, g.Centre())), ml.NewMatrix(x.Cols, x.Cols)
		for i := range covariance.Data {
			covariance.Data[i] = floats.Dot(columns.Row(i/x.Cols), columns.Row(i%x.Cols)) / float64(x.Rows-1)
		}
		want, _ := eigenByQR(t.Context(), covariance, count)
		want.orient()
		got, err := g.Principal(t.Context(), count)
		if err != nil {
			t.Fatal(err)
		}
		mltest.Near(t, 1e-10, got.Directions.Data, want.Directions.Data...)
		mltest.Near(t, 1e-10, got.Variances, want.Variances[:min(x.Rows, x.Cols)]...)
	}
}

func TestWideRowsAreWhitenedAsTheirCovarianceIs(t *testing.T) {
	d := ml.Dataset{X: noise(12, 30), Y: make([]int32, 12), Classes: 3}
	for i := range d.Y {
		d.Y[i] = int32(i % 3)
		d.X.Row(i)[4], d.X.Row(i)[9] = float64(i%3), 7 // one varies only between the classes, and one never
	}
	g, err := ByClass(t.Context(), d)
	if err != nil {
		t.Fatal(err)
	}
	inverse := func(w Whitening, err error) []float64 {
		if err != nil || w.Rank != 10 {
			t.Fatalf("the rank is %d, want 10: %v", w.Rank, err)
		}
		columns := Transpose(w.Map.Slice(0, w.Rank))
		return Product(columns, columns).Data
	}
	if !floats.EqualApprox(inverse(g.whitenRows(t.Context())), inverse(g.whitenColumns(t.Context())), 1e-9) {
		t.Error("the two give different inverses")
	}
}

func BenchmarkWide(b *testing.B) {
	g, _ := Whole(b.Context(), noise(8000, 1000))
	covariance, _ := g.Pooled(b.Context())
	b.Run("covariance", func(b *testing.B) {
		for b.Loop() {
			_, _ = g.Pooled(b.Context())
		}
	})
	for _, count := range []int{40, 1000} {
		b.Run(fmt.Sprint(count, " axes"), func(b *testing.B) {
			for b.Loop() {
				_, _ = principal(b.Context(), covariance, count)
			}
		})
	}
}
