package explain

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/interp"

	"ecotone/ml"
	"ecotone/ml/internal/nearest"
	"ecotone/ml/parallel"
	"ecotone/ml/stats"
)

// The size of a lattice. It is coarser for a wide table, so that its cost stays the same.
const (
	mostSide      = 160
	leastSide     = 24
	latticeValues = 5_000_000
	nodesPerRow   = 250
)

// Lattice is a grid of nodes over a plane, each with the features of the rows that lie around it.
type Lattice struct {
	Nodes ml.Matrix // the features of each node, along the first axis first

	side       int
	across, up ruler
}

// NewLattice lays a lattice over rows that lie at xs and ys. A node has a blend of its nearest rows.
// If the axes are features, axes has their two columns, and a node has its own values in those.
func NewLattice(ctx context.Context, d ml.Dataset, xs, ys []float64, axes []int) (*Lattice, error) {
	var placed []int
	for row := range xs {
		if ml.Finite([]float64{xs[row], ys[row]}) {
			placed = append(placed, row)
		}
	}
	if len(placed) == 0 {
		return nil, errors.New("no row has a value on both axes")
	}
	nodes := min(latticeValues/d.X.Cols, nodesPerRow*len(placed))
	side := min(max(int(math.Sqrt(float64(nodes))), leastSide), mostSide)
	l := &Lattice{Nodes: ml.NewMatrix(side*side, d.X.Cols), side: side}
	l.across, l.up = newRuler(xs, side), newRuler(ys, side)
	points := ml.NewMatrix(len(placed), 2)
	for i, row := range placed {
		copy(points.Row(i), []float64{l.across.position(xs[row]), l.up.position(ys[row])})
	}
	index, err := nearest.New(ctx, points)
	if err != nil {
		return nil, err
	}
	neighbours := min(8+len(placed)/2000, 24)
	shared := newBlender(d, placed)
	return l, parallel.For(ctx, side, func(j int) error {
		searcher := index.Searcher(neighbours)
		b := shared
		for i := range side {
			node := l.Nodes.Row(j*side + i)
			b.blend(node, searcher.Nearest([]float64{float64(i), float64(j)}))
			if axes != nil {
				node[axes[0]], node[axes[1]] = l.across.value(float64(i)), l.up.value(float64(j))
			}
		}
		return nil
	})
}

// corners returns the four nodes around a point, and its bilinear weight on each.
// A point outside the lattice counts as on its edge.
func (l *Lattice) corners(x, y float64) (nodes [4]int, weights [4]float64) {
	u, v := l.across.position(x), l.up.position(y)
	i, j := min(int(u), l.side-2), min(int(v), l.side-2)
	u, v = u-float64(i), v-float64(j)
	first := j*l.side + i
	nodes = [4]int{first, first + 1, first + l.side, first + l.side + 1}
	return nodes, [4]float64{(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v}
}

// ruler spaces the nodes along an axis: half of them evenly, and half as the rows are spread.
type ruler struct{ positions, values interp.PiecewiseLinear }

func newRuler(values []float64, nodes int) ruler {
	const pieces, margin = 16, 0.05
	sample := stats.NewSample(values)
	least, most := sample.Quantile(0), sample.Quantile(1)
	pad := margin * (most - least)
	if least-pad == least || most+pad == most {
		pad = max(math.Abs(most), 1)
	}
	knots := []float64{least - pad}
	for i := 1; i < pieces; i++ {
		knots = append(knots, sample.Quantile(float64(i)/pieces))
	}
	knots = append(knots, most+pad)
	slices.Sort(knots) // rounding can put equal quantiles out of order
	knots = slices.Compact(knots)

	last := len(knots) - 1
	positions := make([]float64, len(knots))
	for i, knot := range knots {
		even, spread := (knot-knots[0])/(knots[last]-knots[0]), float64(i)/float64(last)
		positions[i] = float64(nodes-1) * (even + spread) / 2
	}
	var r ruler
	_ = r.positions.Fit(knots, positions) // it never fails
	_ = r.values.Fit(positions, knots)
	return r
}

// position returns where a value lies, counted in nodes.
func (r ruler) position(value float64) float64 { return r.positions.Predict(value) }

// value is the inverse of position.
func (r ruler) value(position float64) float64 { return r.values.Predict(position) }
