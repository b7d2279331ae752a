// Package ml holds what every step and model shares: data sets, declared
// parameters, and pipelines that are fitted as one.
//
// A [Step] or a [Model] is a specification. Fitting one returns a new value
// that never changes, so it is safe to share between goroutines and to store.
// The kinds themselves live in the packages transform and classify, and are
// listed in package catalog.
package ml

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml/parallel"
)

// Matrix is a table of numbers, stored row after row. It may be empty.
type Matrix struct {
	Rows int       `cbor:"Rows"`
	Cols int       `cbor:"Cols"`
	Data []float64 `cbor:"Data"`
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, cols int) Matrix {
	return Matrix{Rows: rows, Cols: cols, Data: make([]float64, rows*cols)}
}

// FromColumns returns the matrix of one or more columns of equal length.
func FromColumns(columns ...[]float64) Matrix {
	m := NewMatrix(len(columns[0]), len(columns))
	for j, column := range columns {
		for i, v := range column {
			m.Data[i*m.Cols+j] = v
		}
	}
	return m
}

// FromColumnsAt is FromColumns for some rows of a large table.
func FromColumnsAt(ctx context.Context, columns [][]float64, rows []int) (Matrix, error) {
	const together = 64 // rows, whose lines stay in the cache from one column to the next
	m, err := NewLargeMatrix(ctx, len(rows), len(columns))
	if err != nil {
		return m, err
	}
	return m, parallel.Blocks(ctx, len(rows), together, func(lo, hi int) error {
		for j, column := range columns {
			to := m.Data[lo*m.Cols+j:]
			for i, row := range rows[lo:hi] {
				to[i*m.Cols] = column[row]
			}
		}
		return nil
	})
}

// NewLargeMatrix is NewMatrix that can be cancelled, since the system may take half a second to supply the memory.
func NewLargeMatrix(ctx context.Context, rows, cols int) (Matrix, error) {
	return parallel.Detached(ctx, func() Matrix { return NewMatrix(rows, cols) })
}

// Row returns row i, sharing its storage. It takes a pointer, since a loop would copy the matrix for each row.
func (m *Matrix) Row(i int) []float64 { return m.Data[i*m.Cols : (i+1)*m.Cols] }

// Slice returns the rows [lo, hi), sharing their storage.
func (m Matrix) Slice(lo, hi int) Matrix {
	return Matrix{Rows: hi - lo, Cols: m.Cols, Data: m.Data[lo*m.Cols : hi*m.Cols]}
}

// Column returns a copy of column j.
func (m Matrix) Column(j int) []float64 {
	column := make([]float64, m.Rows)
	for i := range column {
		column[i] = m.Data[i*m.Cols+j]
	}
	return column
}

// EachColumn calls use, from several goroutines, with a copy of each of the given columns and its place among them.
// The copy is valid only during the call. Neighbours are gathered together, as they share the cache's lines.
func (m Matrix) EachColumn(ctx context.Context, columns []int, use func(i int, values []float64) error) error {
	const cacheLine, cache = 8, 1 << 19 // values
	const tileRows = 64
	fitting, toACore := cache/max(m.Rows, 1), len(columns)/parallel.Cores()
	together := max(min(cacheLine, fitting, toACore), 1)
	return parallel.Blocks(ctx, len(columns), together, func(lo, hi int) error {
		copies, release := borrow(hi-lo, m.Rows)
		defer release()
		for first := 0; first < m.Rows; first += tileRows {
			for k, j := range columns[lo:hi] {
				to, from := copies.Row(k)[first:min(first+tileRows, m.Rows)], m.Data[first*m.Cols+j:]
				for i := range to {
					to[i] = from[i*m.Cols]
				}
			}
		}
		for k := range copies.Rows {
			if err := use(lo+k, copies.Row(k)); err != nil {
				return err
			}
		}
		return nil
	})
}

var scratch = sync.Pool{New: func() any { return new([]float64) }}

// borrow returns a matrix of any values, which is valid until it is released.
func borrow(rows, cols int) (m Matrix, release func()) {
	buffer, _ := scratch.Get().(*[]float64)
	*buffer = slices.Grow((*buffer)[:0], rows*cols)
	return Matrix{Rows: rows, Cols: cols, Data: (*buffer)[:rows*cols]}, func() { scratch.Put(buffer) }
}

// Take returns a copy of the given rows.
func (m Matrix) Take(rows []int) Matrix {
	out := NewMatrix(len(rows), m.Cols)
	for i, r := range rows {
		copyRow(out.Row(i), m.Row(r))
	}
	return out
}

// copyRow is copy behind a call. The collector can pause a goroutine at a call but not within copy,
// so a bare loop of copies into fresh memory holds up the whole program until it ends.
//
//go:noinline
func copyRow(to, from []float64) { copy(to, from) }

// Clone returns a copy.
func (m Matrix) Clone() Matrix {
	m.Data = slices.Clone(m.Data)
	return m
}

// Leading returns the first columns. It writes over spent rows, and copies others unless it would return them all.
func (m Matrix) Leading(cols int, use Use) Matrix {
	if cols == m.Cols {
		return m
	}
	out := Matrix{Rows: m.Rows, Cols: cols, Data: m.Data[:m.Rows*cols]}
	if use == Kept {
		out = NewMatrix(m.Rows, cols)
	}
	for i := range m.Rows {
		copyRow(out.Row(i), m.Row(i))
	}
	return out
}

// Validate reports whether the matrix is rows by cols and wholly finite.
func (m Matrix) Validate(rows, cols int) error {
	if m.Rows != rows || m.Cols != cols || len(m.Data) != rows*cols {
		return fmt.Errorf("a matrix is not %d by %d", rows, cols)
	}
	if !Finite(m.Data) {
		return errors.New("a matrix holds a missing or infinite value")
	}
	return nil
}

// Finite reports whether no value is NaN or infinite.
func Finite(values []float64) bool {
	if math.Abs(floats.Sum(values)) <= math.MaxFloat64 { // any such value would spoil the sum
		return true
	}
	for _, v := range values {
		if !(math.Abs(v) <= math.MaxFloat64) {
			return false
		}
	}
	return true
}

// UpTo returns the numbers from 0 to n−1, as of all the rows or columns.
func UpTo(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}
