package svm

import (
	"context"
	"errors"
	"math"
	"slices"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
	"ecotone/ml/parallel"
)

// The kernels K(x, y).
const (
	radial     = "rbf"    // exp(−γ|x − y|²)
	linear     = "linear" // x·y
	polynomial = "poly"   // (γ x·y)^degree
)

// similarity is a kernel function.
type similarity struct {
	Name   string  `cbor:"Name"`
	Gamma  float64 `cbor:"Gamma"`
	Degree int     `cbor:"Degree"`
	// Origin is subtracted from every row. Where that leaves the boundaries as
	// they are it is the mean, so that single precision is not spent on an offset.
	Origin []float64 `cbor:"Origin"`
}

func newSimilarity(x ml.Matrix, v ml.Values) similarity {
	s := similarity{Name: v.Word("kernel"), Gamma: v.Float("gamma"), Degree: v.Int("degree"), Origin: make([]float64, x.Cols)}
	mean, variance := 0.0, 0.0 // of all the values together
	for row := range slices.Chunk(x.Data, x.Cols) {
		for j, value := range row {
			s.Origin[j] += value / float64(x.Rows)
		}
	}
	for _, value := range s.Origin {
		mean += value / float64(x.Cols)
	}
	if v.Word("gamma") == "scale" {
		for _, value := range x.Data {
			variance += float64((value - mean) * (value - mean))
		}
		if s.Gamma = float64(x.Rows) / variance; !(s.Gamma <= math.MaxFloat64) {
			s.Gamma = 1
		}
	}
	if s.Name == polynomial {
		clear(s.Origin)
	}
	return s
}

func (s *similarity) valid(features int) bool {
	return slices.Contains([]string{radial, linear, polynomial}, s.Name) && s.Gamma >= 0 && s.Gamma <= math.MaxFloat64 &&
		s.Degree >= 1 && s.Degree <= maxDegree && len(s.Origin) == features && ml.Finite(s.Origin)
}

// place sets dst to a row in the coordinates that the kernel is computed in: from the origin, with γ = 1.
func (s *similarity) place(dst []float32, row []float64) {
	scale := 1.0
	if s.Name != linear {
		scale = math.Sqrt(s.Gamma)
	}
	for j, value := range row {
		dst[j] = float32((value - s.Origin[j]) * scale)
	}
}

// placed is rows in a kernel's coordinates.
type placed struct {
	*similarity
	values   []float32
	diagonal []float32 // each row's K(x, x)
}

func (p *placed) row(i int32) []float32 { return p.values[int(i)*len(p.Origin):][:len(p.Origin)] }

var errTooLarge = errors.New("the features are too large for this kernel: scale them first, as the standard step does")

func (s *similarity) placeAll(ctx context.Context, x ml.Matrix) (*placed, error) {
	const largest = 1e30
	p := &placed{similarity: s, values: make([]float32, len(x.Data)), diagonal: make([]float32, x.Rows)}
	return p, parallel.Blocks(ctx, x.Rows, 4096, func(lo, hi int) error {
		for i := lo; i < hi; i++ {
			row, length2 := p.row(int32(i)), 0.0
			s.place(row, x.Row(i))
			for _, value := range row {
				length2 += float64(value) * float64(value)
			}
			p.diagonal[i] = float32(length2)
			s.raise(p.diagonal[i : i+1])
			if !(p.diagonal[i] <= largest) || s.Gamma == 0 {
				return errTooLarge
			}
			if s.Name == radial {
				p.diagonal[i] = 1
			}
		}
		return nil
	})
}

// raise turns dot products into values of the kernel.
func (s *similarity) raise(dots []float32) {
	if s.Name != polynomial {
		return
	}
	for i, dot := range dots {
		power := dot
		for range s.Degree - 1 {
			power *= dot
		}
		dots[i] = power
	}
}

// batch is placed rows, laid out so that the kernel from one point to all of them is vector work.
type batch struct {
	*similarity
	width  int       // the rows, padded
	values []float32 // as kernel.SetPoint stores them for rbf, and otherwise feature after feature
}

// reset makes the batch n rows at the origin.
func (b *batch) reset(s *similarity, n int) {
	b.similarity, b.width = s, kernel.Padded(n)
	b.values = kernel.Zeroed(b.values, b.width*len(s.Origin))
}

func (b *batch) set(i int, row []float32) {
	if b.Name == radial {
		kernel.SetPoint(b.values, i, row)
		return
	}
	for j, value := range row {
		b.values[j*b.width+i] = value
	}
}

// load makes the batch the given rows of p.
func (b *batch) load(p *placed, rows []int32) {
	b.reset(p.similarity, len(rows))
	for i, row := range rows {
		b.set(i, p.row(row))
	}
}

// measure sets dst, of the batch's width, to the kernel from a point to each row.
func (b *batch) measure(dst, point []float32) {
	if b.Name == radial {
		kernel.Distances(dst, b.values, point, 0)
		kernel.Exp(dst, dst, -1)
		return
	}
	kernel.Product(dense(1, b.width, dst), kernel.Matrix{}, dense(1, len(point), point), dense(len(point), b.width, b.values))
	b.raise(dst)
}

// expansion is the working memory for weighted sums of the kernel, over a batch of at most ml.BlockRows.
type expansion struct {
	batch
	measured [termsAtOnce * ml.BlockRows]float32
}

// termsAtOnce keeps the measured values in the fastest cache.
const termsAtOnce = 16

// add adds Σₜ weights[i][t]·K(row terms[t] of p, row j of the batch) to sums[i][j].
func (e *expansion) add(sums, weights kernel.Matrix, p *placed, terms []int32) {
	for some := range slices.Chunk(terms, termsAtOnce) {
		measured := dense(len(some), e.width, e.measured[:])
		for t, row := range some {
			e.measure(measured.Row(t), p.row(row))
		}
		weights.Cols = len(some)
		kernel.Product(sums, sums, weights, measured)
		weights.Data = weights.Data[len(some):]
	}
}

func dense(rows, cols int, values []float32) kernel.Matrix {
	return kernel.Matrix{Rows: rows, Cols: cols, Stride: cols, Data: values}
}
