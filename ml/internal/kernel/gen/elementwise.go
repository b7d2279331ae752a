package main

import (
	"math"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// each emits a function of n floats in each of the named arrays, and of some
// scalars. The body handles one vector. It must round as its Go twin does, so
// it fuses no multiplication with an addition.
func (w width) each(name, arrays, scalars string, body func(array []Mem, scalar []vector)) {
	signature := "func(" + arrays + " *float32, n int"
	if scalars != "" {
		signature += ", " + scalars + " float32"
	}
	w.function(name, signature+")")
	array, scalar, offset := w.operands(arrays, scalars)
	repeat("next", argument("n"), w.floats, func() {
		body(array, scalar)
		ADDQ(U8(w.floats), offset)
	})
	finish()
}

// operands loads the named arguments. The arrays are addressed at an offset, which starts at 0.
func (w width) operands(arrays, scalars string) (array []Mem, scalar []vector, offset reg.Register) {
	offset = GP64()
	XORQ(offset, offset)
	for name := range strings.SplitSeq(arrays, ", ") {
		array = append(array, Mem{Base: argument(name), Index: offset, Scale: 4})
	}
	for name := range strings.FieldsSeq(strings.ReplaceAll(scalars, ",", "")) {
		scalar = append(scalar, w.scalar(name))
	}
	return array, scalar, offset
}

func (w width) elementwise() {
	w.each("exp", "dst, x", "scale", func(a []Mem, s []vector) {
		VMOVUPS(w.exp(w.mul(w.load(a[1]), s[0])), a[0])
	})
	w.each("logistic", "dst, x", "scale, gain, offset", func(a []Mem, s []vector) {
		e := w.exp(w.mul(w.load(a[1]), s[0]))
		VMOVUPS(w.add(w.div(s[1], w.add(e, w.constant(1))), s[2]), a[0])
	})
	w.each("add", "sum, x", "", func(a []Mem, _ []vector) {
		VMOVUPS(w.add(w.load(a[0]), w.load(a[1])), a[0])
	})
	w.each("floor", "x", "least", func(a []Mem, s []vector) {
		VMOVUPS(w.max(s[0], w.load(a[0])), a[0])
	})
	w.each("gate", "x, by", "", func(a []Mem, _ []vector) {
		kept := w.constant(0)
		w.assign(single, w.test(single, kept, less, w.load(a[1])), kept, w.load(a[0]))
		VMOVUPS(kept, a[0])
	})
	w.each("adam", "weight, gradient, mean, square", "rate, decay", func(a []Mem, s []vector) {
		coarse := func(v vector) vector {
			grain := w.constant(1e-10)
			return w.sub(w.add(v, grain), grain)
		}
		blend := func(old Mem, keep, take float32, v vector) vector {
			return w.add(w.mul(w.load(old), w.constant(keep)), w.mul(v, w.constant(take)))
		}
		weight := w.load(a[0])
		g := coarse(w.add(w.load(a[1]), w.mul(weight, s[1])))
		mean := coarse(blend(a[2], 0.9, 0.1, g))
		square := w.max(w.constant(1e-30), blend(a[3], 0.999, 0.001, w.mul(g, g)))
		root := w.vector()
		VSQRTPS(square, root)
		VMOVUPS(w.sub(weight, w.div(w.mul(mean, s[0]), w.add(root, w.constant(1e-8)))), a[0])
		VMOVUPS(w.constant(0), a[1])
		VMOVUPS(mean, a[2])
		VMOVUPS(square, a[3])
	})
}

// exp follows kernel.exp, step by step.
func (w width) exp(x vector) vector {
	x = w.min(w.constant(69), w.max(w.constant(-69), x))
	rounder := w.constant(3 << 22)
	shifted := w.add(w.mul(x, w.constant(math.Log2E)), rounder)
	n := w.sub(shifted, rounder)
	r := w.sub(w.sub(x, w.mul(n, w.constant(355.0/512))), w.mul(n, w.constant(math.Ln2-355.0/512)))
	sum := w.constant(1.0 / 720)
	for _, c := range []float32{1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1, 1} {
		sum = w.add(w.mul(sum, r), w.constant(c))
	}
	VPSLLD(U8(23), shifted, shifted)
	return w.apply(VPADDD, sum, shifted)
}
