package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// leaders is kernel.leaders, in registers.
type leaders struct{ score, block []vector }

// lead emits a pass over n values that keeps each lane's greatest score, and its block.
// Score is called for each part of a block that fills a register.
func (w width) lead(n reg.Register, score func(part int) vector) leaders {
	var best leaders
	for range lanes / w.floats {
		best.score, best.block = append(best.score, w.constant(float32(math.Inf(-1)))), append(best.block, w.constant(0))
	}
	block := w.constant(0)
	repeat("next", n, lanes, func() {
		for i, top := range best.score {
			s := score(i)
			w.assign(single, w.test(single, top, less, s), best.block[i], block)
			VMAXPS(top, s, top)
		}
		VADDPS(w.constant(1), block, block)
	})
	return best
}

// returnLeaders ends a function by returning the scores, and then their blocks.
func (w width) returnLeaders(best leaders) {
	first, err := Return("best").Index(0).Resolve()
	if err != nil {
		panic(err)
	}
	dst := GP64()
	LEAQ(NewParamAddr("best", first.Addr.Disp), dst)
	for i, v := range append(best.score, best.block...) {
		VMOVUPS(v, w.at(dst, i))
	}
	finish()
}

// returnWinner ends a function by returning the first place of the greatest score, and that score.
func (w width) returnWinner(best leaders) {
	top := w.fold(VMAXPS, best.score)
	var places []vector
	for i, score := range best.score {
		own := w.add(w.mul(best.block[i], w.constant(lanes)), w.load(counting().Offset(4*w.floats*i)))
		place := w.constant(math.MaxFloat32)
		w.assign(single, w.test(single, score, equal, top), place, own)
		places = append(places, place)
	}
	place := GP64()
	VCVTTSS2SIQ(w.fold(VMINPS, places).AsX(), place)
	Store(place, Return("place"))
	Store(top.AsX(), Return("score"))
	finish()
}

// fold combines all the lanes of some vectors, and returns the result in every lane of another.
func (w width) fold(instruction func(...Op), vectors []vector) vector {
	all := vectors[0]
	for _, v := range vectors[1:] {
		all = w.apply(instruction, all, v)
	}
	turned := w.vector()
	if w.name == avx512.name {
		for _, by := range []U8{8, 4} {
			VALIGND(by, all, all, turned)
			all = w.apply(instruction, all, turned)
		}
	} else {
		VPERM2F128(U8(1), all, all, turned)
		all = w.apply(instruction, all, turned)
	}
	for _, order := range []U8{0b01_00_11_10, 0b10_11_00_01} { // within each four
		VPERMILPS(order, all, turned)
		all = w.apply(instruction, all, turned)
	}
	return all
}
