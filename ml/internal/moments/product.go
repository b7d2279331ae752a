package moments

import "ecotone/ml"

// AddProduct adds a·bᵀ to the columns of dst from first on. Each sum is taken
// in order, so an element does not depend on the other rows of a or b.
func AddProduct(dst ml.Matrix, first int, a, b ml.Matrix) {
	// Four rows by two keep eight sums in registers. At an edge, the last row stands in for the absent ones.
	for i := 0; i < a.Rows; i += 4 {
		rows := min(4, a.Rows-i)
		a0, a1, a2, a3 := a.Row(i), a.Row(i+min(1, rows-1)), a.Row(i+min(2, rows-1)), a.Row(i+rows-1)
		for j := 0; j < b.Rows; j += 2 {
			var sums [4][2]float64
			dots(&sums, a0, a1, a2, a3, b.Row(j), b.Row(min(j+1, b.Rows-1)))
			for r := range rows {
				at := (i+r)*dst.Cols + first + j
				dst.Data[at] += sums[r][0]
				if j+1 < b.Rows {
					dst.Data[at+1] += sums[r][1]
				}
			}
		}
	}
}

func dots(sums *[4][2]float64, a0, a1, a2, a3, b0, b1 []float64) {
	a0, a1, a2, a3, b1 = a0[:len(b0)], a1[:len(b0)], a2[:len(b0)], a3[:len(b0)], b1[:len(b0)]
	var s00, s01, s10, s11, s20, s21, s30, s31 float64
	for k, u := range b0 {
		v := b1[k]
		s00, s01 = s00+a0[k]*u, s01+a0[k]*v
		s10, s11 = s10+a1[k]*u, s11+a1[k]*v
		s20, s21 = s20+a2[k]*u, s21+a2[k]*v
		s30, s31 = s30+a3[k]*u, s31+a3[k]*v
	}
	*sums = [4][2]float64{{s00, s01}, {s10, s11}, {s20, s21}, {s30, s31}}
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
