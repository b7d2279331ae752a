package main

import (
	"fmt"
	"math"
	"sync"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// purest follows kernel.Purest, with a bin in each lane. Room keeps each class's latest running sums.
func (w width) purest() {
	w.function("purest",
		"func(weights, totals, room *int32, classes, bins int, first, last float32) (place int, score float32)")
	weights, row, zero := argument("weights"), stride("bins"), w.constant(0)
	room := argument("room")
	repeat("clear", argument("classes"), 1, func() {
		VMOVUPS(zero, w.at(room, 0))
		ADDQ(U8(4*lanes), room)
	})
	bin := w.load(counting())
	best := w.lead(argument("bins"), func(part int) vector {
		below, above, belowPairs, abovePairs := w.constant(0), w.constant(0), w.constant(0), w.constant(0)
		weight, total, room := clone(weights), argument("totals"), argument("room")
		repeat(fmt.Sprint("class", part), argument("classes"), 1, func() {
			left := w.apply(VPADDD, w.runningSums(w.load(w.at(weight, 0)), zero), w.broadcast(w.at(room, 1).Offset(-4)))
			VMOVUPS(zero, w.at(weight, 0))
			VMOVUPS(left, w.at(room, 0))
			right := w.apply(VPSUBD, w.broadcast(Mem{Base: total}), left)
			for _, side := range [][3]vector{{left, below, belowPairs}, {right, above, abovePairs}} {
				weight, sum, pairs := side[0], side[1], side[2]
				VCVTDQ2PS(weight, weight)
				VADDPS(w.mul(weight, sum), pairs, pairs)
				VADDPS(weight, sum, sum)
			}
			ADDQ(row, weight)
			ADDQ(U8(4), total)
			ADDQ(U8(4*lanes), room)
		})
		score, allowed := w.constant(float32(math.Inf(-1))), w.test(single, w.scalar("first"), lessOrEqual, bin)
		w.narrow(allowed, single, bin, lessOrEqual, w.scalar("last"))
		w.assign(single, allowed, score, w.sub(zero, w.add(w.div(belowPairs, below), w.div(abovePairs, above))))
		VADDPS(w.constant(float32(w.floats)), bin, bin)
		ADDQ(U8(4*w.floats), weights)
		return score
	})
	w.returnWinner(best)
}

// runningSums adds to each int32 lane of x those before it.
func (w width) runningSums(x, zero vector) vector {
	moved := w.vector()
	if w.name == avx512.name {
		for by := 1; by < w.floats; by *= 2 {
			VALIGND(U8(w.floats-by), zero, x, moved)
			VPADDD(moved, x, x)
		}
		return x
	}
	for _, bytes := range []U8{4, 8} { // within each half
		VPSLLDQ(bytes, x, moved)
		VPADDD(moved, x, x)
	}
	VPSHUFD(U8(0xff), x, moved)
	VPERM2I128(U8(0x08), moved, moved, moved)
	return w.apply(VPADDD, x, moved)
}

// counting is the address of the numbers of the lanes.
var counting = sync.OnceValue(func() Mem {
	m := GLOBL("counting", RODATA|NOPTR)
	for i := range lanes {
		DATA(4*i, F32(i))
	}
	return m
})

// weigh follows kernel.Weigh. It has no vectors, but half the instructions that Go needs.
func weigh() {
	TEXT("weighScalar", NOSPLIT, "func(weights *int32, starts *uint32, samples *uint64, ranks *uint32, n int, lowest uint32, scale uint64)")
	Pragma("noescape")
	weights, starts := argument("weights"), argument("starts")
	lowest, scale := Load(Param("lowest"), GP32()), argument("scale")
	halves([]reg.Register{argument("samples"), argument("ranks")}, []int{8, 4}, func(cursors []reg.Register) {
		sample, rank := Mem{Base: cursors[0]}, Mem{Base: cursors[1]}
		place, field := GP64(), GP64()
		MOVL(rank, place.As32())
		SUBL(lowest, place.As32())
		IMULQ(scale, place)
		SHRQ(U8(32), place)
		MOVWLZX(sample.Offset(6), field.As32())
		ADDL(Mem{Base: starts, Index: field, Scale: 4}, place.As32())
		MOVWLZX(sample.Offset(4), field.As32())
		ADDL(field.As32(), Mem{Base: weights, Index: place, Scale: 4})
	})
	RET()
}
