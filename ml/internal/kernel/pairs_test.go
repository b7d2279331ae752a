package kernel

import (
	"math"
	"slices"
	"testing"
)

func TestPairs(t *testing.T) {
	for _, n := range []int{Lanes, 3 * Lanes, 40 * Lanes} {
		for _, barred := range []float32{9, 0, -9} { // none, half, all
			start, first, second, bar := noise(n, 1), noise(n, 0.3), noise(n, 0.2), noise(n, 1.1)
			diagonal := slices.Repeat([]float32{1}, n)
			for i := range n {
				from := i % (n/2 - 1) // so that every score ties with one in another lane
				start[i], first[i], second[i] = start[from], first[from], second[from]
				if bar[i] > barred {
					bar[i] = float32(math.Inf(1))
				} else {
					bar[i] = 0
				}
			}
			moved := func(i int) float64 { return float64(start[i]) - 0.5*float64(first[i]-second[i]) }
			best := func(floor float64, score func(i int) float64) (at int) {
				at = -1
				for i := range n {
					if bar[i] == 0 && score(i) > floor {
						at, floor = i, score(i)
					}
				}
				return at
			}
			top := best(math.Inf(-1), moved)
			partner := best(0, func(i int) float64 { return math.Pow(max(0, 0.7-moved(i)), 2) / (3 - 2*float64(first[i])) })
			agree(t, 2e-7, 1, func() []float32 {
				gradient := slices.Clone(start)
				if i, j := Descend(gradient, bar, first, second, 0.5), Partner(gradient, bar, first, diagonal, 0.7, 2); i != top || j != partner {
					t.Errorf("of %d, got the pair %d, %d, want %d, %d", n, i, j, top, partner)
				}
				return gradient
			}, moved)
		}
	}
}
