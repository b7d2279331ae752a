package main

import "fmt"

// product emits c = start + a·b for a strip of four vectors. A tile of c stays in registers while its sums
// grow, one term after another. Moving four registers at once needs neighbours, so they are chosen by hand:
// V0 to V23 hold the tile, V24 to V27 a row of b, and the rest values of a.
func product(name, element, arrangement string, shift int) *function {
	const tallest, right, left = 6, 24, 28
	f := newFunction(name, "func(c, start, a, b *"+element+", rows, depth, cRow, startRow, aRow, aCol, bRow int)")
	v := func(number int) string { return fmt.Sprintf("V%d.%s", number, arrangement) }
	four := func(first int) string {
		return fmt.Sprintf("[%s, %s, %s, %s]", v(first), v(first+1), v(first+2), v(first+3))
	}
	stride := func(name string) string {
		r := f.argument(name)
		f.emit("LSL $%d, %s", shift, r)
		return r
	}
	c, start, a, rows := f.argument("c"), f.argument("start"), f.argument("a"), f.argument("rows")
	cRow, startRow, aRow, aCol, bRow := stride("cRow"), stride("startRow"), stride("aRow"), stride("aCol"), stride("bRow")
	b, depth := f.integer(), f.integer()
	var cursors [tallest]string // one along each row of a
	for i := range cursors {
		cursors[i] = f.integer()
	}
	for _, height := range []int{tallest, 4, 2, 1} {
		label := fmt.Sprint("rows", height)
		f.emit("CMP $%d, %s", height, rows)
		f.emit("BLT %sEnd", label)
		f.repeat(label, rows, height, func() {
			for i, cursor := range cursors[:height] {
				f.emit("VLD1.P (%s)(%s), %s", start, startRow, four(4*i))
				f.emit("MOVD %s, %s", a, cursor)
				f.emit("ADD %s, %s", aRow, a)
			}
			f.emit("MOVD %s, %s", f.place("b"), b)
			f.emit("MOVD %s, %s", f.place("depth"), depth)
			f.repeat(fmt.Sprint("terms", height), depth, 1, func() {
				f.emit("VLD1.P (%s)(%s), %s", b, bRow, four(right))
				for i, cursor := range cursors[:height] {
					f.emit("VLD1R.P (%s)(%s), [%s]", cursor, aCol, v(left+i%4))
					for j := range 4 {
						f.emit("VFMLA %s, %s, %s", v(right+j), v(left+i%4), v(4*i+j))
					}
				}
			})
			for i := range height {
				f.emit("VST1.P %s, (%s)(%s)", four(4*i), c, cRow)
			}
		})
		f.emit("%sEnd:", label)
	}
	return f
}
