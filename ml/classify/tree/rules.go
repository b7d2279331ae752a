package tree

import (
	"maps"
	"math"
	"slices"
)

// Rule is the box of feature values that leads to one leaf.
type Rule struct {
	Bounds []Bound // one for each feature that the path asks about, in feature order
	Class  int32
	Rows   int     // training rows in the leaf
	Share  float64 // of those rows that are in Class
}

// Bound is the condition Above < feature ≤ AtMost. An open end is infinite.
type Bound struct {
	Feature       int
	Above, AtMost float64
}

// Rules returns a rule for each leaf, from left to right.
func (t *Tree) Rules() []Rule {
	var rules []Rule
	var walk func(at int32, box map[int]Bound)
	walk = func(at int32, box map[int]Bound) {
		n := &t.Nodes[at]
		if n.IsLeaf() {
			class, share := n.Majority()
			bounds := slices.SortedFunc(maps.Values(box), func(a, b Bound) int { return a.Feature - b.Feature })
			rules = append(rules, Rule{Bounds: bounds, Class: class, Rows: int(n.Rows), Share: share})
			return
		}
		f := int(n.Feature)
		outer, ok := box[f]
		if !ok {
			outer = Bound{Feature: f, Above: math.Inf(-1), AtMost: math.Inf(1)}
		}
		box = maps.Clone(box)
		box[f] = Bound{Feature: f, Above: outer.Above, AtMost: n.Threshold}
		walk(n.Left, box)
		box[f] = Bound{Feature: f, Above: n.Threshold, AtMost: outer.AtMost}
		walk(n.Right, box)
	}
	walk(0, map[int]Bound{})
	return rules
}

// Outline returns the questions that a drawing with at most the given number
// of branch ends should show: those that put the most rows right, each with its parents.
func (t *Tree) Outline(ends int) map[int32]bool {
	open, closed := map[int32]bool{}, []int32{0}
	for len(closed) < ends {
		worst, mostWrong := -1, 0.0
		for i, at := range closed {
			n := &t.Nodes[at]
			if _, share := n.Majority(); !n.IsLeaf() && (1-share)*float64(n.Rows) > mostWrong {
				worst, mostWrong = i, (1-share)*float64(n.Rows)
			}
		}
		if worst < 0 {
			break
		}
		n := &t.Nodes[closed[worst]]
		open[closed[worst]], closed[worst] = true, n.Left
		closed = append(closed, n.Right)
	}
	return open
}
