package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// byRows follows kernel.SubtractRows, given an operation's instructions for a vector and for one value.
func (w width) byRows(name string, packed func(...Op), scalar func(...Op)) {
	w.function(name, "func(dst, x, row *float64, rows, cols int)")
	dst, x := argument("dst"), argument("x")
	repeat("row", argument("rows"), 1, func() {
		row, left := argument("row"), argument("cols")
		advance := func(values int) {
			for _, pointer := range []Op{dst, x, row} {
				ADDQ(U8(8*values), pointer)
			}
		}
		repeat("vector", left, w.floats/2, func() {
			VMOVUPS(w.apply(packed, w.load(w.at(x, 0)), w.load(w.at(row, 0))), w.at(dst, 0))
			advance(w.floats / 2)
		})
		repeat("value", left, 1, func() {
			v := XMM()
			VMOVSD(Mem{Base: x}, v)
			scalar(Mem{Base: row}, v, v)
			VMOVSD(v, Mem{Base: dst})
			advance(1)
		})
	})
	finish()
}
