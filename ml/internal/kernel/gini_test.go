package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPurestFindsTheLeastImpurity(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		classes, bins := 1+random.IntN(9), Lanes*(1+random.IntN(4))
		weights, totals := make([]int32, classes*bins), make([]int32, classes)
		for i := range weights {
			if weights[i] = int32(random.IntN(3) / 2 * random.IntN(9000)); i == 0 || i == bins-1 {
				weights[i]++
			}
			totals[i/bins] += weights[i]
		}
		first := random.IntN(bins - 1)
		last := first + random.IntN(bins-1-first)
		impurity := func(bin int) (sum float64) {
			for _, side := range [][2]int{{0, bin + 1}, {bin + 1, bins}} {
				var all, squares float64
				for row := range slices.Chunk(weights, bins) {
					n := 0.0
					for _, w := range row[side[0]:side[1]] {
						n += float64(w)
					}
					all, squares = all+n, squares+n*n
				}
				sum += all - squares/all
			}
			return sum
		}
		got := same(t, func() [2]float64 {
			used := slices.Clone(weights)
			bin, impurity := Purest(used, totals, first, last, slices.Repeat([][Lanes]int32{{7: 1, 15: 1}}, classes))
			if slices.Max(used) != 0 {
				t.Error("the histogram is not cleared")
			}
			return [2]float64{float64(bin), float64(impurity)}
		})
		if bin := int(got[0]); bin < first || bin > last || math.Abs(got[1]-impurity(bin)) > 1e-6*got[1]+1e-9 {
			t.Fatalf("got %v, for the bins %d to %d", got, first, last)
		}
		for bin := first; bin <= last; bin++ {
			if impurity(bin)+1e-9 < got[1]*(1-1e-6) {
				t.Fatalf("bin %d is purer than %v", bin, got)
			}
		}
	}
}

func TestWeighAddsEachWeightToItsClassAndBin(t *testing.T) {
	const classes, bins, lowest, span = 3, 8, 100, 32
	random := rand.New(rand.NewPCG(1, 2))
	for n := range 40 {
		samples, ranks, want := make([]uint64, n), make([]uint32, n), make([]int32, classes*bins)
		for i := range samples {
			class, weight, above := random.Uint64N(classes), random.Uint64N(1<<16), random.Uint64N(span)
			samples[i], ranks[i] = class<<48|weight<<32|uint64(random.Uint32()), uint32(lowest+above)
			want[class*bins+above*bins/span] += int32(weight)
		}
		got := same(t, func() []int32 {
			weights := make([]int32, len(want))
			Weigh(weights, []uint32{0, bins, 2 * bins}, samples, ranks, Binning{Lowest: lowest, Scale: bins << 32 / span})
			return weights
		})
		if !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
