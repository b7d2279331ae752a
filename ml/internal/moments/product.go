package moments

import (
	"ecotone/ml"
	"ecotone/ml/internal/kernel"
)

// Padded is a matrix with the room after each row that [kernel.Product] needs.
type Padded = kernel.Dense[float64]

// NewPadded returns a matrix of zeros.
func NewPadded(rows, cols int) Padded { return kernel.NewDense[float64](rows, cols) }

// Left returns m as the left factor of a product, sharing its storage.
func Left(m ml.Matrix) Padded {
	return Padded{Rows: m.Rows, Cols: m.Cols, Stride: m.Cols, Data: m.Data}
}

// Right returns mᵀ as the right factor of a product.
func Right(m ml.Matrix) Padded {
	out := NewPadded(m.Cols, m.Rows)
	for i := range m.Rows {
		for j, v := range m.Row(i) {
			out.Data[j*out.Stride+i] = v
		}
	}
	return out
}

// Product returns a·bᵀ.
func Product(a, b ml.Matrix) ml.Matrix {
	product, out := NewPadded(a.Rows, b.Rows), ml.NewMatrix(a.Rows, b.Rows)
	kernel.Product(product, Padded{}, Left(a), Right(b))
	for i := range out.Rows {
		copy(out.Row(i), product.Row(i))
	}
	return out
}

// Centred returns the rows of x less the centre.
func Centred(x ml.Matrix, centre []float64) ml.Matrix {
	out := ml.NewMatrix(x.Rows, x.Cols)
	Subtract(out, x, centre)
	return out
}

// Subtract sets the first rows of dst to those of x less the centre.
func Subtract(dst, x ml.Matrix, centre []float64) { kernel.SubtractRows(dst.Data, x.Data, centre) }

// Transpose returns mᵀ.
func Transpose(m ml.Matrix) ml.Matrix {
	out := ml.NewMatrix(m.Cols, m.Rows)
	for j := range m.Cols {
		copy(out.Row(j), m.Column(j))
	}
	return out
}
