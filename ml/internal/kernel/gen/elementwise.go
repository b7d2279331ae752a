package main

import (
	"fmt"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"ecotone/ml/internal/kernel/gen/formula"
)

// formulas emits the kernels that work value by value.
func (w width) formulas() {
	for _, k := range formula.All[vector](machine{w}) {
		w.function(k.Name, k.Signature())
		addresses, scalars, offset := w.operands(k.Arrays, k.Scalars)
		var arrays []formula.Array[vector]
		for _, address := range addresses {
			arrays = append(arrays, array{w, address})
		}
		n := argument("n")
		loop := func(count int, body func()) {
			repeat(fmt.Sprint("next", count), n, count*w.floats, func() {
				body()
				ADDQ(U8(count*w.floats), offset)
			})
		}
		switch {
		case k.Each != nil:
			loop(1, func() { k.Each(arrays, scalars) })
			finish()
		case k.Several != nil:
			for _, count := range []int{w.floats / 4, 1} {
				loop(count, func() { k.Several(arrays, scalars, count) })
			}
			finish()
		default:
			best := w.lead(n, func(int) vector {
				defer ADDQ(U8(w.floats), offset)
				return k.Score(arrays, scalars)
			})
			w.returnLeaders(best)
		}
	}
}

// operands loads the named arguments. The arrays are addressed at an offset, which starts at 0.
func (w width) operands(arrays, scalars string) (array []Mem, scalar []vector, offset reg.Register) {
	offset = GP64()
	XORQ(offset, offset)
	for name := range strings.SplitSeq(arrays, ", ") {
		array = append(array, Mem{Base: argument(name), Index: offset, Scale: 4})
	}
	for name := range strings.FieldsSeq(strings.ReplaceAll(scalars, ",", "")) {
		scalar = append(scalar, w.scalar(name))
	}
	return array, scalar, offset
}

// machine is a [formula.Machine].
type machine struct{ width }

func (m machine) Constant(c float32) vector { return m.constant(c) }
func (m machine) Add(a, b vector) vector    { return m.add(a, b) }
func (m machine) Sub(a, b vector) vector    { return m.sub(a, b) }
func (m machine) Mul(a, b vector) vector    { return m.mul(a, b) }
func (m machine) Div(a, b vector) vector    { return m.div(a, b) }
func (m machine) Max(a, b vector) vector    { return m.max(a, b) }
func (m machine) Min(a, b vector) vector    { return m.min(a, b) }

func (m machine) Sqrt(a vector) vector {
	root := m.vector()
	VSQRTPS(a, root)
	return root
}

func (m machine) IfPositive(test, v vector) vector {
	kept := m.constant(0)
	m.assign(single, m.test(single, kept, less, test), kept, v)
	return kept
}

func (m machine) Scale(v, power vector) vector {
	VPSLLD(U8(23), power, power)
	return m.apply(VPADDD, v, power)
}

// array is a [formula.Array].
type array struct {
	width
	address Mem
}

func (a array) Load() vector   { return a.load(a.address) }
func (a array) Store(v vector) { VMOVUPS(v, a.address) }

func (a array) Next(vectors int) formula.Array[vector] {
	return array{a.width, a.address.Offset(4 * a.floats * vectors)}
}
