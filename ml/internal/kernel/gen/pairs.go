package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// leaders is kernel.leaders, in registers.
type leaders struct{ score, block []vector }

// contest emits a function that leads over the named arrays.
func (w width) contest(name, arrays, scalars string, score func(array []Mem, scalar []vector) vector) {
	w.function(name, "func("+arrays+" *float32, n int, "+scalars+" float32) (best [32]float32)")
	array, scalar, offset := w.operands(arrays, scalars)
	w.lead(argument("n"), func(int) vector {
		defer ADDQ(U8(w.floats), offset)
		return score(array, scalar)
	})
}

// lead ends a function with a pass over n values that keeps each lane's greatest score. It returns
// the scores, and then their blocks. Score is called for each part of a block that fills a register.
func (w width) lead(n reg.Register, score func(part int) vector) {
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

// pairs follows kernel.Descend and kernel.Partner, step by step.
func (w width) pairs() {
	w.contest("descend", "gradient, bar, first, second", "step", func(a []Mem, s []vector) vector {
		g := w.sub(w.load(a[0]), w.mul(w.sub(w.load(a[2]), w.load(a[3])), s[0]))
		VMOVUPS(g, a[0])
		return w.sub(g, w.load(a[1]))
	})
	w.contest("partner", "gradient, bar, row, diagonal", "top, own", func(a []Mem, s []vector) vector {
		gap := w.max(w.sub(w.sub(s[0], w.load(a[0])), w.load(a[1])), w.constant(0))
		k := w.load(a[2])
		curvature := w.max(w.add(w.sub(s[1], k), w.sub(w.load(a[3]), k)), w.constant(1e-12))
		return w.div(w.mul(gap, gap), curvature)
	})
}
