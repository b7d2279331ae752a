package main

import (
	"fmt"
	"math"
)

// machine is a [formula.Machine] that adds to a function.
type machine struct{ *function }

// operation is an instruction on four float32 values that Go's assembler lacks. The
// codes are those of the Arm Architecture Reference Manual, with every register 0.
type operation struct {
	name string
	code uint32
}

var (
	fadd  = operation{"FADD", 0x4e20d400}
	fsub  = operation{"FSUB", 0x4ea0d400}
	fmul  = operation{"FMUL", 0x6e20dc00}
	fdiv  = operation{"FDIV", 0x6e20fc00}
	fmax  = operation{"FMAX", 0x4e20f400}
	fmin  = operation{"FMIN", 0x4ea0f400}
	fcmge = operation{"FCMGE", 0x6e20e400}
	fcmgt = operation{"FCMGT", 0x6ea0e400}
	fsqrt = operation{"FSQRT", 0x6ea1f800}
)

// set emits an operation of one or two operands, and returns dst. Its comment has them in Go's order.
func (m machine) set(dst *vector, o operation, operands ...*vector) *vector {
	m.body = append(m.body, instruction{vectors: append(operands, dst), text: func() string {
		word, comment := o.code|uint32(dst.number), dst.String()+".S4"
		for i, v := range operands {
			word |= uint32(v.number) << []int{5, 16}[i]
			comment = v.String() + ".S4, " + comment
		}
		return fmt.Sprintf("WORD $%#x // V%s %s", word, o.name, comment)
	}})
	return dst
}

func (m machine) Add(a, b *vector) *vector { return m.set(new(vector), fadd, a, b) }
func (m machine) Sub(a, b *vector) *vector { return m.set(new(vector), fsub, a, b) }
func (m machine) Mul(a, b *vector) *vector { return m.set(new(vector), fmul, a, b) }
func (m machine) Div(a, b *vector) *vector { return m.set(new(vector), fdiv, a, b) }
func (m machine) Max(a, b *vector) *vector { return m.set(new(vector), fmax, a, b) }
func (m machine) Min(a, b *vector) *vector { return m.set(new(vector), fmin, a, b) }
func (m machine) Sqrt(a *vector) *vector   { return m.set(new(vector), fsqrt, a) }

func (m machine) IfPositive(test, v *vector) *vector {
	kept := m.set(new(vector), fcmgt, test, m.Constant(0))
	m.emit("VAND %s.B16, %s.B16, %s.B16", v, kept, kept)
	return kept
}

func (m machine) Scale(v, power *vector) *vector {
	m.emit("VSHL $23, %s.S4, %s.S4", power, power)
	m.emit("VADD %s.S4, %s.S4, %s.S4", v, power, power)
	return power
}

func (m machine) Constant(c float32) *vector {
	bits := math.Float32bits(c)
	return m.pattern([floats]uint32{bits, bits, bits, bits})
}

// pattern returns a constant of the given bits, which is loaded once.
func (m machine) pattern(c [floats]uint32) *vector {
	if m.constants[c] == nil {
		m.constants[c] = new(vector)
		m.emitFirst("VMOVQ $0x%08x%08x, $0x%08x%08x, %s", c[1], c[0], c[3], c[2], m.constants[c])
	}
	return m.constants[c]
}

// variable returns a vector that starts as c, and lasts to the end.
func (m machine) variable(c float32) *vector {
	v := new(vector)
	m.emitFirst("VMOV %s.B16, %s.B16", m.Constant(c), v)
	return v
}

// scalar broadcasts a float32 argument.
func (m machine) scalar(name string) *vector {
	v := new(vector)
	m.emitFirst("MOVWU %s, %s", m.place(name), scratch)
	m.emitFirst("VDUP %s, %s.S4", scratch, v)
	return v
}
