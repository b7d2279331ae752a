package order

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ecotone/ml/mltest"
)

func TestRankAgreesWithSorting(t *testing.T) {
	mltest.Property(t, func(t *rapid.T) {
		values := mltest.Blobs(rapid.IntRange(0, 8000).Draw(t, "rows"), 1, 2, 1).X.Data
		offset := rapid.SampledFrom([]float64{0, 1e7, -1e14}).Draw(t, "offset") // so that float32s tie, and then float64s
		for i := range values {
			values[i] += offset
		}
		values = append(values, 0, math.Copysign(0, -1), -1e-300, 1e-300, math.MaxFloat64, -1e300)
		values = append(values, rapid.SliceOf(rapid.Float64()).Draw(t, "odd")...)
		r := Rank(values)
		if !slices.Equal(r.Levels, slices.Compact(slices.Sorted(slices.Values(values)))) {
			t.Fatal("the levels are not the sorted distinct values")
		}
		for i, v := range values {
			if r.Levels[r.Ranks[i]] != v {
				t.Fatalf("%v has the rank of %v", v, r.Levels[r.Ranks[i]])
			}
		}
		values = append(values, math.Inf(1), math.Inf(-1))
		want := slices.Sorted(slices.Values(values))
		if Sort(values); !slices.Equal(values, want) {
			t.Fatal("Sort disagrees with slices.Sort")
		}
	})
}

func TestBetweenSeparatesNeighbours(t *testing.T) {
	for _, a := range []float64{-math.MaxFloat64, -5e-324, 0, 5e-324, 1, math.Nextafter(1, 2), 1e308} {
		b := math.Nextafter(a, math.Inf(1))
		mltest.Near(t, 0, []float64{Between(a, b)}, a)
	}
}

func BenchmarkRank(b *testing.B) {
	for _, rows := range []int{50_000, 500_000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			values := mltest.Blobs(rows, 1, 2, 1).X.Data
			for b.Loop() {
				Rank(values)
			}
		})
	}
}
