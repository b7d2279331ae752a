package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// A team is vectors that take each step together. One alone would keep the processor waiting for the step before.
type team []vector

func (t team) each(step func(i int, v vector) vector) (next team) {
	for i, v := range t {
		next = append(next, step(i, v))
	}
	return next
}

// with applies an operation to each vector and c.
func (t team) with(operation func(a, b vector) vector, c vector) team {
	return t.each(func(_ int, v vector) vector { return operation(v, c) })
}

// pair applies an operation to each vector and its partner in u.
func (t team) pair(operation func(a, b vector) vector, u team) team {
	return t.each(func(i int, v vector) vector { return operation(v, u[i]) })
}

// swapped takes an operation's operands the other way round.
func swapped(operation func(a, b vector) vector) func(a, b vector) vector {
	return func(a, b vector) vector { return operation(b, a) }
}

// exponentials emits the functions of exp(scale·x).
func (w width) exponentials() {
	emit := func(name, scalars string, after func(e team, scalar []vector) team) {
		w.several(name, "dst, x", scalars, []int{w.floats / 4, 1}, func(a []Mem, s []vector, count int) {
			x := make(team, count).each(func(i int, _ vector) vector { return w.load(a[1].Offset(4 * w.floats * i)) })
			for i, v := range after(w.exp(x.with(w.mul, s[0])), s) {
				VMOVUPS(v, a[0].Offset(4*w.floats*i))
			}
		})
	}
	emit("exp", "scale", func(e team, _ []vector) team { return e })
	emit("logistic", "scale, gain, offset", func(e team, s []vector) team {
		return e.with(w.add, w.constant(1)).with(swapped(w.div), s[1]).with(w.add, s[2])
	})
}

// exp follows kernel.exp, step by step.
func (w width) exp(x team) team {
	x = x.with(swapped(w.max), w.constant(-69)).with(swapped(w.min), w.constant(69))
	rounder := w.constant(3 << 22)
	shifted := x.with(w.mul, w.constant(math.Log2E)).with(w.add, rounder)
	n := shifted.with(w.sub, rounder)
	r := x.pair(w.sub, n.with(w.mul, w.constant(355.0/512))).pair(w.sub, n.with(w.mul, w.constant(math.Ln2-355.0/512)))
	sum := r.with(w.mul, w.constant(1.0/720)).with(w.add, w.constant(1.0/120))
	for _, c := range []float32{1.0 / 24, 1.0 / 6, 1.0 / 2, 1, 1} {
		sum = sum.pair(w.mul, r).with(w.add, w.constant(c))
	}
	return sum.pair(func(sum, shifted vector) vector {
		VPSLLD(U8(23), shifted, shifted)
		return w.apply(VPADDD, sum, shifted)
	}, shifted)
}
