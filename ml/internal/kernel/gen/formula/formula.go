// Package formula describes the kernels that work value by value, once for every instruction set.
// Each follows its Go twin step by step, and so fuses no multiplication with an addition.
package formula

// Machine emits arithmetic on vectors of float32. Each operation returns a new V.
type Machine[V any] interface {
	Constant(c float32) V
	Add(a, b V) V
	Sub(a, b V) V
	Mul(a, b V) V
	Div(a, b V) V
	// Max and Min give NaN if b is NaN.
	Max(a, b V) V
	Min(a, b V) V
	Sqrt(a V) V
	// IfPositive gives v where test is positive, and otherwise 0.
	IfPositive(test, v V) V
	// Scale adds the low bits of power to the exponent of v. It may overwrite power.
	Scale(v, power V) V
}

// Array is an argument of a kernel, at the place that its loop has reached.
type Array[V any] interface {
	Load() V
	Store(v V)
	// Next returns the array so many vectors further on.
	Next(vectors int) Array[V]
}

// Kernel is a function of n floats in each of some arrays, and of some scalars.
type Kernel[V any] struct {
	Name, Arrays, Scalars string // the arguments' names are separated by commas

	// A kernel has one of these.

	Each    func(a []Array[V], s []V)            // handles one vector
	Several func(a []Array[V], s []V, count int) // handles several, whose long chains of steps then overlap
	Score   func(a []Array[V], s []V) V          // rates one vector, in a search for the greatest
}

// Signature returns the kernel's type in Go.
func (k Kernel[V]) Signature() string {
	signature := "func(" + k.Arrays + " *float32, n int"
	if k.Scalars != "" {
		signature += ", " + k.Scalars + " float32"
	}
	if k.Score != nil {
		return signature + ") (best [32]float32)"
	}
	return signature + ")"
}

// All returns the kernels, as they run on a machine.
func All[V any](m Machine[V]) []Kernel[V] {
	f := formulas[V]{m}
	return []Kernel[V]{
		{Name: "add", Arrays: "sum, x", Each: f.add},
		{Name: "raise", Arrays: "top, x", Each: f.raise},
		{Name: "floor", Arrays: "x", Scalars: "least", Each: f.floor},
		{Name: "gate", Arrays: "x, by", Each: f.gate},
		{Name: "adam", Arrays: "weight, gradient, mean, square", Scalars: "rate, decay", Each: f.adam},
		{Name: "exp", Arrays: "dst, x", Scalars: "scale", Several: f.exp},
		{Name: "logistic", Arrays: "dst, x", Scalars: "scale, gain, offset", Several: f.logistic},
		{Name: "multiply", Arrays: "dst, x, y", Each: f.multiply},
		{Name: "remember", Arrays: "state, forget, before, input, candidate", Each: f.remember},
		{
			Name: "cellBackward", Arrays: "input, forget, candidate, output, before, squashed, atHidden, atState",
			Each: f.cellBackward,
		},
		{Name: "descend", Arrays: "gradient, bar, first, second", Scalars: "step", Score: f.descend},
		{Name: "partner", Arrays: "gradient, bar, row, diagonal", Scalars: "top, own", Score: f.partner},
	}
}

type formulas[V any] struct{ Machine[V] }
