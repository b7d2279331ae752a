package main

import (
	"fmt"
	"math"
	"strings"

	"ecotone/ml/internal/kernel/gen/formula"
)

// array is a [formula.Array]: so many vectors after a pointer.
type array struct {
	*function
	pointer string
	vectors int
}

func (a array) Load() *vector {
	v := new(vector)
	a.move(v, "FMOVQ %[1]d(%[2]s), F%[3]d")
	return v
}

func (a array) Store(v *vector) { a.move(v, "FMOVQ F%[3]d, %[1]d(%[2]s)") }

func (a array) move(v *vector, format string) {
	text := func() string { return fmt.Sprintf(format, 4*floats*a.vectors, a.pointer, v.number) }
	a.body = append(a.body, instruction{vectors: []*vector{v}, text: text})
}

func (a array) Next(vectors int) formula.Array[*vector] {
	a.vectors += vectors
	return a
}

// advance moves the array's pointer past so many floats.
func (a array) advance(n int) { a.emit("ADD $%d, %s", 4*n, a.pointer) }

// array loads a pointer.
func (f *function) array(name string) array { return array{function: f, pointer: f.argument(name)} }

func splitNames(list string) []string { return strings.Fields(strings.ReplaceAll(list, ",", "")) }

// compile starts a new function, and emits a kernel into it. Each turn of its loop handles a block of lanes.
func (m *machine) compile(k formula.Kernel[*vector]) *function {
	m.function = newFunction(k.Name, k.Signature())
	var arrays []array
	for _, name := range splitNames(k.Arrays) {
		arrays = append(arrays, m.array(name))
	}
	var scalars []*vector
	for _, name := range splitNames(k.Scalars) {
		scalars = append(scalars, m.scalar(name))
	}
	at := func(part int) (moved []formula.Array[*vector]) {
		for _, a := range arrays {
			moved = append(moved, a.Next(part))
		}
		return moved
	}
	loop := func(block func()) {
		m.repeat("next", m.argument("n"), lanes, func() {
			block()
			for _, a := range arrays {
				a.advance(lanes)
			}
		})
	}
	switch {
	case k.Each != nil:
		loop(func() {
			for part := range parts {
				k.Each(at(part), scalars)
			}
		})
	case k.Several != nil:
		loop(func() { k.Several(at(0), scalars, parts) })
	default:
		m.lead(loop, func(part int) *vector { return k.Score(at(part), scalars) })
	}
	return m.function
}

// lead emits a loop that keeps each lane's greatest score. It returns the scores, and then their blocks.
func (m machine) lead(loop func(block func()), score func(part int) *vector) {
	var scores, blocks []*vector
	for range parts {
		scores = append(scores, m.variable(float32(math.Inf(-1))))
		blocks = append(blocks, m.variable(0))
	}
	block := m.variable(0)
	loop(func() {
		for part, top := range scores {
			s := score(part)
			better := m.set(new(vector), fcmgt, s, top)
			m.emit("VBIT %s.B16, %s.B16, %s.B16", better, block, blocks[part])
			m.emit("VBIT %s.B16, %s.B16, %s.B16", better, s, top)
		}
		m.set(block, fadd, block, m.Constant(1))
	})
	best := array{function: m.function, pointer: m.integer()}
	m.emit("MOVD $%s, %s", m.place("best"), best.pointer)
	for i, v := range append(scores, blocks...) {
		best.Next(i).Store(v)
	}
}
