package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (w width) toPoint(q vector, point Mem) vector { return w.sub(q, w.load(point)) }

func (w width) toBox(q vector, least Mem) vector {
	return w.sub(q, w.min(w.max(q, w.load(least)), w.load(least.Offset(4*lanes))))
}

// distances emits the sums of squared gaps from a query to blocks of shapes,
// each of which has the given number of values in a dimension.
func (w width) distances(name string, values int, gap func(q vector, shape Mem) vector) {
	w.function(name, "func(dst, shapes, query *float32, blocks, dims int, limit float32) uint64")
	dst, shapes, limit := argument("dst"), argument("shapes"), w.scalar("limit")
	within := GP64()
	XORQ(within, within)
	XORQ(reg.RCX, reg.RCX) // the next bit of within
	repeat("block", argument("blocks"), 1, func() {
		sums := make([]vector, lanes/w.floats)
		for i := range sums {
			sums[i] = w.constant(0)
		}
		query := argument("query")
		repeat("dimension", argument("dims"), 1, func() {
			q := w.broadcast(Mem{Base: query})
			for i, sum := range sums {
				g := gap(q, w.at(shapes, i))
				VADDPS(w.mul(g, g), sum, sum)
			}
			ADDQ(U8(4), query)
			ADDQ(U32(4*lanes*values), shapes)
		})
		for i, sum := range sums {
			VMOVUPS(sum, w.at(dst, i))
			bits := w.bits(w.test(single, sum, lessOrEqual, limit))
			SHLQ(reg.CL, bits)
			ORQ(bits, within)
			ADDQ(U8(w.floats), reg.RCX)
		}
		ADDQ(U8(4*lanes), dst)
	})
	Store(within, ReturnIndex(0))
	finish()
}

// flag follows kernel.Flag.
func (w width) flag() {
	const flags = 64
	w.function("flag", "func(dst *uint64, values, limits *float32, n int)")
	dst, values, limits := argument("dst"), argument("values"), argument("limits")
	repeat("next", argument("n"), 1, func() {
		limit, word := w.broadcast(Mem{Base: limits}), GP64()
		XORQ(word, word)
		for i := range flags / w.floats {
			bits := w.bits(w.test(single, w.load(w.at(values, i)), lessOrEqual, limit))
			SHLQ(U8(i*w.floats), bits)
			ORQ(bits, word)
		}
		MOVQ(word, Mem{Base: dst})
		ADDQ(U8(8), dst)
		ADDQ(U8(4), limits)
		ADDQ(U32(4*flags), values)
	})
	finish()
}
