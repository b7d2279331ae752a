package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Predicates of VCMPPS and VCMPPD.
const (
	equal       = U8(0)
	less        = U8(1)
	lessOrEqual = U8(2)
)

// A mask says in which lanes something holds. AVX-512 has registers for that, and AVX2 uses a vector.
type mask = reg.Register

func (w width) newMask() mask {
	if w.name == avx512.name {
		return K()
	}
	return w.vector()
}

// test returns the lanes in which a and b satisfy a predicate.
func (w width) test(p precision, a vector, predicate U8, b vector) mask {
	m := w.newMask()
	p.compare(predicate, b, a, m)
	return m
}

// same returns the int64 lanes in which a and b are equal.
func (w width) same(a, b vector) mask {
	m := w.newMask()
	VPCMPEQQ(b, a, m)
	return m
}

// narrow takes from m the lanes in which test fails.
func (w width) narrow(m mask, p precision, a vector, predicate U8, b vector) {
	if w.name == avx512.name {
		p.compare(predicate, b, a, m, m)
	} else {
		VANDPS(w.test(p, a, predicate, b), m, m)
	}
}

// assign copies the lanes of a mask from src to dst.
func (w width) assign(p precision, m mask, dst, src vector) {
	if w.name == avx512.name {
		p.move(src, m, dst)
	} else {
		VBLENDVPS(m, src, dst, dst)
	}
}

// choose returns the float64 lanes of yes where a mask holds, and those of no elsewhere.
func (w width) choose(m mask, yes, no vector) vector {
	v := w.vector()
	if w.name == avx512.name {
		VBLENDMPD(yes, no, m, v)
	} else {
		VBLENDVPD(m, yes, no, v)
	}
	return v
}

// bits returns a mask of float32 lanes as an integer.
func (w width) bits(m mask) reg.Register {
	bits := GP64()
	if w.name == avx512.name {
		KMOVW(m, bits.As32())
	} else {
		VMOVMSKPS(m, bits.As32())
	}
	return bits
}
