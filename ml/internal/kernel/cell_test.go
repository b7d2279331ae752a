package kernel

import (
	"math"
	"slices"
	"testing"
)

// The answers come from the cell's equations in float64, and from central differences of them.
func TestCells(t *testing.T) {
	const n = 37
	var given [7][]float32 // the four sums, Before, and the gradients at hidden and State
	for j := range given {
		given[j] = noise(n, 1+float64(j)/16)
	}
	step := func(k, moved int, by float64) (hidden, loss float64) {
		var v [7]float64
		for j := range v {
			v[j] = float64(given[j][k])
		}
		v[moved] += by
		state := v[4]/(1+math.Exp(-v[1])) + math.Tanh(v[2])/(1+math.Exp(-v[0]))
		hidden = math.Tanh(state) / (1 + math.Exp(-v[3]))
		return hidden, v[5]*hidden + v[6]*state
	}
	agree(t, 1e-6, 1, func() []float32 {
		own := func(j int) []float32 { return slices.Clone(given[j]) }
		c := Cells{Input: own(0), Forget: own(1), Candidate: own(2), Output: own(3), Before: given[4], State: own(0), Squashed: own(0)}
		hidden, atState := own(0), own(6)
		c.Forward(hidden)
		c.Backward(given[5], atState)
		return slices.Concat(c.Input, c.Forget, c.Candidate, c.Output, atState, hidden)
	}, func(i int) float64 {
		if i/n == 5 {
			hidden, _ := step(i%n, 0, 0)
			return hidden
		}
		_, above := step(i%n, i/n, 1e-6)
		_, below := step(i%n, i/n, -1e-6)
		return (above - below) / 2e-6
	})
}

func TestDropIsEvenAndIndependent(t *testing.T) {
	const n, share = 200_003, 0.25
	x := slices.Repeat([]float32{3}, n)
	for _, key := range []uint32{0, 12345, math.MaxUint32 - 99} {
		kept := same(t, func() []float32 { dst := slices.Clone(x); Drop(dst, dst, key, share); return dst })
		if slices.ContainsFunc(kept, func(v float32) bool { return v != 0 && v != 4 }) {
			t.Fatal("a kept value is not raised by 1/(1 − share)")
		}
		for _, lag := range []int{0, 1, 2, 16, 64, 128, 8192} {
			both, want := 0.0, share*share
			for i, v := range kept[lag:] {
				if v == 0 && kept[i] == 0 {
					both++
				}
			}
			if lag == 0 {
				want = share
			}
			if got := both / float64(n-lag); math.Abs(got-want) > 0.004 {
				t.Errorf("with key %d, %.4f of the pairs %d apart are both dropped, want %.4f", key, got, lag, want)
			}
		}
	}
}
