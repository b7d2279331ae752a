package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// normalise follows kernel.Normalise, step by step.
func (w width) normalise() {
	w.function("normalise", "func(sums, p, scale, label *float32, n int, class, least float32)")
	a, s, offset := w.operands("p, scale, label", "class, least")
	one, sums := w.constant(1), make([]vector, lanes/w.floats)
	for i := range sums {
		sums[i] = w.constant(0)
	}
	repeat("next", argument("n"), lanes, func() {
		for _, sum := range sums {
			p := w.min(one, w.max(s[1], w.mul(w.load(a[0]), w.load(a[1]))))
			VMOVUPS(p, a[0])
			w.assign(single, w.test(single, w.load(a[2]), equal, s[0]), p, w.sub(one, p))
			VADDPS(p, sum, sum)
			ADDQ(U8(w.floats), offset)
		}
	})
	for i, sum := range sums {
		VMOVUPS(sum, w.at(argument("sums"), i))
	}
	finish()
}

// slopes follows kernel.Slopes. Each row has two lanes, of which the upper starts as zero.
func (w width) slopes() {
	w.function("slopes", "func(dst *int64, p, label *float32, n int, class, first, second float32)")
	a, s, offset := w.operands("p, label", "class, first, second")
	dst, one := Mem{Base: argument("dst"), Index: offset, Scale: 8}, w.constant(1)
	repeat("next", argument("n"), w.floats/2, func() {
		p, label, half := w.vector(), w.vector(), w.constant(0.5)
		VPMOVZXDQ(a[0], p)
		VPMOVZXDQ(a[1], label)
		second := w.add(w.mul(w.mul(p, w.sub(one, p)), s[2]), half)
		hit := w.test(single, label, equal, s[0])
		w.assign(single, hit, p, w.sub(p, one))
		w.assign(single, hit, half, w.constant(-0.5))
		first := w.add(w.mul(p, s[1]), half)
		VCVTTPS2DQ(first, first)
		VCVTTPS2DQ(second, second)
		VPSLLQ(U8(32), first, first)
		VMOVUPS(w.apply(VPADDQ, first, second), dst)
		ADDQ(U8(w.floats/2), offset)
	})
	finish()
}
