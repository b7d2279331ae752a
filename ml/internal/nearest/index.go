// Package nearest finds the rows of a matrix that are nearest to a point.
//
// Answers are exactly those of comparing Euclidean distances to every row in
// float64, with ties going to the earlier row. The index holds a float32 sketch
// of the rows, which serves only to rule out those that are surely too far.
package nearest

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"ecotone/ml"
	"ecotone/ml/internal/forks"
	"ecotone/ml/internal/kernel"
)

const (
	fanOut     = kernel.Lanes // the most children of a node
	leafRows   = 64           // the most rows in a leaf
	sampleRows = 31           // the most rows that a split is chosen from
)

// Index is a k-d tree with its levels merged into wide nodes, so that one
// vector operation measures the distance to every child. Each child has the
// tight box of its rows, which prunes well even for a query far from all the
// data, as most of a map is. It is safe for concurrent use.
type Index struct {
	x      ml.Matrix
	frame  frame
	nodes  []node    // the root is the first
	boxes  []float32 // for each node, a block of its children's boxes
	points []float32 // the sketches, leaf after leaf, each padded to whole blocks
	rows   []int32   // each point's row in x

	splits forks.Tree // the halvings, one by one
	leaves []child    // that its answers stand for

	laidOut func() []panel // made for the first sweep
	debt    atomic.Int64   // how many more points the tree has lately measured than sweeps would have cost
}

type node struct {
	children [fanOut]child
	count    int
}

// child is the leaf of size points from at onward, or node number at if size is 0.
type child struct{ at, size int32 }

// New indexes the rows of x, which must be finite, have a column and a row at
// least, and not change afterwards.
func New(ctx context.Context, x ml.Matrix) (*Index, error) {
	room := x.Rows + x.Rows/4 + leafRows
	t := &Index{x: x, frame: newFrame(x), points: make([]float32, 0, room*x.Cols), rows: make([]int32, 0, room)}
	t.laidOut = sync.OnceValue(t.panels)
	b := builder{Index: t, dims: x.Cols, sketches: make([]float32, len(x.Data)), moments: make([]float32, 2*x.Cols)}
	all := make([]int32, x.Rows)
	for i := range all {
		if i%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		all[i] = int32(i)
		t.frame.sketch(b.sketch(int32(i)), x.Row(i))
	}
	b.branch(ctx, part{rows: all, fork: -1}, make([]float32, 2*x.Cols))
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return t, nil
}

// nowhere is the place of a child that a node lacks, which is farther than any other.
const nowhere = math.MaxFloat32

type builder struct {
	*Index
	dims     int
	sketches []float32 // in the order of x
	moments  []float32 // room for widest
}

func (b *builder) sketch(row int32) []float32 { return b.sketches[int(row)*b.dims:][:b.dims] }

// branch adds a node for the rows, and sets box to their least and greatest value in each dimension.
func (b *builder) branch(ctx context.Context, whole part, box []float32) child {
	at := len(b.nodes)
	b.nodes = append(b.nodes, node{})
	b.boxes = append(b.boxes, slices.Repeat([]float32{nowhere}, fanOut*len(box))...)
	inner := make([]float32, len(box))
	for i, part := range b.divide(ctx, whole) {
		var c child
		if len(part.rows) <= leafRows {
			c = b.leaf(part.rows, inner)
			b.link(part, ^int32(len(b.leaves)))
			b.leaves = append(b.leaves, c)
		} else if ctx.Err() == nil {
			c = b.branch(ctx, part, inner)
		}
		b.nodes[at].children[i], b.nodes[at].count = c, i+1
		kernel.SetPoint(b.boxes, at*fanOut+i, inner)
		if i == 0 {
			copy(box, inner)
		}
		for d := 0; d < len(box); d += 2 {
			box[d], box[d+1] = min(box[d], inner[d]), max(box[d+1], inner[d+1])
		}
	}
	return child{at: int32(at)}
}

// leaf is branch for rows that fit in a leaf.
func (b *builder) leaf(rows []int32, box []float32) child {
	at, size := len(b.rows), kernel.Padded(len(rows))
	b.rows = append(b.rows, make([]int32, size)...)
	b.points = append(b.points, make([]float32, size*b.dims)...)
	copy(b.rows[at:], rows)
	points := b.points[at*b.dims:]
	for d := range b.dims {
		least, most := int32(math.MaxInt32), int32(math.MinInt32)
		for i, row := range rows {
			v := b.sketches[int(row)*b.dims+d]
			points[(i&^(kernel.Lanes-1))*b.dims+d*kernel.Lanes+i&(kernel.Lanes-1)] = v
			least, most = min(least, kernel.Rank(v)), max(most, kernel.Rank(v))
		}
		box[2*d], box[2*d+1] = kernel.Unrank(least), kernel.Unrank(most)
	}
	return child{at: int32(at), size: int32(len(rows))}
}

// divide splits the rows among a node's children. It makes no more parts than
// the levels below need, so that the lowest nodes are the fullest.
func (b *builder) divide(ctx context.Context, whole part) []part {
	const growth = 10 // halving until parts are a tenth of the whole gives about fanOut
	enough := leafRows
	for enough*growth < len(whole.rows) {
		enough *= growth
	}
	parts := append(make([]part, 0, fanOut), whole)
	for len(parts) < fanOut {
		largest := 0
		for i, p := range parts {
			if len(p.rows) > len(parts[largest].rows) {
				largest = i
			}
		}
		if n := len(parts[largest].rows); n <= enough || n > 4096 && ctx.Err() != nil {
			break
		}
		lower, upper := b.halve(parts[largest])
		parts[largest] = lower
		parts = append(parts, upper)
	}
	return parts
}

// part is the rows on one side of a split.
type part struct {
	rows       []int32
	fork, side int32 // fork is −1 for all the rows
}

// link says what follows the split that made a part.
func (b *builder) link(p part, next int32) {
	if p.fork >= 0 {
		b.splits[p.fork].Next[p.side] = next
	}
}

// halve splits the rows across their widest dimension.
func (b *builder) halve(whole part) (lower, upper part) {
	rows := whole.rows
	var room [sampleRows]int32
	sample := room[:min(sampleRows, len(rows)/8|1)]
	for i := range sample {
		sample[i] = rows[(2*i+1)*len(rows)/(2*len(sample))]
	}
	widest := b.widest(sample)
	column, dims := b.sketches[widest:], b.dims
	// The row makes keys distinct, so that equal values are halved too.
	key := func(row int32) int64 { return int64(kernel.Rank(column[int(row)*dims]))<<32 | int64(row) }
	var keys [sampleRows]int64
	for i, row := range sample {
		keys[i] = key(row)
	}
	slices.Sort(keys[:len(sample)])
	pivot, n := keys[cleft(keys[:len(sample)])], 0
	for i, row := range rows { // Lomuto's partition, without a branch to mispredict
		rows[i], rows[n] = rows[n], row
		lower := 0
		if key(row) < pivot {
			lower = 1
		}
		n += lower
	}
	fork := int32(len(b.splits))
	b.link(whole, fork)
	middle := b.x.Row(int(int32(pivot)))
	b.splits = append(b.splits, forks.Fork{Feature: int32(widest), Threshold: middle[widest]})
	return part{rows: rows[:n], fork: fork}, part{rows: rows[n:], fork: fork, side: 1}
}

// cleft returns where, in the middle half of some sorted keys, a split leaves the least scatter on its sides.
// Boxes then follow the clumps of the data, and a search opens fewer.
func cleft(keys []int64) (at int) {
	value := func(i int) float32 { return kernel.Unrank(int32(keys[i] >> 32)) }
	n := len(keys)
	var mean, below, best float32
	for i := range keys {
		mean += value(i) / float32(n)
	}
	at = n / 2
	for i := 1; i < n-n/4; i++ {
		below += value(i-1) - mean
		if between := below * below / float32(i*(n-i)); i > n/4 && between > best {
			at, best = i, between
		}
	}
	return at
}

// widest returns the dimension in which the rows vary most.
func (b *builder) widest(rows []int32) (widest int) {
	clear(b.moments)
	origin := b.sketch(rows[0])
	sums, squares := b.moments[:len(origin)], b.moments[b.dims:][:len(origin)]
	for _, row := range rows[1:] {
		for d, v := range b.sketch(row)[:len(origin)] {
			v -= origin[d]
			sums[d] += v
			squares[d] += v * v
		}
	}
	for d, sum := range sums {
		if squares[d] -= sum * sum / float32(len(rows)); squares[d] > squares[widest] {
			widest = d
		}
	}
	return widest
}

// home returns the leaf that a point would have been put in. It is quicker to find than the nearest.
func (t *Index) home(point []float64) child { return t.leaves[t.splits.Answer(point)] }
