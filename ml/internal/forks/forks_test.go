package forks

import (
	"math/rand/v2"
	"testing"

	"ecotone/ml"
)

// The trees are both small enough to be sifted and too large, and the rows do not fill the last run.
func TestWalkGivesEachRowItsOwnAnswer(t *testing.T) {
	random, x := rand.New(rand.NewPCG(1, 2)), ml.NewMatrix(77, 3)
	for i := range x.Data {
		x.Data[i] = float64(random.IntN(9))
	}
	walker := NewWalker(x)
	for _, size := range []int{0, 1, 30, mostSifted, mostSifted + 1, 200} {
		tree := make(Tree, size)
		for i := range tree {
			tree[i] = Fork{Threshold: float64(random.IntN(8)), Feature: random.Int32N(3)}
			for side := range 2 {
				next := int32(2*i + 1 + side)
				if int(next) >= size {
					next = ^next
				}
				tree[i].Next[side] = next
			}
		}
		for row, got := range walker.Walk(tree) {
			if want := tree.Answer(x.Row(row)); got != want {
				t.Fatalf("of %d forks, row %d gets answer %d, not %d", size, row, got, want)
			}
		}
	}
}
