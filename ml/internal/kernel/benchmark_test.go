package kernel

import (
	"fmt"
	"testing"
)

// atEachLevel times a kernel with each instruction set and as its Go twin, in billions of some unit a second.
func atEachLevel(b *testing.B, size string, units int, unit string, run func()) {
	levels(func(name string) {
		b.Run(size+"/"+name, func(b *testing.B) {
			for b.Loop() {
				run()
			}
			b.ReportMetric(float64(units)*float64(b.N)/float64(b.Elapsed()), "G"+unit+"/s")
		})
	})
}

func BenchmarkProduct(b *testing.B) {
	const rows = 200
	for _, n := range []int{128, 1024} {
		c, left, right := NewMatrix(rows, n), noisy(rows, n, 1), noisy(n, n, 1)
		atEachLevel(b, fmt.Sprint(n), 2*rows*n*n, "FLOP", func() { Product(c, Matrix{}, left, right) })
	}
}

func BenchmarkDoubleProduct(b *testing.B) {
	const n = 96
	c, factor := NewDense[float64](n, n), NewDense[float64](n, n)
	atEachLevel(b, fmt.Sprint(n), 2*n*n*n, "FLOP", func() { Product(c, Dense[float64]{}, factor, factor) })
}

func BenchmarkDistances(b *testing.B) {
	const dims = 24
	for _, n := range []int{1024, 65536} {
		dst, points, query := make([]float32, n), noise(dims*n, 1), noise(dims, 1)
		atEachLevel(b, fmt.Sprint(n), 3*dims*n, "FLOP", func() { Distances(dst, points, query, 0) })
	}
}

func BenchmarkFunctions(b *testing.B) {
	dst, x := make([]float32, 1024), noise(1024, 1)
	atEachLevel(b, "exp", len(x), "value", func() { Exp(dst, x, -0.1) })
	atEachLevel(b, "tanh", len(x), "value", func() { Tanh(dst, x) })
}
