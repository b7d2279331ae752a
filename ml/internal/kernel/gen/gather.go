package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// masked emits an AVX-512 loop over any positive number n of values. The body works on the lanes of a mask.
func masked(n reg.Register, body func(live mask)) {
	Label("next")
	count, bits, live := GP64(), GP64(), K()
	MOVQ(U32(lanes), count)
	CMPQ(n, count)
	CMOVQLT(n, count)
	XORQ(bits, bits)
	BTSQ(count, bits)
	DECQ(bits)
	KMOVW(bits.As32(), live)
	body(live)
	SUBQ(U8(lanes), n)
	JG(LabelRef("next"))
}

// reduce folds the lanes of an AVX-512 register into one, which it returns as a result.
func reduce(instruction func(...Op), x vector, result string) {
	turned, r := ZMM(), GP32()
	for by := lanes / 2; by > 0; by /= 2 {
		VALIGND(U8(by), x, x, turned)
		instruction(turned, x, x)
	}
	VMOVD(x.AsX(), r)
	Store(r, Return(result))
}

// gather follows kernel.Gather. Processors without AVX-512 gather no faster than Go does.
func gather() {
	w := avx512
	w.function("gather", "func(dst, values *uint32, keys *uint64, n int) (lo, hi uint32)")
	dst, values, keys := argument("dst"), argument("values"), argument("keys")
	lo, hi, even := w.integer(math.MaxUint32), w.integer(0), w.load(counting())
	VCVTTPS2DQ(w.add(even, even), even)
	masked(argument("n"), func(live mask) {
		index, rest, upper, pending, v := w.vector(), w.vector(), K(), K(), w.integer(0)
		KSHIFTRW(U8(lanes/2), live, upper)
		VMOVDQU64_Z(w.at(keys, 0), live, index)
		VMOVDQU64_Z(w.at(keys, 1), upper, rest)
		VPERMT2D(rest, even, index)
		KMOVW(live, pending)
		VPGATHERDD(Mem{Base: values, Index: index, Scale: 4}, pending, v)
		VMOVDQU32(v, live, w.at(dst, 0))
		VPMINUD(v, lo, live, lo)
		VPMAXUD(v, hi, hi)
		ADDQ(U8(4*lanes), dst)
		ADDQ(U32(8*lanes), keys)
	})
	reduce(VPMINUD, lo, "lo")
	reduce(VPMAXUD, hi, "hi")
	finish()
}

// around follows kernel.Around.
func around() {
	w := avx512
	w.function("around", "func(values *uint32, n int, limit uint32) (under, over uint32)")
	values, limit, ones := argument("values"), w.vector(), w.integer(math.MaxUint32)
	VPBROADCASTD(Load(Param("limit"), GP32()), limit)
	under, over := w.integer(math.MaxUint32), w.integer(math.MaxUint32)
	masked(argument("n"), func(live mask) {
		v := w.vector()
		VMOVDQU32_Z(w.at(values, 0), live, v)
		gap := w.apply(VPSUBD, limit, v)
		VPMINUD(gap, under, live, under)
		VPMINUD(w.apply(w.xor, gap, ones), over, live, over)
		ADDQ(U8(4*lanes), values)
	})
	reduce(VPMINUD, under, "under")
	reduce(VPMINUD, over, "over")
	finish()
}
