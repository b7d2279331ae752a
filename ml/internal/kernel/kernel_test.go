package kernel

import (
	"math"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ecotone/ml/mltest"
)

// levels calls run with each instruction set in force, and last with the Go twins.
func levels(run func(name string)) {
	defer func(best *routines) { vector = best }(vector)
	for _, vector = range append(supported(), twins) {
		run(vector.name)
	}
}

func noise(n int, spread float64) []float32 {
	random, x := rand.New(rand.NewPCG(uint64(n), math.Float64bits(spread))), make([]float32, n)
	for i := range x {
		x[i] = float32(spread * random.NormFloat64())
	}
	return x
}

func noisy(rows, cols int, spread float64) Matrix {
	m, values := NewMatrix(rows, cols), noise(rows*cols, spread)
	for i := range rows {
		copy(m.Row(i), values[i*cols:])
	}
	return m
}

// same checks that every level computes the same, and returns that.
func same[T any](t testing.TB, compute func() T) T {
	t.Helper()
	best := compute()
	levels(func(name string) {
		if !reflect.DeepEqual(compute(), best) {
			t.Errorf("%s differs from the best level", name)
		}
	})
	return best
}

// agree checks that every level gives the same values, and that each is near
// the float64 answer: within tolerance·(|answer| + floor).
func agree(t *testing.T, tolerance, floor float64, compute func() []float32, answer func(i int) float64) {
	t.Helper()
	for i, v := range same(t, compute) {
		if want := answer(i); !(math.Abs(float64(v)-want) <= tolerance*(math.Abs(want)+floor)) {
			t.Fatalf("value %d is %g, want %g", i, v, want)
		}
	}
}

// Small whole numbers multiply and add exactly, so every level must give the plain sums.
func TestDoubleProduct(t *testing.T) {
	const rows, depth, cols = 9, 300, 45
	a, b, want := NewDense[float64](rows, depth), NewDense[float64](depth, cols), NewDense[float64](rows, cols)
	for i := range rows {
		for k := range depth {
			for j := range cols {
				a.Row(i)[k], b.Row(k)[j] = float64(1<<30+i*k), float64(k%7-j)
				want.Row(i)[j] += a.Row(i)[k] * b.Row(k)[j]
			}
		}
	}
	levels(func(name string) {
		c := NewDense[float64](rows, cols)
		if Product(c, Dense[float64]{}, a, b); !slices.Equal(c.Data, want.Data) {
			t.Errorf("%s gives other sums", name)
		}
	})
}

func TestProducts(t *testing.T) {
	for _, size := range [][3]int{{1, 1, 1}, {9, 24, 30}, {17, 300, 113}, {6, 0, 16}, {0, 3, 5}, {16, 8, 128}} {
		rows, depth, cols := size[0], size[1], size[2]
		a, b, bias := noisy(rows, depth, 1), noisy(depth, cols, 0.5), noisy(1, cols, 2)
		want := make([]float64, rows*Padded(cols))
		for i := range rows {
			for j, v := range bias.Row(0) {
				want[i*Padded(cols)+j] = float64(v)
				for k := range depth {
					want[i*Padded(cols)+j] += 2 * float64(a.Row(i)[k]) * float64(b.Row(k)[j])
				}
			}
		}
		var first []float32
		levels(func(name string) {
			c, turned, plain := noisy(rows, cols, 3), NewMatrix(depth, rows), noisy(rows, cols, 4)
			Transpose(turned, a)
			Product(c, bias.Repeat(rows), a, b)
			Product(plain, Matrix{}, a, b)
			apart := make([]float64, len(c.Data))
			for i := range apart {
				apart[i] = float64(c.Data[i] + plain.Data[i])
			}
			mltest.Near(t, 1e-4, apart, want...)
			TransposedProduct(c, c, turned, b)
			for i, v := range c.Data {
				apart[i] = float64(v)
			}
			mltest.Near(t, 1e-4, apart, want...)
			if first == nil {
				first = c.Data
			}
			if vector != twins && !slices.Equal(c.Data, first) {
				t.Errorf("%s differs from the best level at size %v", name, size)
			}
		})
	}
}

func TestFunctionsOfOneValue(t *testing.T) {
	x := append(noise(4000, 8), 0, 1e30, -1e30, 100, -100)
	slices.Reverse(x)
	into := func(f func(dst, x []float32)) func() []float32 {
		return func() []float32 { dst := slices.Clone(x); f(dst, dst); return dst }
	}
	agree(t, 3e-7, 0, into(func(dst, x []float32) { Exp(dst, x, -2) }), func(i int) float64 { return math.Exp(min(69, max(-69, -2*float64(x[i])))) })
	agree(t, 4e-7, 1e-20, into(Sigmoid), func(i int) float64 { return 1 / (1 + math.Exp(-float64(x[i]))) })
	agree(t, 2e-7, 1, into(Tanh), func(i int) float64 { return math.Tanh(float64(x[i])) })
	agree(t, 0, 0, into(func(dst, _ []float32) { Floor(dst, -1) }), func(i int) float64 { return max(-1, float64(x[i])) })
	by := noise(len(x), 1)
	Floor(by, 0)
	agree(t, 1e-7, 0, into(func(dst, _ []float32) { Add(dst, by) }), func(i int) float64 { return float64(x[i]) + float64(by[i]) })
	agree(t, 0, 0, into(func(dst, _ []float32) { Raise(dst, by) }), func(i int) float64 { return float64(max(x[i], by[i])) })
	agree(t, 0, 0, into(func(dst, _ []float32) { Gate(dst, by) }), func(i int) float64 { return float64(x[i]) * min(1, math.Ceil(float64(by[i]))) })
}

func TestAdam(t *testing.T) {
	const n, steps = 37, 5
	agree(t, 1e-6, 1, func() []float32 {
		weight, mean, meanSquare := noise(n, 1), make([]float32, n), make([]float32, n)
		for step := 1; step <= steps; step++ {
			gradient := noise(n, float64(step)/8)
			Adam(weight, gradient, mean, meanSquare, step, 0.01, 0.25)
			if slices.Max(gradient) != 0 || slices.Min(gradient) != 0 {
				t.Error("the gradient is not zeroed")
			}
		}
		return weight
	}, func(i int) float64 { // algorithm 1 of the paper
		w, m, v := float64(noise(n, 1)[i]), 0.0, 0.0
		for step := 1.0; step <= steps; step++ {
			g := float64(noise(n, step/8)[i]) + 0.25*w
			m, v = 0.9*m+0.1*g, 0.999*v+0.001*g*g
			w -= 0.01 * m / (1 - math.Pow(0.9, step)) / (math.Sqrt(v/(1-math.Pow(0.999, step))) + 1e-8)
		}
		return w
	})
}

func TestIdleWeightsNeverTurnDenormal(t *testing.T) {
	levels(func(name string) {
		weight, gradient, mean, meanSquare := noise(Lanes, 0.1), noise(Lanes, 1e-6), make([]float32, Lanes), make([]float32, Lanes)
		for step := range 60_000 {
			Adam(weight, gradient, mean, meanSquare, step+1, 0.001, 5e-7)
		}
		for _, v := range slices.Concat(weight, mean, meanSquare) {
			if v != 0 && math.Abs(float64(v)) < 1e-31 {
				t.Fatalf("%s reaches %g", name, v)
			}
		}
	})
}

func TestDistances(t *testing.T) {
	const n, dims, limit = 48, 5, 6
	centres, query := noisy(n, dims, 1), noise(dims, 1)
	for radius, measure := range []func(dst, shapes, query []float32, limit float32) uint64{Distances, BoxDistances} {
		shapes := make([]float32, n*dims*(1+radius))
		for i := range n {
			var shape []float32
			for _, v := range centres.Row(i) {
				shape = append(shape, []float32{v - float32(radius), v + 1}[:1+radius]...)
			}
			SetPoint(shapes, i, shape)
		}
		agree(t, 1e-6, 1, func() []float32 {
			dst := make([]float32, n)
			within := measure(dst, shapes, query, limit)
			for i, d := range dst {
				if (within>>i&1 == 1) != (d <= limit) {
					t.Errorf("bit %d of %b is wrong for %g", i, within, d)
				}
			}
			return dst
		}, func(i int) (sum float64) {
			for d, v := range centres.Row(i) {
				sum += math.Pow(max(0, math.Abs(float64(v-query[d]))-float64(radius)), 2)
			}
			return sum
		})
	}
}

func TestFlag(t *testing.T) {
	values, limits := noise(3*Flags, 1), []float32{0.5, float32(math.Inf(1)), 0}
	limits[2] = values[2*Flags+9]
	words := same(t, func() []uint64 { dst := []uint64{1, 2, 3}; Flag(dst, values, limits); return dst })
	for i, v := range values {
		if (words[i/Flags]>>(i%Flags)&1 == 1) != (v <= limits[i/Flags]) {
			t.Errorf("the bit of value %d is wrong", i)
		}
	}
}

// A processor that has AVX-512 would run such code without complaint.
func TestAVX2CodeUsesOnlyItsOwnRegisters(t *testing.T) {
	foreign := regexp.MustCompile(`\b([XY](1[6-9]|[23]\d)|[ZK]\d+)\b`)
	for function := range strings.SplitSeq(mltest.Read("vector_amd64.s"), "TEXT") {
		if name, _, _ := strings.Cut(function, "("); strings.HasSuffix(name, "AVX2") && foreign.MatchString(function) {
			t.Errorf("%s uses %s", name, foreign.FindString(function))
		}
	}
}
