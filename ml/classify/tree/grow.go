package tree

import (
	"context"
	"math"
	"math/bits"

	"ecotone/ml"
	"ecotone/ml/internal/order"
	"ecotone/ml/parallel"
)

type limits struct {
	depth, minLeaf int
	entropy        bool
}

// grower holds the working state of one tree.
type grower struct {
	limits
	columns     []order.Ranked
	y           []int32
	keys, spare []uint64
	total       []int32 // the current node's rows by class
	sides       *sides
	tree        *Tree
}

func grow(ctx context.Context, d ml.Dataset, l limits) (*Tree, error) {
	n := d.X.Rows
	g := &grower{
		limits: l, columns: make([]order.Ranked, d.X.Cols), y: d.Y, keys: make([]uint64, n), spare: make([]uint64, n),
		total: make([]int32, d.Classes), sides: newSides(d.Classes, n, l.entropy), tree: new(Tree),
	}
	err := parallel.For(ctx, d.X.Cols, func(j int) error {
		g.columns[j] = order.Rank(d.X.Column(j))
		return nil
	})
	if err != nil {
		return nil, err
	}
	rows := make([]int32, n)
	for i := range rows {
		rows[i] = int32(i)
	}
	g.add(ctx, rows, 0)
	return g.tree, ctx.Err()
}

// add appends the subtree of the given rows, and returns its root.
func (g *grower) add(ctx context.Context, rows []int32, depth int) int32 {
	clear(g.total)
	for _, r := range rows {
		g.total[g.y[r]]++
	}
	node := Node{Rows: int32(len(rows))}
	for class, n := range g.total {
		if n > 0 {
			node.Counts = append(node.Counts, Count{Class: int32(class), Rows: n})
		}
	}
	at := int32(len(g.tree.Nodes))
	g.tree.Nodes = append(g.tree.Nodes, node)
	if len(node.Counts) == 1 || depth >= g.depth || len(rows) < 2*g.minLeaf {
		return at
	}
	best := cut{purity: math.Inf(-1)}
	for j := 0; j < len(g.columns) && ctx.Err() == nil; j++ {
		g.improve(&best, j, rows)
	}
	if math.IsInf(best.purity, -1) {
		return at
	}
	column, left := g.columns[best.feature], 0
	for i, r := range rows {
		if column.Ranks[r] <= best.below {
			rows[i], rows[left] = rows[left], r
			left++
		}
	}
	node.Feature, node.Threshold = int32(best.feature), between(column.Levels[best.below], column.Levels[best.above])
	node.Left = g.add(ctx, rows[:left], depth+1)
	node.Right = g.add(ctx, rows[left:], depth+1)
	g.tree.Nodes[at] = node
	return at
}

// cut is a split between two ranks of a feature.
type cut struct {
	feature      int
	below, above uint32
	purity       float64
}

// improve replaces best with the feature's best cut, if that is purer.
func (g *grower) improve(best *cut, feature int, rows []int32) {
	column, keys := g.columns[feature], g.keys[:len(rows)]
	for i, r := range rows {
		keys[i] = uint64(column.Ranks[r])<<32 | uint64(g.y[r])
	}
	keys = order.SortKeys(keys, g.spare, bits.Len(uint(len(column.Levels)-1)))
	g.sides.reset(g.total)
	for i, key := range keys[:len(keys)-g.minLeaf] {
		g.sides.moveLeft(int32(uint32(key)))
		below, above := uint32(key>>32), uint32(keys[i+1]>>32)
		if below == above || i+1 < g.minLeaf {
			continue
		}
		if purity := g.sides.purity(); purity > best.purity {
			*best = cut{feature: feature, below: below, above: above, purity: purity}
		}
	}
}

// between returns the midpoint of a < b, or a where rounding would reach b.
func between(a, b float64) float64 {
	if mid := a/2 + b/2; mid < b {
		return mid
	}
	return a
}
