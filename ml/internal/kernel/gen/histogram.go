package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// band is kernel.Band.
const band = 8

func (w width) subtract() {
	w.function("subtract", "func(whole, part *int64, n int)")
	a, _, offset := w.operands("whole, part", "")
	repeat("next", argument("n"), w.floats/2, func() {
		VMOVUPS(w.apply(VPSUBQ, w.load(a[0]), w.load(a[1])), a[0])
		ADDQ(U8(w.floats), offset)
	})
	finish()
}

// halves emits a loop over an even number n of items, which takes them from the first half and the second by turns.
// Neighbours often share their bins, and each addition would then wait for the last. The cursors move by so many bytes.
func halves(cursors []reg.Register, bytes []int, body func(cursors []reg.Register)) {
	half := argument("n")
	SHRQ(U8(1), half)
	var later []reg.Register
	for i, cursor := range cursors {
		later = append(later, GP64())
		IMUL3Q(U8(bytes[i]), half, later[i])
		ADDQ(cursor, later[i])
	}
	repeat("next", half, 1, func() {
		for _, turn := range [][]reg.Register{cursors, later} {
			body(turn)
			for i, cursor := range turn {
				ADDQ(U8(bytes[i]), cursor)
			}
		}
	})
}

// fill follows kernel.Histogram.Fill. It has no vectors, but asks for rows early, which Go cannot.
func fill() {
	TEXT("fillScalar", NOSPLIT, "func(sums *int64, bins *uint8, slopes *int64, rows *int32, n int)")
	Pragma("noescape")
	sums, bins, slopes := argument("sums"), argument("bins"), argument("slopes")
	halves([]reg.Register{argument("rows")}, []int{4}, func(cursors []reg.Register) {
		rows := cursors[0]
		row, later, s := GP64(), GP64(), GP64()
		MOVLQSX(Mem{Base: rows, Disp: 4 * lanes}, later)
		PREFETCHT0(Mem{Base: bins, Index: later, Scale: 8})
		PREFETCHT0(Mem{Base: slopes, Index: later, Scale: 8})
		MOVLQSX(Mem{Base: rows}, row)
		MOVQ(Mem{Base: slopes, Index: row, Scale: 8}, s)
		for feature := range band {
			bin := GP64()
			MOVBQZX(Mem{Base: bins, Index: row, Scale: 8, Disp: feature}, bin)
			SHLQ(U8(6), bin)
			ADDQ(s, Mem{Base: sums, Index: bin, Scale: 1, Disp: 8 * feature})
		}
	})
	RET()
}

// abreast follows kernel.Abreast.Add.
func (w width) abreast() {
	w.function("abreast", "func(sums *int64, bins *uint8, slopes *int64, n int)")
	sums := argument("sums")
	halves([]reg.Register{argument("bins"), argument("slopes")}, []int{band, 8 * band}, func(cursors []reg.Register) {
		bins, slopes := cursors[0], cursors[1]
		row := make([]vector, 2*band/w.floats)
		for i := range row {
			row[i] = w.load(w.at(slopes, i))
		}
		for feature := range band {
			bin := GP64()
			MOVBQZX(Mem{Base: bins, Disp: feature}, bin)
			SHLQ(U8(6), bin)
			for i, s := range row {
				at := w.at(sums, i).Idx(bin, 1).Offset(feature * 256 * 8 * band)
				VMOVUPS(w.apply(VPADDQ, s, w.load(at)), at)
			}
		}
	})
	finish()
}

// The fields of kernel.Leaf.
const (
	leafFirst = iota
	leafSecond
	leafPenalty
	leafLeastSecond
	leafDensity
	leafLeastRows
	leafMostRows
	leafBar
	leafMargin
)

// cuts follows kernel.Histogram.Cuts, step by step, with a feature in each lane. Top points at bin n.
func (w width) cuts() {
	w.function("cuts", "func(worth, bin *float64, top *int64, leaf *float64, n int)")
	leaf := argument("leaf")
	field := func(i int) vector { return w.broadcastDouble(Mem{Base: leaf, Disp: 8 * i}) }
	add := func(a, b vector) vector { return w.apply(VADDPD, a, b) }
	sub := func(a, b vector) vector { return w.apply(VSUBPD, a, b) }
	mul := func(a, b vector) vector { return w.apply(VMULPD, a, b) }
	for part := range 2 * band / w.floats {
		top, n, count := argument("top"), argument("n"), XMM()
		VCVTSI2SDQ(n, count, count)
		first, second, rows, bar := w.double(0), w.double(0), w.double(0), field(leafBar)
		worth, bin, b := w.double(0), w.double(0), w.broadcastDouble(count)
		repeat(fmt.Sprint("part", part), n, 1, func() {
			// The last 32 bits of 2⁵² + x are x. An offset of 2³¹ carries the sign of the first derivative.
			s, rounder, signed := w.load(w.at(top, part)), w.double(1<<52), w.double(1<<52+1<<31)
			high := w.vector()
			VPSRLQ(U8(32), s, high)
			VADDPD(sub(w.apply(w.xor, high, signed), signed), first, first)
			low := sub(w.apply(w.xor, w.apply(w.and, s, w.double(math.Float64frombits(math.MaxUint32))), rounder), rounder)
			VADDPD(low, second, second)
			VADDPD(sub(add(mul(low, field(leafDensity)), rounder), rounder), rows, rows)
			restFirst, restSecond, penalty := sub(field(leafFirst), first), sub(field(leafSecond), second), field(leafPenalty)
			counts := w.test(double, field(leafLeastSecond), lessOrEqual, w.apply(VMINPD, second, restSecond))
			w.narrow(counts, double, field(leafLeastRows), lessOrEqual, rows)
			w.narrow(counts, double, rows, lessOrEqual, field(leafMostRows))
			ha, hb := add(second, penalty), add(restSecond, penalty)
			both := w.apply(VDIVPD, add(mul(mul(first, first), hb), mul(mul(restFirst, restFirst), ha)), mul(ha, hb))
			w.narrow(counts, double, bar, less, both)
			w.assign(double, counts, bar, mul(both, field(leafMargin)))
			w.assign(double, counts, worth, both)
			w.assign(double, counts, bin, b)
			VSUBPD(w.double(1), b, b)
			SUBQ(U8(8*band), top)
		})
		VMOVUPS(worth, w.at(argument("worth"), part))
		VMOVUPS(bin, w.at(argument("bin"), part))
	}
	finish()
}
