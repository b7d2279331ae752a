// Package tree grows classification trees by CART (Breiman, Friedman, Olshen
// and Stone, 1984), alone or as a forest.
package tree

import (
	"context"
	"errors"
	"math"
	"time"

	"ecotone/ml"
	"ecotone/ml/internal/forks"
)

var (
	depthParam = ml.Param{Name: "depth", Title: "Depth", Type: ml.Int, Unset: "unlimited", Min: 1, Max: 1000,
		Help: "The most questions on the way to an answer."}
	minLeafParam = ml.Param{Name: "min_leaf", Title: "Smallest leaf", Type: ml.Int, Default: 1, Min: 1, Max: 1_000_000,
		Help: "The fewest training rows in a leaf."}
)

// Kind declares the single tree.
var Kind = &ml.ModelKind{
	Declaration: ml.Declaration{
		Name:  "tree",
		Title: "Decision tree",
		Help:  "Splits the rows by one threshold after another. Its regions are boxes, and it can be read as rules.",
		Params: []ml.Param{
			depthParam,
			minLeafParam,
			{Name: "criterion", Title: "Purity", Type: ml.Choice, Default: "gini", Words: []string{"gini", "entropy"},
				WordTitles: []string{"Gini", "entropy"},
				Help:       "The impurity that each split reduces."},
		},
	},
	Effort: func(s ml.Shape, v ml.Values) time.Duration {
		return time.Duration(float64(s.Rows) * float64(s.Features) * (rankCost + sweepCost*limitsOf(v).levels(s.Rows)))
	},
	Fit: func(ctx context.Context, d ml.Dataset, v ml.Values, _ uint64) (ml.Classifier, error) {
		return grow(ctx, d, limitsOf(v))
	},
	Swept: []string{"depth"},
	Sweep: sweepDepths,
	Blank: func() ml.Classifier { return new(Tree) },
}

// Nanoseconds for each row and feature: to rank it, and to try it at one level of a tree.
const rankCost, sweepCost, binCost, drawCost = 20, 5, 3, 2

// levels estimates the mean depth of a leaf.
func (l limits) levels(rows int) float64 {
	return min(float64(l.depth), math.Log2(2+float64(rows/l.minLeaf)))
}

func limitsOf(v ml.Values) limits {
	l := limits{depth: math.MaxInt, minLeaf: v.Int("min_leaf"), entropy: v.Word("criterion") == "entropy"}
	if v.Has("depth") {
		l.depth = v.Int("depth")
	}
	return l
}

// sweepDepths grows the deepest tree once: each shallower one is its top.
func sweepDepths(ctx context.Context, d ml.Dataset, variants []ml.Values, _ uint64) (ml.Ensemble, error) {
	deepest := limitsOf(variants[0])
	depths := make([]int, len(variants))
	for i, v := range variants {
		depths[i] = limitsOf(v).depth
		deepest.depth = max(deepest.depth, depths[i])
	}
	t, err := grow(ctx, d, deepest)
	return func(dst []ml.Matrix, x ml.Matrix) {
		for i, depth := range depths {
			t.answer(dst[i], x, depth)
		}
	}, err
}

// Tree is a fitted tree. Treat it as read-only.
type Tree struct {
	Nodes   []Node `cbor:"Nodes"`   // the root first, and every child after its parent
	Entropy bool   `cbor:"Entropy"` // whether the splits reduce entropy, and not Gini impurity
}

// Node is a question, or a leaf.
type Node struct {
	Feature   int32   `cbor:"Feature"`
	Threshold float64 `cbor:"Threshold"` // rows at or below it go left
	Left      int32   `cbor:"Left"`      // 0 in a leaf
	Right     int32   `cbor:"Right"`
	Rows      int32   `cbor:"Rows"`   // the training rows that reach the node
	Counts    []Count `cbor:"Counts"` // those rows by class, without the absent classes
}

// Count is the number of a node's training rows in one class.
type Count struct {
	Class int32 `cbor:"Class"`
	Rows  int32 `cbor:"Rows"`
}

// IsLeaf reports whether the node asks no question.
func (n *Node) IsLeaf() bool { return n.Left == 0 }

// Majority returns the node's most common class, and its share of the rows.
func (n *Node) Majority() (class int32, share float64) {
	best := n.Counts[0]
	for _, c := range n.Counts {
		if c.Rows > best.Rows {
			best = c
		}
	}
	return best.Class, float64(best.Rows) / float64(n.Rows)
}

// next returns the child that a row goes to.
func (n *Node) next(row []float64) int32 {
	if row[n.Feature] <= n.Threshold {
		return n.Left
	}
	return n.Right
}

// Path returns the indices in Nodes that a row of features passes, from the root to its leaf.
func (t *Tree) Path(row []float64) []int32 {
	path := []int32{0}
	for n := &t.Nodes[0]; !n.IsLeaf(); n = &t.Nodes[path[len(path)-1]] {
		path = append(path, n.next(row))
	}
	return path
}

// Importance returns each feature's share of the impurity that the splits
// remove, or zeros if they remove none.
func (t *Tree) Importance(features int) []float64 {
	removed := make([]float64, features)
	for i := range t.Nodes {
		if n := &t.Nodes[i]; !n.IsLeaf() {
			removed[n.Feature] += max(0, t.impurity(n)-t.impurity(&t.Nodes[n.Left])-t.impurity(&t.Nodes[n.Right]))
		}
	}
	return forks.Shares(removed)
}

// impurity returns a node's impurity times its rows.
func (t *Tree) impurity(n *Node) float64 {
	sum := 0.0
	for _, c := range n.Counts {
		if p := float64(c.Rows) / float64(n.Rows); t.Entropy {
			sum -= float64(c.Rows) * math.Log2(p)
		} else {
			sum += float64(c.Rows) * (1 - p)
		}
	}
	return sum
}

// Probabilities gives each row the class shares of its leaf.
func (t *Tree) Probabilities(dst, x ml.Matrix) { t.answer(dst, x, math.MaxInt) }

func (t *Tree) answer(dst, x ml.Matrix, depth int) {
	for i := range x.Rows {
		row, n := x.Row(i), &t.Nodes[0]
		for d := 0; d < depth && !n.IsLeaf(); d++ {
			n = &t.Nodes[n.next(row)]
		}
		shares := dst.Row(i)
		for _, c := range n.Counts {
			shares[c.Class] = float64(c.Rows) / float64(n.Rows)
		}
	}
}

// Restore checks a decoded tree.
func (t *Tree) Restore(features, classes int) error {
	within := func(v int32, lo, hi int) bool { return int(v) >= lo && int(v) < hi }
	ok := len(t.Nodes) > 0
	for i, n := range t.Nodes {
		if !n.IsLeaf() {
			ok = ok && within(n.Feature, 0, features) && within(n.Left, i+1, len(t.Nodes)) && within(n.Right, i+1, len(t.Nodes)) &&
				!math.IsNaN(n.Threshold) && t.Nodes[n.Left].Rows+t.Nodes[n.Right].Rows == n.Rows
		}
		ok = ok && validCounts(n.Counts, classes) && rowsIn(n.Counts) == int(n.Rows)
	}
	if !ok {
		return errors.New("a tree's nodes do not fit together")
	}
	return nil
}

// validCounts reports whether there are counts, all positive and of ascending classes.
func validCounts(counts []Count, classes int) bool {
	last := int32(-1)
	for _, c := range counts {
		if c.Class <= last || int(c.Class) >= classes || c.Rows <= 0 {
			return false
		}
		last = c.Class
	}
	return last >= 0
}

func rowsIn(counts []Count) (rows int) {
	for _, c := range counts {
		rows += int(c.Rows)
	}
	return rows
}
