package boosting

import (
	"context"
	"math"

	"ecotone/ml/internal/forks"
	"ecotone/ml/internal/kernel"
)

// grower grows one tree after another, in the same memory.
type grower struct {
	*training
	slopes      []kernel.Slope // by row
	rows, spare []int32        // each leaf's rows lie together, ascending
	histograms  []*histogram
}

// leaf is an end of the tree so far.
type leaf struct {
	rows      []int32
	total     kernel.Slope
	histogram *histogram
	best      split
	link      *int32 // the place in its parent that names it
}

func newGrower(t *training) *grower {
	n := len(t.y)
	return &grower{training: t, slopes: make([]kernel.Slope, n), rows: make([]int32, n), spare: make([]int32, n)}
}

// grow fits a tree to a class's errors, using up its root, applies it to the class's odds, and adds to each feature's gain.
func (g *grower) grow(ctx context.Context, class int, gains []float64) Tree {
	g.differentiate(g.slopes, class, 0)
	copy(g.rows, g.all)
	unit := g.units[class]
	j := judge{l2: g.l2 / unit, least: minCurvature / unit, leaf: new(kernel.Leaf)}
	root := leaf{rows: g.rows, histogram: &g.roots[class].histogram, link: new(int32)}
	if g.rootsApart() {
		root.histogram.fill(g.binned, root.rows, g.slopes)
	}
	root.total = root.histogram.bands[0].Sum(0, 0)
	root.best = j.best(root.histogram, g.edges, root.total, len(root.rows))
	leaves := append(make([]leaf, 0, g.leaves), root)
	tree := Tree{Forks: make(forks.Tree, 0, g.leaves-1)} // never moves, so links stay good
	for len(leaves) < g.leaves && ctx.Err() == nil {
		at := 0
		for i := range leaves {
			if leaves[i].best.gain > leaves[at].best.gain {
				at = i
			}
		}
		parent := leaves[at]
		s := parent.best
		if s.gain <= 0 {
			break
		}
		gains[s.feature] += s.gain * unit
		*parent.link = int32(len(tree.Forks))
		tree.Forks = append(tree.Forks, forks.Fork{Feature: int32(s.feature), Threshold: g.edges[s.feature][s.bin]})
		next := &tree.Forks[len(tree.Forks)-1].Next
		n := kernel.Partition(parent.rows, g.spare, g.columns[s.feature], uint8(s.bin))
		leaves[at] = leaf{rows: parent.rows[:n], total: parent.total - s.above, link: &next[0]}
		leaves = append(leaves, leaf{rows: parent.rows[n:], total: s.above, link: &next[1]})
		if len(leaves) < g.leaves {
			g.survey(j, &leaves[at], &leaves[len(leaves)-1], parent.histogram, g.histogram(len(leaves)-2))
		}
	}
	tree.Values = make([]float64, len(leaves))
	if len(leaves) > 1 {
		g.settle(j, leaves, tree.Values, g.odds[class])
	}
	return tree
}

// survey finds the best splits of two new leaves. Only the smaller one's rows are read.
func (g *grower) survey(j judge, small, large *leaf, parent, fresh *histogram) {
	if len(small.rows) > len(large.rows) {
		small, large = large, small
	}
	small.histogram, large.histogram = fresh, parent
	fresh.open = append(fresh.open[:0], parent.open...)
	fresh.fill(g.binned, small.rows, g.slopes)
	parent.subtract(fresh)
	small.best = j.best(fresh, g.edges, small.total, len(small.rows))
	large.best = j.best(parent, g.edges, large.total, len(large.rows))
}

// settle gives each leaf its Newton step, −rate·G / (H + λ).
func (g *grower) settle(j judge, leaves []leaf, values []float64, odds []float32) {
	for i, l := range leaves {
		*l.link = ^int32(i)
		values[i] = max(-maxStep, min(maxStep, -g.rate*l.total.First()/(l.total.Second()+j.l2)))
		factor := float32(math.Exp(values[i]))
		for _, r := range l.rows {
			odds[r] *= factor
		}
	}
}

// histogram returns the grower's histogram i, which is at most one past those it has.
func (g *grower) histogram(i int) *histogram {
	if i == len(g.histograms) {
		g.histograms = append(g.histograms, new(newHistogram(g.binned)))
	}
	return g.histograms[i]
}
