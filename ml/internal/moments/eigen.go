package moments

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/mat"

	"ecotone/ml"
	"ecotone/ml/parallel"
)

var errNoAxes = errors.New("the covariance has no axes that can be computed; scale the features first")

// eigen returns all the eigenvalues of a covariance, and the eigenvectors of the greatest count of them.
func eigen(ctx context.Context, covariance ml.Matrix, count int) (Axes, error) {
	const small = 64 // columns, for which the QR algorithm takes no time
	if !ml.Finite(covariance.Data) {
		return Axes{}, errNoAxes
	}
	if covariance.Rows > small {
		axes, err := eigenByIteration(ctx, covariance, count)
		if !errors.Is(err, errNoAxes) {
			return axes, err
		}
	}
	return eigenByQR(ctx, covariance, count)
}

// eigenByQR is the surest way to [eigen], and by far the slower for a large matrix.
func eigenByQR(ctx context.Context, covariance ml.Matrix, count int) (Axes, error) {
	n := covariance.Rows
	var found mat.EigenSym
	ok, err := parallel.Detached(ctx, func() bool { return found.Factorize(mat.NewSymDense(n, covariance.Data), true) })
	if !ok {
		return Axes{}, cmp.Or(err, errNoAxes)
	}
	var vectors mat.Dense
	found.VectorsTo(&vectors)
	axes := Axes{Directions: ml.NewMatrix(count, n), Variances: found.Values(nil)}
	slices.Reverse(axes.Variances)
	for i := range count {
		mat.Col(axes.Directions.Row(i), n-1-i, &vectors)
	}
	return axes, nil
}

// eigenByIteration is [eigen] by way of a tridiagonal matrix, as in LAPACK's dsyevx.
// It checks each vector, and returns errNoAxes unless all are right to within rounding.
func eigenByIteration(ctx context.Context, covariance ml.Matrix, count int) (Axes, error) {
	n := covariance.Rows
	scaled, scale := NewPadded(n, n), max(floats.Max(covariance.Data), 1e-300)
	for j := range n {
		floats.ScaleTo(scaled.Row(j), 1/scale, covariance.Row(j))
	}
	t, err := reduce(ctx, scaled)
	if err != nil {
		return Axes{}, err
	}
	values := slices.Clone(t.diagonal)
	ok, err := parallel.Detached(ctx, func() bool {
		return gonum.Implementation{}.Dsterf(n, values, slices.Clone(t.beside))
	})
	if !ok {
		return Axes{}, cmp.Or(err, errNoAxes)
	}
	slices.Reverse(values)
	vectors, err := t.eigenvectors(ctx, values[:count])
	if err != nil {
		return Axes{}, err
	}
	floats.Scale(scale, values)
	return Axes{Directions: vectors, Variances: values}, t.restore(ctx, vectors)
}

// eigenvectors returns a vector of T for each of its leading eigenvalues, by inverse iteration.
func (t tridiagonal) eigenvectors(ctx context.Context, values []float64) (ml.Matrix, error) {
	const fewestSteps, mostSteps = 2, 8
	n, norm := len(t.diagonal), max(values[0], 1)
	rounding, tolerance := 0x1p-52*norm, 1e-13*norm
	closeness := 1e-5 * norm // vectors whose values are further apart come out orthogonal by themselves
	vectors, random, firstClose := ml.NewMatrix(len(values), n), rand.New(rand.NewPCG(1, 0)), 0
	for i, value := range values {
		for values[firstClose]-value > closeness {
			firstClose++
		}
		x := vectors.Row(i)
		for j := range x {
			x[j] = random.Float64() - 0.5
		}
		for step := 0; step < fewestSteps || !(t.residual(x, value) <= tolerance); step++ {
			// A shift just off the value magnifies the vectors of equal values alike.
			if ctx.Err() != nil || step == mostSteps || !t.solve(x, value+16*rounding) {
				return vectors, cmp.Or(ctx.Err(), errNoAxes)
			}
			orthonormalise(x, vectors.Slice(firstClose, i))
		}
	}
	return vectors, nil
}

// solve replaces x by (T − shift·I)⁻¹·x, and reports whether there is such an inverse.
func (t tridiagonal) solve(x []float64, shift float64) bool {
	diagonal := slices.Clone(t.diagonal)
	floats.AddConst(-shift, diagonal)
	return gonum.Implementation{}.Dgtsv(len(x), 1, slices.Clone(t.beside), diagonal, slices.Clone(t.beside), x, 1)
}

// residual returns ‖T·x − value·x‖.
func (t tridiagonal) residual(x []float64, value float64) float64 {
	squares, before := 0.0, 0.0
	for j, v := range x {
		miss := before + (t.diagonal[j]-value)*v
		if j+1 < len(x) {
			miss += t.beside[j] * x[j+1]
		}
		squares += miss * miss
		before = t.beside[j] * v
	}
	return math.Sqrt(squares)
}

// orthonormalise takes from x its parts along some orthonormal rows, and scales it to length 1.
func orthonormalise(x []float64, rows ml.Matrix) {
	floats.Scale(1/floats.Norm(x, 2), x)
	for range 2 { // twice is enough, and once if little was taken (Kahan and Parlett)
		for i := range rows.Rows {
			floats.AddScaled(x, -floats.Dot(x, rows.Row(i)), rows.Row(i))
		}
		left := floats.Norm(x, 2)
		floats.Scale(1/left, x)
		if left > 0.5 {
			return
		}
	}
}
