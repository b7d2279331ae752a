package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// partition follows kernel.Partition. Only AVX-512 can close up the chosen lanes.
func partition() {
	w := avx512
	w.function("partition", "func(rows, spare *int32, column *uint8, n int, bin uint32) (kept int)")
	rows, spare, column, kept := argument("rows"), argument("spare"), argument("column"), GP64()
	next, bin := clone(rows), w.vector()
	VPBROADCASTD(Load(Param("bin"), GP32()), bin)
	low := w.integer(0xff)
	XORQ(kept, kept)
	repeat("next", argument("n"), lanes, func() {
		r, values, all, below, above := w.load(w.at(next, 0)), w.constant(0), K(), K(), K()
		KXNORW(reg.K0, reg.K0, all)
		VPGATHERDD(Mem{Base: column, Index: r, Scale: 1}, all, values)
		VPCMPUD(lessOrEqual, bin, w.apply(w.and, values, low), below)
		KNOTW(below, above)
		front, back, count := w.vector(), w.vector(), w.bits(below)
		VPCOMPRESSD_Z(r, below, front)
		VPCOMPRESSD_Z(r, above, back)
		VMOVUPS(front, Mem{Base: rows, Index: kept, Scale: 4})
		VMOVUPS(back, w.at(spare, 0))
		POPCNTQ(count, count)
		ADDQ(count, kept)
		NEGQ(count)
		LEAQ(Mem{Base: spare, Index: count, Scale: 4, Disp: 4 * lanes}, spare)
		ADDQ(U8(4*lanes), next)
	})
	Store(kept, Return("kept"))
	finish()
}

// divide follows kernel.Divide, for a number of keys that fill whole registers.
func divide() {
	w, together := avx512, lanes/2
	w.function("divide", "func(keys, spare *uint64, values *uint32, n int, limit uint32) (kept int)")
	keys, spare, values, kept := argument("keys"), argument("spare"), argument("values"), GP64()
	next, limit := clone(keys), w.vector()
	VPBROADCASTD(Load(Param("limit"), GP32()), limit)
	XORQ(kept, kept)
	repeat("next", argument("n"), together, func() {
		k, v, below, above := w.load(w.at(next, 0)), w.vector(), K(), K()
		VMOVUPS(Mem{Base: values}, v.AsY())
		VPCMPUD(lessOrEqual, limit, v, below)
		KNOTW(below, above)
		front, back, count := w.vector(), w.vector(), w.bits(below)
		VPCOMPRESSQ_Z(k, below, front)
		VPCOMPRESSQ_Z(k, above, back)
		VMOVUPS(front, Mem{Base: keys, Index: kept, Scale: 8})
		VMOVUPS(back, w.at(spare, 0))
		ANDQ(U32(1<<together-1), count)
		POPCNTQ(count, count)
		ADDQ(count, kept)
		NEGQ(count)
		LEAQ(Mem{Base: spare, Index: count, Scale: 8, Disp: 8 * together}, spare)
		ADDQ(U8(8*together), next)
		ADDQ(U8(4*together), values)
	})
	Store(kept, Return("kept"))
	finish()
}
