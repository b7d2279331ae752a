package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// The kernels of text use AVX2 on every processor that has it.

const eachByte = 0x0101010101010101

// words repeats a constant of 64 bits.
func (w width) words(c uint64) vector { return w.broadcastDouble(stored(U64(c))) }

// shift returns each word of v moved by some bits.
func (w width) shift(instruction func(...Op), v vector, by uint8) vector {
	moved := w.vector()
	instruction(U8(by), v, moved)
	return moved
}

// breaks follows kernel.Breaks.
func breaks() {
	w := avx2
	w.function("breaks", "func(dst *uint64, text *byte, n int, separators uint64)")
	dst, text, last, low := argument("dst"), argument("text"), w.words('"'*eachByte), XMM()
	VMOVQ(argument("separators"), low)
	separators := w.broadcastDouble(low)
	repeat("next", argument("n"), 1, func() {
		for half := range 2 {
			bytes, bits := w.load(w.at(text, half)), GP32()
			special := w.apply(VPCMPEQB, w.apply(VPMINUB, bytes, last), bytes)
			VPMOVMSKB(w.apply(VORPS, special, w.apply(VPCMPEQB, bytes, separators)), bits)
			MOVL(bits, Mem{Base: dst, Disp: 4 * half})
		}
		ADDQ(U8(8), dst)
		ADDQ(U8(64), text)
	})
	finish()
}

// decimals follows kernel.Decimals, with a cell in each word. A mask has all the bits of a word, and so is −1.
func decimals() {
	const cells = 4
	w := avx2
	w.function("decimals", "func(dst *float64, text *byte, breaks *int32, n int)")
	dst, text, breaks := argument("dst"), argument("text"), argument("breaks")
	one := w.words(1)
	// fetch returns the 16 bytes that start a cell, and those of the next but one. Gathering takes twice as long.
	fetch := func(cell int) vector {
		start := func(cell int) Mem {
			after := GP64()
			MOVLQSX(Mem{Base: breaks, Disp: 4 * cell}, after)
			return Mem{Base: text, Disp: 1, Index: after, Scale: 1}
		}
		both := w.vector()
		VBROADCASTI128(start(cell), both)
		VINSERTI128(U8(1), start(cell+2), both, both)
		return both
	}
	and := func(v vector, c uint64) vector { return w.apply(VANDPS, v, w.words(c)) }
	is := func(v vector, c uint64) vector { return w.apply(VPCMPEQQ, v, w.words(c)) }
	repeat("next", argument("n"), cells, func() {
		before, end := w.vector(), w.vector()
		VPMOVSXDQ(Mem{Base: breaks}, before)
		VPMOVSXDQ(Mem{Base: breaks, Disp: 4}, end)
		even, odd := fetch(0), fetch(1)
		word := w.apply(VPUNPCKLQDQ, even, odd)
		minus := is(and(word, 0xff), '-')
		VPSRLDQ(U8(1), even, even)
		VPSRLDQ(U8(1), odd, odd)
		VBLENDVPD(minus, w.apply(VPUNPCKLQDQ, even, odd), word, word)
		word = w.apply(VXORPS, word, w.words('0'*eachByte))
		size := w.apply(VPADDQ, w.apply(VPSUBQ, w.apply(VPSUBQ, end, before), one), minus)
		several := w.apply(VPCMPGTQ, size, one)

		digits := w.apply(VPSLLVQ, word, w.shift(VPSLLQ, w.apply(VPSUBQ, w.words(8), size), 3))
		pointByte := w.apply(VPCMPEQB, digits, w.words(('.'^'0')*eachByte))
		digits = w.apply(VANDNPS, pointByte, digits)
		point := and(pointByte, eachByte)
		whole, beforePoint := is(point, 0), w.apply(VPSUBQ, point, one)

		strays := w.apply(VORPS, w.apply(VPSUBUSB, digits, w.words(9*eachByte)), w.apply(VANDPS, point, beforePoint))
		zeroFirst := is(and(w.apply(VPSUBUSB, word, w.words(9<<8)), 0xffff), 0)
		oneDigit := w.apply(VANDPS, is(size, 1), whole)
		start := w.apply(VORPS, oneDigit, w.apply(VANDNPS, zeroFirst, several))
		plain := w.apply(VANDPS, w.apply(VANDPS, start, is(strays, 0)), w.apply(VPCMPGTQ, w.words(9), size))

		leading := w.apply(VANDPS, digits, w.apply(VANDNPS, whole, beforePoint))
		digits = w.apply(VORPS, w.apply(VXORPS, digits, leading), w.shift(VPSLLQ, leading, 8))
		power := w.apply(VMAXPD, w.joinDigits(point), w.double(1)) // the point's place has that value
		value := w.apply(VORPS, w.apply(VDIVPD, w.joinDigits(digits), power), w.shift(VPSLLQ, minus, 63))
		VBLENDVPD(plain, value, w.double(math.NaN()), value)
		VMOVUPD(value, w.at(dst, 0))
		ADDQ(U8(8*cells), dst)
		ADDQ(U8(4*cells), breaks)
	})
	finish()
}

// joinDigits follows its twin, and returns float64 values.
func (w width) joinDigits(digits vector) vector {
	pairs := w.apply(VPMADDUBSW, digits, w.words((1<<8+10)*0x0001000100010001))
	fours := w.apply(VPMADDWD, pairs, w.words((1<<16+100)*0x0000000100000001))
	number := w.apply(VPADDQ, w.apply(VPMULUDQ, fours, w.words(10000)), w.shift(VPSRLQ, fours, 32))
	rounder := w.double(1 << 52) // its low bits count in ones
	return w.apply(VSUBPD, w.apply(VORPS, number, rounder), rounder)
}
