// Package kernel holds the vector loops that models and readers spend their time in.
//
// Each runs as AVX2, AVX-512 or NEON where the processor allows, and all but [Sift] have a Go twin.
// A result never depends on where in a slice or a matrix its inputs lie. Every
// processor gives the same bits, except that [Product] rounds differently where
// multiplication and addition are not fused, as on x86 without AVX2.
//
// The build tag purego leaves the assembly out.
package kernel

//go:generate go run -C gen . -out ../vector_amd64.s -stubs ../vector_amd64.go -pkg kernel
//go:generate go run -C gen ./neon ../vector_arm64

// Lanes is how many values the kernels handle at once.
const Lanes = 16

// Padded rounds n up to a multiple of [Lanes].
func Padded(n int) int { return (n + Lanes - 1) &^ (Lanes - 1) }

// Zeroed returns n zeros, in the storage of room if they fit.
func Zeroed[T any](room []T, n int) []T { return append(room[:0], make([]T, n)...) }

// routines is the kernels for one instruction set, with nil for each that is left
// to its Go twin. Callers have checked the bounds, and pass nothing empty.
type routines struct {
	name string
	// strips are the products for each number of columns, widest first. The last divides Lanes.
	strips       []strip[float32]
	doubleStrips []strip[float64]
	transpose    func(dst, src *float32, dstRow, srcRow int)

	subtractRows, divideRows rowRoutine

	distances, boxDistances func(dst, shapes, query *float32, blocks, dims int, limit float32) uint64
	flag                    func(dst *uint64, values, limits *float32, n int)

	exp      func(dst, x *float32, n int, scale float32)
	logistic func(dst, x *float32, n int, scale, gain, offset float32)
	add      func(sum, x *float32, n int)
	raise    func(top, x *float32, n int)
	floor    func(x *float32, n int, least float32)
	gate     func(x, by *float32, n int)
	adam     func(weight, gradient, mean, square *float32, n int, rate, decay float32)

	multiply     func(dst, x, y *float32, n int)
	drop         func(dst, x *float32, n int, key uint32, least, gain float32)
	remember     func(state, forget, before, input, candidate *float32, n int)
	cellBackward func(input, forget, candidate, output, before, squashed, atHidden, atState *float32, n int)

	descend func(gradient, bar, first, second *float32, n int, step float32) leaders
	partner func(gradient, bar, row, diagonal *float32, n int, top, own float32) leaders
	weigh   func(weights *int32, starts *uint32, samples *uint64, ranks *uint32, n int, lowest uint32, scale uint64)
	purest  func(weights, totals, room *int32, classes, bins int, first, last float32) (place int, score float32)

	normalise func(sums, p, scale, label *float32, n int, class, least float32)
	slopes    func(dst *int64, p, label *float32, n int, class, first, second float32)
	subtract  func(whole, part *int64, n int)
	fill      func(sums *int64, bins *uint8, slopes *int64, rows *int32, n int)
	abreast   func(sums *int64, bins *uint8, slopes *int64, n int)
	cuts      func(worth, bin *float64, top *int64, leaf *float64, n int)

	partition func(rows, spare *int32, column *uint8, n int, bin uint32) int
	divide    func(keys, spare *uint64, values *uint32, n int, limit uint32) int
	gather    func(dst, values *uint32, keys *uint64, n int) (lo, hi uint32)
	sift      func(ends *int64, columns, tree *float64, n int)
	around    func(values *uint32, n int, limit uint32) (under, over uint32)

	breaks   func(dst *uint64, text *byte, n int, separators uint64)
	decimals func(dst *float64, text *byte, breaks *int32, n int)
}

type strip[T Float] struct {
	columns int
	product func(c, start, a, b *T, rows, depth, cRow, startRow, aRow, aCol, bRow int)
}

// twins leaves every kernel to its Go twin.
var twins = &routines{name: "Go"}

// vector is the best that this processor runs.
var vector = append(supported(), twins)[0]

// whole returns how many of n values a routine takes, if it exists. The Go twin takes the rest.
func whole(n int, exists bool) int {
	if !exists {
		return 0
	}
	return n &^ (Lanes - 1)
}
