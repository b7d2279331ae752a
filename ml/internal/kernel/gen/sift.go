package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// The layout of kernel.Fork, and kernel.SiftRows.
const (
	forkFeature, forkNext, forkBytes = 8, 12, 24
	siftRows                         = 32
)

// sift is kernel.Sift. Each row has a lane that holds the fork which it has reached.
func (w width) sift() {
	w.function("sift", "func(ends *int64, columns, tree *float64, n int)")
	columns, fork := argument("columns"), argument("tree")
	reached := make([]vector, 2*siftRows/w.floats)
	for i := range reached {
		reached[i] = w.double(0)
	}
	number, one := w.double(0), w.broadcastDouble(stored(U64(1)))
	repeat("next", argument("n"), 1, func() {
		column := GP64()
		MOVLQSX(Mem{Base: fork, Disp: forkFeature}, column)
		IMUL3Q(U32(8*siftRows), column, column)
		ADDQ(columns, column)
		threshold := w.broadcastDouble(Mem{Base: fork})
		below, above := w.widened(Mem{Base: fork, Disp: forkNext}), w.widened(Mem{Base: fork, Disp: forkNext + 4})
		for i, at := range reached {
			next := w.choose(w.test(double, threshold, less, w.load(w.at(column, i))), above, below)
			w.assign(double, w.same(at, number), at, next)
		}
		VPADDQ(one, number, number)
		ADDQ(U8(forkBytes), fork)
	})
	for i, at := range reached {
		VMOVUPS(at, w.at(argument("ends"), i))
	}
	finish()
}

// widened broadcasts an int32 as int64.
func (w width) widened(m Mem) vector {
	v := w.broadcast(m)
	if w.name == avx512.name {
		VPMOVSXDQ(v.AsY(), v)
	} else {
		VPMOVSXDQ(v.AsX(), v)
	}
	return v
}
