// Package forks holds the questions of an ensemble's trees, and puts many rows through them at once.
package forks

import (
	"math"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
)

// Fork is one question.
type Fork = kernel.Fork

// Tree is forks, the root first. One with no forks gives answer 0.
type Tree []Fork

// Answer returns the number of one row's answer.
func (t Tree) Answer(row []float64) int32 {
	if len(t) == 0 {
		return 0
	}
	at := int32(0)
	for at >= 0 {
		f := &t[at]
		at = f.Next[Bit(row[f.Feature] > f.Threshold)]
	}
	return ^at
}

// Walker finds the answers for a block of rows. It is for one goroutine.
type Walker struct {
	x       ml.Matrix
	answers []int32
	active  []place
	columns [][kernel.SiftRows]float64 // x by run of rows, and then by feature; nil until a tree is sifted
}

type place struct{ row, fork int32 }

// NewWalker returns a walker for the rows of x.
func NewWalker(x ml.Matrix) *Walker {
	return &Walker{x: x, answers: make([]int32, x.Rows), active: make([]place, x.Rows)}
}

// Walk returns the number of each row's answer, valid until the next call.
// All rows descend a level together, so that no step waits for the one before.
func (w *Walker) Walk(t Tree) []int32 {
	if len(t) == 0 {
		clear(w.answers)
		return w.answers
	}
	if len(t) <= mostSifted && kernel.CanSift() {
		w.sift(t)
		return w.answers
	}
	active := w.active
	for i := range active {
		active[i] = place{row: int32(i)}
	}
	for len(active) > 0 {
		active = descend(t, w.x.Data, w.x.Cols, active, w.answers)
	}
	return w.answers
}

// mostSifted is the most forks of a tree that is quicker to put to every row whole, as those of boosting are.
const mostSifted = 64

// sift is Walk for a small tree.
func (w *Walker) sift(t Tree) {
	const together = kernel.SiftRows
	if w.columns == nil {
		w.columns = make([][together]float64, (w.x.Rows+together-1)/together*w.x.Cols)
		for i := range w.x.Rows {
			for j, v := range w.x.Row(i) {
				w.columns[i/together*w.x.Cols+j][i%together] = v
			}
		}
	}
	var ends [together]int64
	for first := 0; first < w.x.Rows; first += together {
		kernel.Sift(&ends, w.columns[first/together*w.x.Cols:][:w.x.Cols], t)
		for i, end := range ends[:min(together, w.x.Rows-first)] {
			w.answers[first+i] = int32(^end)
		}
	}
}

// descend moves rows down one level, and returns those that have not reached an answer.
// Inlined, it would keep its variables on the stack.
//
//go:noinline
func descend(t Tree, data []float64, cols int, active []place, answers []int32) []place {
	kept := 0
	for _, p := range active {
		f := &t[p.fork]
		next := f.Next[Bit(data[int(p.row)*cols+int(f.Feature)] > f.Threshold)]
		answers[p.row] = ^next
		active[kept] = place{row: p.row, fork: next}
		kept += int(uint32(^next) >> 31)
	}
	return active[:kept]
}

// Valid reports whether every walk ends at one of the given number of answers.
func (t Tree) Valid(features, answers int) bool {
	for i, f := range t {
		if f.Feature < 0 || int(f.Feature) >= features || math.IsNaN(f.Threshold) {
			return false
		}
		for _, next := range f.Next {
			if next >= 0 && (int(next) <= i || int(next) >= len(t)) || int(^next) >= answers {
				return false
			}
		}
	}
	return answers > 0
}

// Bit returns 1 for true and 0 for false, which compiles without a branch.
func Bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
