package moments

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
	"ecotone/ml/parallel"
)

// tridiagonal is a symmetric matrix as Q·T·Qᵀ, where T has three diagonals and Q is a product of reflections.
type tridiagonal struct {
	diagonal, beside []float64 // of T; beside[j] joins j and j+1, and the last is zero
	mirrors          Padded    // row j is the v of the reflection I − v·vᵀ, and is zero up to column j
}

// reflections is how many are gathered before they are applied to the rest of the matrix.
const reflections = 2 * kernel.Lanes

// reduce brings a symmetric matrix, which it overwrites, to tridiagonal form. It is Householder's
// method in blocks (Dongarra, Hammarling and Sorensen, 1989), so that nearly all of its work is products.
func reduce(ctx context.Context, a Padded) (tridiagonal, error) {
	n := a.Rows
	t := tridiagonal{diagonal: make([]float64, n), beside: make([]float64, n), mirrors: a}
	// Reflecting by v turns a into a + v·wᵀ + w·vᵀ. The rows of these are each v and w, and each w and v.
	allPairs, allSwapped := NewPadded(2*reflections, n), NewPadded(2*reflections, n)
	weights := NewPadded(1, 2*reflections)
	for first := 0; first < n; first += reflections {
		size, count := n-first, min(reflections, n-first)
		rest := a.Part(first, first, size, size)
		pairs, swapped := allPairs.Part(0, first, 2*count, size), allSwapped.Part(0, first, 2*count, size)
		for j := range count {
			if err := ctx.Err(); err != nil {
				return t, err
			}
			row, pending := rest.Part(j, 0, 1, size), pairs.Part(0, 0, 2*j, size)
			kernel.TransposedProduct(row, row, swapped.Part(0, j, 2*j, 1), pending)
			v := row.Row(0)
			t.diagonal[first+j] = v[j]
			clear(v[:j+1])
			t.beside[first+j] = mirror(v[j+1:])

			image := pairs.Part(2*j+1, 0, 1, size)
			kernel.Product(image, Padded{}, row, rest)
			for i := range 2 * j {
				weights.Data[i] = floats.Dot(swapped.Row(i), v)
			}
			kernel.Product(image, image, weights.Part(0, 0, 1, 2*j), pending)
			w := image.Row(0)
			floats.AddScaled(w, -floats.Dot(w, v)/2, v)
			floats.Scale(-1, w)

			copy(pairs.Row(2*j), v)
			copy(swapped.Row(2*j), w)
			copy(swapped.Row(2*j+1), v)
		}
		if left := size - count; left > 0 {
			corner := rest.Part(count, count, left, left)
			kernel.TransposedProduct(corner, corner, pairs.Part(0, count, 2*count, left), swapped.Part(0, count, 2*count, left))
		}
	}
	return t, nil
}

// mirror replaces x by the v for which I − v·vᵀ reflects x onto its first axis, and returns where on that it lands.
// The matrix that x is from has values of about 1.
func mirror(x []float64) float64 {
	length := math.Sqrt(floats.Dot(x, x))
	if length < 1e-100 {
		clear(x)
		return 0
	}
	landing := -math.Copysign(length, x[0])
	x[0] -= landing
	floats.Scale(1/math.Sqrt(length*math.Abs(x[0])), x)
	return landing
}

// restore multiplies each row of vectors by Q, which turns eigenvectors of T into those of the matrix.
func (t tridiagonal) restore(ctx context.Context, vectors ml.Matrix) error {
	n := vectors.Cols
	return parallel.Blocks(ctx, vectors.Rows, 4*kernel.Lanes, func(lo, hi int) error {
		columns, along := Right(vectors.Slice(lo, hi)), NewPadded(1, hi-lo)
		for j := n - 2; j >= 0 && ctx.Err() == nil; j-- {
			v, moved := t.mirrors.Part(j, j+1, 1, n-j-1), columns.Slice(j+1, n)
			kernel.Product(along, Padded{}, v, moved)
			floats.Scale(-1, along.Data)
			kernel.TransposedProduct(moved, moved, v, along)
		}
		for j := range n {
			for i, v := range columns.Row(j) {
				vectors.Row(lo + i)[j] = v
			}
		}
		return nil
	})
}
