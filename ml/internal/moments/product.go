package moments

import "ecotone/ml"

// AddProduct adds a·bᵀ to the columns of dst from first on. Each sum is taken
// in order, so an element does not depend on the other rows of a or b.
func AddProduct(dst ml.Matrix, first int, a, b ml.Matrix) {
	for i := 0; i < a.Rows; i += 2 {
		next := min(i+1, a.Rows-1) // an odd last row is paired with itself
		addPair(dst.Row(i)[first:first+b.Rows], dst.Row(next)[first:], a.Row(i), a.Row(next), b.Data)
	}
}

// addPair is AddProduct for two rows. It takes those of b in pairs too: with more sums at once, registers run out.
func addPair(dst0, dst1, a0, a1, b []float64) {
	n := len(a0)
	a1, dst1 = a1[:n], dst1[:len(dst0)]
	for j := 0; j < len(dst0); j += 2 {
		next := min(j+1, len(dst0)-1)
		b0, b1 := b[j*n:][:n], b[next*n:][:n]
		s00, s01, s10, s11 := dst0[j], dst0[next], dst1[j], dst1[next]
		for k, u := range b0 {
			v := b1[k]
			s00, s01 = s00+a0[k]*u, s01+a0[k]*v
			s10, s11 = s10+a1[k]*u, s11+a1[k]*v
		}
		dst0[j], dst0[next], dst1[j], dst1[next] = s00, s01, s10, s11
	}
}

// Product returns a·bᵀ.
func Product(a, b ml.Matrix) ml.Matrix {
	out := ml.NewMatrix(a.Rows, b.Rows)
	AddProduct(out, 0, a, b)
	return out
}

// Centred returns the rows of x less the centre.
func Centred(x ml.Matrix, centre []float64) ml.Matrix {
	out := ml.NewMatrix(x.Rows, x.Cols)
	Subtract(out, x, centre)
	return out
}

// Subtract sets the first rows of dst to those of x less the centre.
func Subtract(dst, x ml.Matrix, centre []float64) {
	for i := range x.Rows {
		to, from := dst.Row(i)[:len(centre)], x.Row(i)[:len(centre)]
		for j, c := range centre {
			to[j] = from[j] - c
		}
	}
}

// Transpose returns mᵀ.
func Transpose(m ml.Matrix) ml.Matrix {
	out := ml.NewMatrix(m.Cols, m.Rows)
	for j := range m.Cols {
		copy(out.Row(j), m.Column(j))
	}
	return out
}
