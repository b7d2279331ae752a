package kernel

// Float is the numbers that [Product] takes.
type Float interface{ float32 | float64 }

// Matrix is the single-precision table that most kernels work on.
type Matrix = Dense[float32]

// Dense is a table stored row after row, with rows that start Stride apart.
// [Product] reads and writes the padding after Cols, up to a multiple of
// [Lanes]. Padding that is zero in its inputs is zero in its output.
type Dense[T Float] struct {
	Rows, Cols, Stride int
	Data               []T
}

// NewMatrix returns a padded matrix of zeros.
func NewMatrix(rows, cols int) Matrix { return NewDense[float32](rows, cols) }

// NewDense is [NewMatrix] for either precision.
func NewDense[T Float](rows, cols int) Dense[T] {
	return Dense[T]{Rows: rows, Cols: cols, Stride: Padded(cols), Data: make([]T, rows*Padded(cols))}
}

// Row returns row i without its padding, sharing its storage.
func (m *Dense[T]) Row(i int) []T { return m.Data[i*m.Stride:][:m.Cols] }

// Slice returns the rows [lo, hi), sharing their storage.
func (m Dense[T]) Slice(lo, hi int) Dense[T] {
	m.Rows, m.Data = hi-lo, m.Data[lo*m.Stride:hi*m.Stride]
	return m
}

// Part returns so many rows and columns from a corner onward, sharing their storage. Its padding is the
// columns that follow, so one that a product writes must end at a multiple of [Lanes] or with m.
func (m Dense[T]) Part(row, col, rows, cols int) Dense[T] {
	m.Rows, m.Cols, m.Data = rows, cols, m.Data[row*m.Stride+col:]
	return m
}

// Repeat returns the matrix whose every row is the first of m, sharing its storage.
func (m Dense[T]) Repeat(rows int) Dense[T] {
	m.Rows, m.Stride = rows, 0
	return m
}

// mustBe panics unless m is rows by cols and has room for rows of the given length.
func (m Dense[T]) mustBe(rows, cols, length int) {
	if m.Rows != rows || m.Cols != cols || m.Stride < 0 || rows > 0 && len(m.Data) < (rows-1)*m.Stride+length {
		panic("kernel: a matrix has the wrong shape")
	}
}

// Product sets c = start + a·b. Start may be c itself, a repeated row of
// biases, or Matrix{} for zero. Each sum takes its terms in order.
func Product[T Float](c, start, a, b Dense[T]) {
	a.mustBe(c.Rows, b.Rows, a.Cols)
	product(c, start, a.Data, a.Stride, 1, b)
}

// TransposedProduct is [Product] for c = start + aᵀ·b.
func TransposedProduct[T Float](c, start, a, b Dense[T]) {
	a.mustBe(b.Rows, c.Rows, a.Cols)
	product(c, start, a.Data, 1, a.Stride, b)
}

// panelDepth is how many rows of b are used at once, so that they stay in the cache.
const panelDepth = 256

// zeros is as wide as the widest strip.
var (
	zeros       [4 * Lanes]float32
	doubleZeros [4 * Lanes]float64
)

// either returns the one of two pointers that points to a T.
func either[T any](single, double any) *T {
	p, ok := single.(*T)
	if !ok {
		p, _ = double.(*T)
	}
	return p
}

// product finds row i and column k of the left factor at a[i*aRow+k*aCol].
func product[T Float](c, start Dense[T], a []T, aRow, aCol int, b Dense[T]) {
	width := Padded(c.Cols)
	c.mustBe(c.Rows, b.Cols, width)
	b.mustBe(b.Rows, c.Cols, width)
	if start.Data != nil {
		start.mustBe(c.Rows, c.Cols, width)
	}
	if vector.strips == nil || c.Rows == 0 || b.Rows == 0 {
		productGo(c, start, a, aRow, aCol, b)
		return
	}
	strips, zeros := *either[[]strip[T]](&vector.strips, &vector.doubleStrips), either[[4 * Lanes]T](&zeros, &doubleZeros)
	for k := 0; k < b.Rows; k, start = k+panelDepth, c {
		j := 0
		for _, s := range strips {
			for ; j+s.columns <= width; j += s.columns {
				first, firstRow := &zeros[0], 0
				if start.Data != nil {
					first, firstRow = &start.Data[j], start.Stride
				}
				s.product(&c.Data[j], first, &a[k*aCol], &b.Data[k*b.Stride+j],
					c.Rows, min(panelDepth, b.Rows-k), c.Stride, firstRow, aRow, aCol, b.Stride)
			}
		}
	}
}

func productGo[T Float](c, start Dense[T], a []T, aRow, aCol int, b Dense[T]) {
	var zeros [8]T
	for j := 0; j < Padded(c.Cols); j += 8 {
		for i := range c.Rows {
			s := zeros[:8]
			if start.Data != nil {
				s = start.Data[i*start.Stride+j:][:8]
			}
			s0, s1, s2, s3, s4, s5, s6, s7 := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
			for k := range b.Rows {
				l, r := a[i*aRow+k*aCol], b.Data[k*b.Stride+j:][:8]
				s0, s1, s2, s3 = s0+l*r[0], s1+l*r[1], s2+l*r[2], s3+l*r[3]
				s4, s5, s6, s7 = s4+l*r[4], s5+l*r[5], s6+l*r[6], s7+l*r[7]
			}
			*(*[8]T)(c.Data[i*c.Stride+j:]) = [8]T{s0, s1, s2, s3, s4, s5, s6, s7}
		}
	}
}

// Transpose sets dst = srcᵀ. To multiply by a transpose on the right, make it once with this.
func Transpose(dst, src Matrix) {
	const tile = 8
	dst.mustBe(src.Cols, src.Rows, dst.Cols)
	src.mustBe(src.Rows, src.Cols, src.Cols)
	for i := 0; i < src.Rows; i += tile {
		j := 0
		for ; vector.transpose != nil && i+tile <= src.Rows && j+tile <= src.Cols; j += tile {
			vector.transpose(&dst.Data[j*dst.Stride+i], &src.Data[i*src.Stride+j], dst.Stride, src.Stride)
		}
		for ; j < src.Cols; j++ {
			for k := i; k < min(i+tile, src.Rows); k++ {
				dst.Data[j*dst.Stride+k] = src.Data[k*src.Stride+j]
			}
		}
	}
}
