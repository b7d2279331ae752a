package main

import (
	"fmt"
	"go/token"
	"go/types"
	"log"
	"slices"
	"strings"
)

// function is a function of Go's assembly, in the making.
type function struct {
	name, declaration string
	offsets           map[string]int64 // of the arguments and results
	size              int64            // of them all
	prologue, body    []instruction
	integers          int // how many general registers are taken
	constants         map[[floats]uint32]*vector
}

// instruction is a line of assembly, with the vectors that it reads or writes.
type instruction struct {
	vectors []*vector
	text    func() string // once they have their registers
}

// vector is a value in a vector register. One that the prologue sets keeps its register to the end,
// and any other from its first mention to its last, which must not be inside a loop that the first is not.
type vector struct{ number int }

func (v *vector) String() string { return fmt.Sprint("V", v.number) }

func newFunction(name, signature string) *function {
	f := &function{name: name + "NEON", offsets: map[string]int64{}, constants: map[[floats]uint32]*vector{}}
	f.declaration = "func " + f.name + strings.TrimPrefix(signature, "func")
	parsed, err := types.Eval(token.NewFileSet(), nil, token.NoPos, signature)
	if err != nil {
		log.Fatal(err)
	}
	sizes, s := types.SizesFor("gc", "arm64"), parsed.Type.(*types.Signature)
	for _, list := range []*types.Tuple{s.Params(), s.Results()} {
		if list.Len() > 0 {
			f.size = roundUp(f.size, 8)
		}
		for v := range list.Variables() {
			f.offsets[v.Name()] = roundUp(f.size, sizes.Alignof(v.Type()))
			f.size = f.offsets[v.Name()] + sizes.Sizeof(v.Type())
		}
	}
	return f
}

func roundUp(n, multiple int64) int64 { return (n + multiple - 1) / multiple * multiple }

// line returns an instruction that is written as by fmt.Sprintf.
func line(format string, operands ...any) instruction {
	i := instruction{text: func() string { return fmt.Sprintf(format, operands...) }}
	for _, operand := range operands {
		if v, ok := operand.(*vector); ok {
			i.vectors = append(i.vectors, v)
		}
	}
	return i
}

func (f *function) emit(format string, operands ...any) {
	f.body = append(f.body, line(format, operands...))
}

func (f *function) emitFirst(format string, operands ...any) {
	f.prologue = append(f.prologue, line(format, operands...))
}

// scratch is a general register that holds nothing for long.
const scratch = "R19"

// integer returns an unused general register.
func (f *function) integer() string {
	const reserved = 18 // by some systems
	if f.integers == reserved {
		log.Fatal(f.name, " has run out of general registers")
	}
	f.integers++
	return fmt.Sprint("R", f.integers-1)
}

// place returns the address of an argument or a result.
func (f *function) place(name string) string { return fmt.Sprintf("%s+%d(FP)", name, f.offsets[name]) }

// argument loads an integer or a pointer.
func (f *function) argument(name string) string {
	r := f.integer()
	f.emit("MOVD %s, %s", f.place(name), r)
	return r
}

// repeat emits a loop that runs while count, which it uses up, is at least step. It must be so at the start.
func (f *function) repeat(label, count string, step int, body func()) {
	f.emit("%s:", label)
	body()
	f.emit("SUB $%d, %s", step, count)
	if step == 1 {
		f.emit("CBNZ %s, %s", count, label)
		return
	}
	f.emit("CMP $%d, %s", step, count)
	f.emit("BGE %s", label)
}

// assembly gives each vector a register, and returns the function's text.
func (f *function) assembly() string {
	all, last := slices.Concat(f.prologue, f.body), map[*vector]int{}
	for at, i := range all {
		for _, v := range i.vectors {
			if at < len(f.prologue) {
				last[v] = len(all)
			}
			last[v] = max(last[v], at)
		}
	}
	var holders [32]*vector
	text := fmt.Sprintf("// %s\nTEXT ·%s(SB), NOSPLIT, $0-%d\n", f.declaration, f.name, f.size)
	for at, i := range all {
		for _, v := range i.vectors {
			if slices.Contains(holders[:], v) {
				continue
			}
			// A result may take the register of an operand that is not needed again.
			v.number = slices.IndexFunc(holders[:], func(held *vector) bool { return held == nil || last[held] <= at })
			if v.number < 0 {
				log.Fatal(f.name, " has run out of vector registers")
			}
			holders[v.number] = v
		}
		if !strings.HasSuffix(i.text(), ":") {
			text += "\t"
		}
		text += i.text() + "\n"
	}
	return text + "\tRET\n"
}
