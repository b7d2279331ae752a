package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// drop follows kernel.Drop, step by step.
func (w width) drop() {
	w.function("drop", "func(dst, x *float32, n int, key uint32, least, gain float32)")
	a, s, offset := w.operands("dst, x", "least, gain")
	counter, key := w.load(counting()), XMM()
	VCVTTPS2DQ(counter, counter)
	VMOVD(Load(Param("key"), GP32()), key)
	VPADDD(w.broadcast(key), counter, counter)
	repeat("next", argument("n"), w.floats, func() {
		draw, moved := counter, w.vector()
		for _, factor := range []uint32{0x85ebca6b, 0xc2b2ae35} {
			VPSRLD(U8(15), draw, moved)
			draw = w.apply(VPMULLD, w.apply(w.xor, draw, moved), w.integer(factor))
		}
		VPSRLD(U8(8), draw, draw)
		VCVTDQ2PS(draw, draw)
		kept := w.constant(0)
		w.assign(single, w.test(single, s[0], lessOrEqual, draw), kept, w.mul(w.load(a[1]), s[1]))
		VMOVUPS(kept, a[0])
		VPADDD(w.integer(uint32(w.floats)), counter, counter)
		ADDQ(U8(w.floats), offset)
	})
	finish()
}
