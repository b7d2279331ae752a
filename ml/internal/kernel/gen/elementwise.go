package main

import (
	"fmt"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// each emits a function of n floats in each of the named arrays, and of some
// scalars. The body handles one vector. It must round as its Go twin does, so
// it fuses no multiplication with an addition.
func (w width) each(name, arrays, scalars string, body func(array []Mem, scalar []vector)) {
	w.several(name, arrays, scalars, []int{1}, func(array []Mem, scalar []vector, _ int) { body(array, scalar) })
}

// several is each for a body that handles a number of vectors at once. It has a loop for each number, of which the last is 1.
func (w width) several(name, arrays, scalars string, counts []int, body func(array []Mem, scalar []vector, count int)) {
	signature := "func(" + arrays + " *float32, n int"
	if scalars != "" {
		signature += ", " + scalars + " float32"
	}
	w.function(name, signature+")")
	array, scalar, offset := w.operands(arrays, scalars)
	n := argument("n")
	for _, count := range counts {
		repeat(fmt.Sprint("next", count), n, count*w.floats, func() {
			body(array, scalar, count)
			ADDQ(U8(count*w.floats), offset)
		})
	}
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
