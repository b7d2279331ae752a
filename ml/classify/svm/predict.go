package svm

import (
	"iter"
	"math"
	"sync"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
)

const (
	// sharpness turns a lead in margin into a log ratio of probabilities. Of
	// two classes, a row on the edge of the margin gets 95%.
	sharpness = 1.5
	// leastLead is how far the chosen class is put ahead of any that has as good a margin.
	leastLead = 1e-5
)

// tally is the working memory for one block of rows.
type tally struct {
	expansion
	point, sums, shares []float32
	margins, votes      []int32 // for each class, a value for each row; margins as kernel.Rank gives them
}

var tallies = sync.Pool{New: func() any { return new(tally) }}

// decisions yields each machine's two sides, and its decision values for the rows of x.
// The kernel from a support vector to a row is computed once, for all the machines.
func (m *model) decisions(t *tally, x ml.Matrix) iter.Seq2[[2]int, []float32] {
	t.reset(&m.Kernel, x.Rows)
	t.point = kernel.Zeroed(t.point, x.Cols)
	for i := range x.Rows {
		m.Kernel.place(t.point, x.Row(i))
		t.set(i, t.point)
	}
	served := m.groups[0].weights.Rows
	t.sums = kernel.Zeroed(t.sums, len(m.groups)*served*t.width)
	sums := dense(len(m.groups)*served, t.width, t.sums)
	part := func(a, b int) []float32 {
		g, row := seat(a, b)
		return sums.Row(g*served + row)[:x.Rows]
	}
	for g, group := range m.groups {
		t.add(sums.Slice(g*served, (g+1)*served), group.weights, m.support, group.vectors)
	}
	return func(yield func([2]int, []float32) bool) {
		machines, none := m.Machines, [ml.BlockRows]float32{}
		for a, b := range m.contests() {
			values, others, bias := part(a, b), none[:], float32(machines[0].Bias)
			if b != rest {
				others = part(b, a)
			}
			for i, other := range others[:len(values)] {
				values[i] += other + bias
			}
			if machines = machines[1:]; !yield([2]int{a, b}, values) {
				return
			}
		}
	}
}

// count finds the votes of each class for each row, and its margin: its worst decision value.
func (m *model) count(t *tally, x ml.Matrix) {
	n := x.Rows
	t.votes, t.margins = kernel.Zeroed(t.votes, len(m.Classes)*n), kernel.Zeroed(t.margins, len(m.Classes)*n)
	far := kernel.Rank(math.MaxFloat32 / 4) // an overflow counts as this
	for i := range t.margins {
		t.margins[i] = far
	}
	for sides, values := range m.decisions(t, x) {
		for side, class := range sides {
			if class == rest {
				continue
			}
			// Flipping a rank's bits negates its value. As in libsvm, a decision of 0 goes to the second side.
			flip, votes, margins := int32(-side), t.votes[class*n:][:len(values)], t.margins[class*n:][:len(values)]
			for i, value := range values {
				rank := max(min(kernel.Rank(value), far), ^far)
				votes[i] += (-rank>>31 ^ flip) & 1
				margins[i] = min(margins[i], rank^flip)
			}
		}
	}
}

// Probabilities is a softmax of the margins. A class that wins all its pairs
// has the only positive margin. Where none does, the voted class is raised to the top.
func (m *model) Probabilities(dst, x ml.Matrix) {
	t, _ := tallies.Get().(*tally)
	defer tallies.Put(t)
	m.count(t, x)
	n, standing := x.Rows, t.votes
	if m.OneVsRest {
		standing = t.margins
	}
	t.shares = kernel.Zeroed(t.shares, kernel.Padded(len(t.margins)))
	for i := range n {
		chosen, top := i, t.margins[i]
		for at := i + n; at < len(standing); at += n {
			if top = max(top, t.margins[at]); standing[at] > standing[chosen] {
				chosen = at
			}
		}
		for at := i; at < len(standing); at += n {
			t.shares[at] = kernel.Unrank(t.margins[at]) - kernel.Unrank(top) - leastLead
		}
		t.shares[chosen] = 0
	}
	kernel.Exp(t.shares, t.shares, sharpness)
	for i := range n {
		total, row := 0.0, dst.Row(i)
		for c := range m.Classes {
			total += float64(t.shares[c*n+i])
		}
		scale := 1 / total
		for c, class := range m.Classes {
			row[class] = float64(t.shares[c*n+i]) * scale
		}
	}
}

// Claims counts the classes whose machine puts a row on their side. A vote among pairs always gives one.
func (m *model) Claims(dst []int32, x ml.Matrix) {
	if !m.OneVsRest || len(m.Machines) == 0 {
		for i := range x.Rows {
			dst[i] = 1
		}
		return
	}
	t, _ := tallies.Get().(*tally)
	defer tallies.Put(t)
	m.count(t, x)
	clear(dst[:x.Rows])
	for at, vote := range t.votes {
		dst[at%x.Rows] += vote
	}
}
