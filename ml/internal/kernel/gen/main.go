// Gen writes the x86 code of package kernel, and the command in neon that for arm64.
// Each kernel is described once, and emitted for every register width. It is a
// module of its own so that the product does not depend on avo.
package main

import (
	"math"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// lanes is kernel.Lanes.
const lanes = 16

type vector = reg.VecVirtual

// width is an instruction set. AVX2 has 16 registers, and a kernel must not
// keep more alive: avo would quietly hand out those that only AVX-512 has.
type width struct {
	name   string
	floats int // in one register
	vector func() vector

	and, xor func(...Op)
}

var (
	avx2   = width{"AVX2", 8, YMM, VANDPS, VXORPS}
	avx512 = width{"AVX512", 16, ZMM, VPANDQ, VPXORQ}
)

func main() {
	ConstraintExpr("!purego")
	for _, w := range []width{avx2, avx512} {
		w.product(single, 16)
		w.product(double, w.floats)
		w.distances("distances", 1, w.toPoint)
		w.distances("boxDistances", 2, w.toBox)
		w.flag()
		w.formulas()
		w.drop()
		w.normalise()
		w.slopes()
		w.subtract()
		w.abreast()
		w.cuts()
		w.purest()
		w.sift()
		w.byRows("subtractRows", VSUBPD, VSUBSD)
		w.byRows("divideRows", VDIVPD, VDIVSD)
	}
	avx512.product(single, 32)
	avx512.product(single, 64)
	avx512.product(double, 32)
	transpose()
	partition()
	divide()
	gather()
	around()
	fill()
	weigh()
	breaks()
	decimals()
	Generate()
}

func (w width) function(name, signature string) {
	TEXT(name+w.name, NOSPLIT, signature)
	Pragma("noescape")
}

func finish() {
	VZEROUPPER()
	RET()
}

// argument loads an integer or a pointer.
func argument(name string) reg.Register { return Load(Param(name), GP64()) }

// stride loads a count of floats as a count of bytes.
func stride(name string) reg.Register { return strideOf(name, single.shift) }

func strideOf(name string, shift uint8) reg.Register {
	r := argument(name)
	SHLQ(U8(shift), r)
	return r
}

func clone(r reg.Register) reg.Register {
	c := GP64()
	MOVQ(r, c)
	return c
}

// at is the address of the i-th vector after a pointer.
func (w width) at(pointer reg.Register, i int) Mem { return Mem{Base: pointer, Disp: 4 * w.floats * i} }

func (w width) load(m Mem) vector {
	v := w.vector()
	VMOVUPS(m, v)
	return v
}

func (w width) broadcast(m Op) vector {
	v := w.vector()
	VBROADCASTSS(m, v)
	return v
}

// scalar broadcasts a float32 argument.
func (w width) scalar(name string) vector { return w.broadcast(Load(Param(name), XMM())) }

var constants = map[string]Mem{}

// stored returns the address of a constant, which is stored once.
func stored(value Constant) Mem {
	name := "c" + strings.TrimPrefix(value.Asm(), "$0x")
	if _, ok := constants[name]; !ok {
		constants[name] = ConstData(name, value)
	}
	return constants[name]
}

func (w width) integer(c uint32) vector { return w.broadcast(stored(U32(c))) }

func (w width) constant(c float32) vector { return w.integer(math.Float32bits(c)) }

func (w width) double(c float64) vector { return w.broadcastDouble(stored(U64(math.Float64bits(c)))) }

func (w width) broadcastDouble(m Op) vector {
	v := w.vector()
	VBROADCASTSD(m, v)
	return v
}

// apply returns a∘b in a new register.
func (w width) apply(instruction func(...Op), a, b vector) vector {
	v := w.vector()
	instruction(b, a, v)
	return v
}

func (w width) add(a, b vector) vector { return w.apply(VADDPS, a, b) }
func (w width) sub(a, b vector) vector { return w.apply(VSUBPS, a, b) }
func (w width) mul(a, b vector) vector { return w.apply(VMULPS, a, b) }
func (w width) div(a, b vector) vector { return w.apply(VDIVPS, a, b) }

// max and min give b if either is NaN.
func (w width) max(a, b vector) vector { return w.apply(VMAXPS, a, b) }
func (w width) min(a, b vector) vector { return w.apply(VMINPS, a, b) }

// repeat emits a loop that runs while count, which it uses up, is at least step.
func repeat(label string, count reg.Register, step int, body func()) {
	CMPQ(count, U8(step))
	JL(LabelRef(label + "End"))
	Label(label)
	body()
	SUBQ(U8(step), count)
	CMPQ(count, U8(step))
	JGE(LabelRef(label))
	Label(label + "End")
}
