package svm

import (
	"context"
	"errors"
	"iter"
	"slices"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
)

// machine is the decision function Bias + Σ Weights[i]·K(support vector Vectors[i], x).
type machine struct {
	Vectors []int32   `cbor:"Vectors"`
	Weights []float64 `cbor:"Weights"`
	Bias    float64   `cbor:"Bias"`
}

func (m machine) finite() bool { return ml.Finite(m.Weights) && ml.Finite([]float64{m.Bias}) }

type model struct {
	Kernel    similarity `cbor:"Kernel"`
	OneVsRest bool       `cbor:"OneVsRest"`
	Classes   []int32    `cbor:"Classes"`  // those that had training rows, in order
	Support   ml.Matrix  `cbor:"Support"`  // the support vectors, class after class
	Counts    []int      `cbor:"Counts"`   // how many of them each of Classes has
	Machines  []machine  `cbor:"Machines"` // in the order of contests

	support *placed
	groups  []group
}

// group is support vectors that serve the same machines, so that one matrix
// product gives their part of all those decisions. With a machine for each pair
// there is a group for each class, and otherwise there is only one.
type group struct {
	vectors []int32
	weights kernel.Matrix // a row for each machine, a column for each vector
}

// rest is the opponent of a class that stands against all the others.
const rest = -1

// contests yields each machine's positive and negative side, as places in Classes.
func (m *model) contests() iter.Seq2[int, int] {
	return func(yield func(a, b int) bool) {
		n := len(m.Classes)
		for a := range n {
			if m.OneVsRest && n > 1 && !yield(a, rest) {
				return
			}
			for b := a + 1; b < n && !m.OneVsRest; b++ {
				if !yield(a, b) {
					return
				}
			}
		}
	}
}

// seat returns the group, and the row of its weights, that hold the part of class a in its contest with b.
func seat(a, b int) (group, row int) {
	switch {
	case b == rest:
		return 0, a
	case b > a:
		return a, b - 1
	}
	return a, b
}

var errDamaged = errors.New("the support vectors do not match their machines")

func (m *model) Restore(features, classes int) (err error) {
	if err := m.Support.Validate(m.Support.Rows, features); err != nil {
		return err
	}
	if !m.Kernel.valid(features) || !m.consistent(classes) {
		return errDamaged
	}
	if m.support, err = m.Kernel.placeAll(context.Background(), m.Support); err != nil {
		return err
	}
	sizes, served := m.Counts, len(m.Classes)-1
	if m.OneVsRest {
		sizes, served = []int{m.Support.Rows}, len(m.Classes)
	}
	m.groups = make([]group, len(sizes))
	var groupOf, column []int // of each support vector
	for g, size := range sizes {
		m.groups[g].weights = kernel.NewMatrix(served, size)
		for i := range size {
			m.groups[g].vectors = append(m.groups[g].vectors, int32(len(groupOf)))
			groupOf, column = append(groupOf, g), append(column, i)
		}
	}
	machines := m.Machines
	for a, b := range m.contests() {
		for i, vector := range machines[0].Vectors {
			g, row := seat(a, b)
			if groupOf[vector] == b {
				g, row = seat(b, a)
			}
			if groupOf[vector] != g {
				return errDamaged
			}
			m.groups[g].weights.Row(row)[column[vector]] = float32(machines[0].Weights[i])
		}
		machines = machines[1:]
	}
	return nil
}

// consistent reports whether the counts agree, and every index is in range.
func (m *model) consistent(classes int) bool {
	n := len(m.Classes)
	machines := n * (n - 1) / 2
	if m.OneVsRest && n > 1 {
		machines = n
	}
	if n == 0 || len(m.Counts) != n || len(m.Machines) != machines {
		return false
	}
	left, before := m.Support.Rows, int32(-1)
	for c, class := range m.Classes {
		if class <= before || int(class) >= classes || m.Counts[c] < 0 || m.Counts[c] > left {
			return false
		}
		left, before = left-m.Counts[c], class
	}
	outside := func(vector int32) bool { return vector < 0 || int(vector) >= m.Support.Rows }
	return left == 0 && m.Support.Rows <= len(m.Support.Data) && !slices.ContainsFunc(m.Machines, func(machine machine) bool {
		return len(machine.Vectors) != len(machine.Weights) || !machine.finite() || slices.ContainsFunc(machine.Vectors, outside)
	})
}
