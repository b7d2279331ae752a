package kernel

import (
	"math/rand/v2"
	"testing"
)

func TestSiftEndsWhereAWalkDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for size := 1; size < 70; size++ {
		tree, columns := make([]Fork, size), make([][SiftRows]float64, 5)
		for i := range tree {
			tree[i] = Fork{Threshold: float64(random.IntN(4)), Feature: random.Int32N(5)}
			for side := range 2 {
				tree[i].Next[side] = int32(i + 1 + random.IntN(4))
				if int(tree[i].Next[side]) >= size || random.IntN(8) == 0 {
					tree[i].Next[side] = ^random.Int32N(100)
				}
			}
		}
		var want [SiftRows]int64
		for row := range want {
			for j := range columns {
				columns[j][row] = float64(random.IntN(5))
			}
			for want[row] >= 0 {
				f, side := tree[want[row]], 0
				if columns[f.Feature][row] > f.Threshold {
					side = 1
				}
				want[row] = int64(f.Next[side])
			}
		}
		levels(func(name string) {
			if !CanSift() {
				return
			}
			var got [SiftRows]int64
			Sift(&got, columns, tree)
			if got != want {
				t.Errorf("%s ends at %v, want %v", name, got, want)
			}
		})
	}
}
