package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPurestFindsTheLeastImimpurity(t *testing.T) {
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
