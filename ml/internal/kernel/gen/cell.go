package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// cell emits the arithmetic of an LSTM's cells. It follows kernel/cell.go, step by step.
func (w width) cell() {
	w.each("multiply", "dst, x, y", "", func(a []Mem, _ []vector) {
		VMOVUPS(w.mul(w.load(a[1]), w.load(a[2])), a[0])
	})
	w.each("remember", "state, forget, before, input, candidate", "", func(a []Mem, _ []vector) {
		VMOVUPS(w.add(w.mul(w.load(a[1]), w.load(a[2])), w.mul(w.load(a[3]), w.load(a[4]))), a[0])
	})
	w.each("cellBackward", "input, forget, candidate, output, before, squashed, atHidden, atState", "", func(a []Mem, _ []vector) {
		one, grain := w.constant(1), w.constant(1e-10)
		store := func(v vector, to Mem) { VMOVUPS(w.sub(w.add(v, grain), grain), to) }
		i, f, g, o, s := w.load(a[0]), w.load(a[1]), w.load(a[2]), w.load(a[3]), w.load(a[5])
		shown := w.mul(w.load(a[6]), o)
		state := w.add(w.load(a[7]), w.mul(shown, w.sub(one, w.mul(s, s))))
		taken, kept := w.mul(state, i), w.mul(state, f)
		store(w.mul(w.mul(taken, g), w.sub(one, i)), a[0])
		store(w.mul(w.mul(kept, w.load(a[4])), w.sub(one, f)), a[1])
		store(w.mul(taken, w.sub(one, w.mul(g, g))), a[2])
		store(w.mul(w.mul(shown, s), w.sub(one, o)), a[3])
		store(kept, a[7])
	})
}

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
