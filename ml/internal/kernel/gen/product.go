package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// precision is a type of number, with its instructions.
type precision struct {
	name, element          string
	shift                  uint8 // log₂ of its bytes
	broadcast, multiplyAdd func(...Op)
	compare, move          func(...Op)
}

var (
	single = precision{"product", "float32", 2, VBROADCASTSS, VFMADD231PS, VCMPPS, VMOVAPS}
	double = precision{"doubleProduct", "float64", 3, VBROADCASTSD, VFMADD231PD, VCMPPD, VMOVAPD}
)

// product emits c = start + a·b for a strip of columns. A tile of c stays in
// registers while its sums grow, one term after another.
func (w width) product(p precision, columns int) {
	w.function(fmt.Sprint(p.name, columns), "func(c, start, a, b *"+p.element+", rows, depth, cRow, startRow, aRow, aCol, bRow int)")
	stride := func(name string) reg.Register { return strideOf(name, p.shift) }
	c, start, a, rows := argument("c"), argument("start"), argument("a"), argument("rows")
	aRow, aCol, bRow := stride("aRow"), stride("aCol"), stride("bRow")
	across := columns << p.shift / (4 * w.floats)
	for _, height := range []int{6, 4, 2, 1} {
		repeat(fmt.Sprint("rows", height), rows, height, func() {
			var tile []vector
			startRow := stride("startRow")
			for range height {
				for j := range across {
					tile = append(tile, w.load(w.at(start, j)))
				}
				ADDQ(startRow, start)
			}
			var cursors []reg.Register // each reaches three rows of a
			for i := range height {
				if i%3 == 0 {
					cursors = append(cursors, clone(a))
				}
				ADDQ(aRow, a)
			}
			b := argument("b")
			repeat(fmt.Sprint("terms", height), argument("depth"), 1, func() {
				var right []vector
				for j := range across {
					right = append(right, w.load(w.at(b, j)))
				}
				for i := range height {
					address := Mem{Base: cursors[i/3]}
					if i%3 > 0 {
						address = address.Idx(aRow, uint8(i%3))
					}
					left := w.vector()
					p.broadcast(address, left)
					for j := range across {
						p.multiplyAdd(right[j], left, tile[i*across+j])
					}
				}
				for _, cursor := range cursors {
					ADDQ(aCol, cursor)
				}
				ADDQ(bRow, b)
			})
			cRow := stride("cRow")
			for i := range height {
				for j := range across {
					VMOVUPS(tile[i*across+j], w.at(c, j))
				}
				ADDQ(cRow, c)
			}
		})
	}
	finish()
}

// transpose emits the transposition of an 8×8 tile, which wider registers would not speed up.
func transpose() {
	w := avx2
	w.function("transpose", "func(dst, src *float32, dstRow, srcRow int)")
	dst, src, dstRow, srcRow := argument("dst"), argument("src"), stride("dstRow"), stride("srcRow")
	var rows [8]vector
	for i := range rows {
		rows[i] = w.load(w.at(src, 0))
		ADDQ(srcRow, src)
	}
	for range 2 { // transposes the four 4×4 quarters
		var next [8]vector
		for _, i := range []int{0, 1, 4, 5} {
			to := i + i%2
			next[to], next[to+1] = w.apply(VUNPCKLPS, rows[i], rows[i+2]), w.apply(VUNPCKHPS, rows[i], rows[i+2])
		}
		rows = next
	}
	for _, halves := range []U8{0x20, 0x31} {
		for i := range 4 {
			v := w.vector()
			VPERM2F128(halves, rows[i+4], rows[i], v)
			VMOVUPS(v, w.at(dst, 0))
			ADDQ(dstRow, dst)
		}
	}
	finish()
}
