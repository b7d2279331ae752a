package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// leaders is kernel.leaders, in registers.
type leaders struct{ score, block []vector }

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
