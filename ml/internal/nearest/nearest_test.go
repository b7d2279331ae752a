package nearest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ecotone/ml"
	"ecotone/ml/mltest"
)

func bruteForce(x ml.Matrix, query []float64) []Neighbour {
	all := make([]Neighbour, x.Rows)
	for i := range all {
		all[i].Row = i
		for j, v := range x.Row(i) {
			all[i].Distance2 += float64((v - query[j]) * (v - query[j]))
		}
	}
	slices.SortStableFunc(all, func(a, b Neighbour) int { return cmp.Compare(a.Distance2, b.Distance2) })
	return all
}

// coordinates are ways to draw the value in column j that float32 finds hard.
var coordinates = map[string]func(r *rand.Rand, j int) float64{
	"normal":      func(r *rand.Rand, _ int) float64 { return r.NormFloat64() },
	"ties":        func(r *rand.Rand, _ int) float64 { return float64(r.IntN(5)) },
	"near ties":   func(r *rand.Rand, _ int) float64 { return float64(r.IntN(5))/10 + 1e-8*r.Float64() },
	"constant":    func(*rand.Rand, int) float64 { return 35.1 },
	"mixed units": func(r *rand.Rand, j int) float64 { return r.Float64() * []float64{1e-4, 1e5, 1}[j%3] },
	"far clumps":  func(r *rand.Rand, _ int) float64 { return 1e7*float64(r.IntN(3)) + r.NormFloat64() },
	"tight core":  func(r *rand.Rand, _ int) float64 { return r.NormFloat64() * []float64{1, 1e-22, 1e-22, 1}[r.IntN(4)] },
	"outliers": func(r *rand.Rand, _ int) float64 {
		return r.NormFloat64() * []float64{1e15, 1e37, 1e300, 1}[min(3, r.IntN(30))]
	},
}

func TestEqualsBruteForce(t *testing.T) {
	for name, coordinate := range coordinates {
		t.Run(name, func(t *testing.T) {
			mltest.Property(t, func(t *rapid.T) {
				random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
				rows, dims := 1+random.IntN(rapid.SampledFrom([]int{3, 200, 1500}).Draw(t, "rows")), rapid.IntRange(1, 25).Draw(t, "dims")
				unit := rapid.SampledFrom([]float64{1, 1, 1e-30, 1e-161, 1e-300, 1e40, 1e154, 1e307}).Draw(t, "unit")
				offset, k := rapid.SampledFrom([]float64{0, 0, 1e9}).Draw(t, "offset"), rapid.IntRange(1, 80).Draw(t, "k")
				all := ml.NewMatrix(rows+4, dims)
				for i := range all.Data {
					all.Data[i] = max(-1e308, min(1e308, offset+unit*coordinate(random, i%dims)))
				}
				x := all.Slice(0, rows)
				index := mltest.Must(New(t.Context(), x))
				searcher, queries := index.Searcher(k), all.Slice(rows-1, all.Rows)
				index.sweep(queries, k, func(i int, got []Neighbour) {
					if want := bruteForce(x, queries.Row(i))[:min(k, rows)]; !slices.Equal(got, want) {
						t.Fatalf("a sweep finds %v, want %v", got, want)
					}
				})
				skip := func(row int) bool { return row%3 == 1 }
				for i := rows - 1; i < all.Rows; i++ {
					query := all.Row(i)
					want := bruteForce(x, query)
					if i == all.Rows-1 {
						searcher.Skip, want = skip, slices.DeleteFunc(want, func(n Neighbour) bool { return skip(n.Row) })
					}
					if got, want := searcher.Nearest(query), want[:min(k, len(want))]; !slices.Equal(got, want) {
						t.Fatalf("got %v, want %v", got, want)
					}
					if near := want[:min(k, len(want))]; !slices.Equal(searcher.NearestWithin(query, near[len(near)-1].Distance2), near) {
						t.Fatal("a bound changes the neighbours")
					}
					if least := want[0].Distance2; !searcher.Within(query, least) || searcher.Within(query, math.Nextafter(least, -1)) {
						t.Fatalf("Within does not turn at %v", least)
					}
				}
			})
		})
	}
}

func TestEqualsBruteForceInADeepTree(t *testing.T) {
	x, queries := mltest.Blobs(30_000, 3, 5, 1).X, mltest.Blobs(10, 3, 5, 2).X
	searcher := mltest.Must(New(t.Context(), x)).Searcher(40)
	for query := range slices.Chunk(queries.Data, 3) {
		if got, want := searcher.Nearest(query), bruteForce(x, query)[:40]; !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestEachEqualsNearestAmongUnrelatedFeatures(t *testing.T) {
	x, random := ml.NewMatrix(3000, 30), rand.New(rand.NewPCG(1, 2))
	for i := range x.Data {
		x.Data[i] = random.NormFloat64()
	}
	index, queries, next := mltest.Must(New(t.Context(), x.Slice(250, x.Rows))), x.Slice(0, 250), 0
	searcher := index.Searcher(5)
	index.Each(queries, 5, func(i int, got []Neighbour) {
		if want := searcher.Nearest(queries.Row(next)); i != next || !slices.Equal(got, want) {
			t.Fatalf("query %d, in place %d, has %v, want %v", i, next, got, want)
		}
		next++
	})
	if next != queries.Rows {
		t.Errorf("%d queries are answered", next)
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := New(ctx, mltest.Blobs(9, 2, 2, 1).X); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
}

func Benchmark(b *testing.B) {
	for _, size := range [][2]int{{10_000, 2}, {50_000, 8}, {50_000, 24}} {
		x, queries := mltest.Blobs(size[0], size[1], 30, 1).X, mltest.Blobs(1000, size[1], 30, 2).X
		b.Run(fmt.Sprint("index/", size), func(b *testing.B) {
			for b.Loop() {
				mltest.Must(New(b.Context(), x))
			}
		})
		b.Run(fmt.Sprint("query/", size), func(b *testing.B) {
			searcher := mltest.Must(New(b.Context(), x)).Searcher(5)
			for i := 0; b.Loop(); i++ {
				searcher.Nearest(queries.Row(i % queries.Rows))
			}
		})
	}
}
