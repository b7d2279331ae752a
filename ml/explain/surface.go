package explain

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml"
	"ecotone/ml/parallel"
)

// Surface is a model's probabilities at the nodes of a lattice, and by interpolation between them.
type Surface struct {
	lattice       *Lattice
	probabilities ml.Matrix // by node
}

// NewSurface asks a model about each node of a lattice.
func NewSurface(ctx context.Context, f *ml.Fitted, l *Lattice) (*Surface, error) {
	probabilities, err := f.Probabilities(ctx, l.Nodes)
	return &Surface{lattice: l, probabilities: probabilities}, err
}

// Predict returns the most probable class at each point.
func (s *Surface) Predict(ctx context.Context, xs, ys []float64) (ml.Prediction, error) {
	out := ml.Prediction{Class: make([]int32, len(xs)), Confidence: make([]float64, len(xs))}
	return out, parallel.Blocks(ctx, len(xs), 4096, func(lo, hi int) error {
		blend := make([]float64, s.probabilities.Cols)
		for i := lo; i < hi; i++ {
			out.Class[i], out.Confidence[i] = s.at(blend, xs[i], ys[i])
		}
		return nil
	})
}

// at returns the class at a point with its probability. Blend is room for those of all the classes.
func (s *Surface) at(blend []float64, x, y float64) (int32, float64) {
	if math.IsNaN(x + y) {
		return ml.NoClass, math.NaN()
	}
	clear(blend)
	nodes, weights := s.lattice.corners(x, y)
	for k, node := range nodes {
		floats.AddScaled(blend, weights[k], s.probabilities.Row(node))
	}
	class := ml.Best(blend)
	if math.IsNaN(blend[class]) {
		return ml.NoClass, math.NaN()
	}
	return class, blend[class]
}

// Features sets row to those of the node that does most to give a point its class, or to NaN if it has none.
func (s *Surface) Features(row []float64, x, y float64) {
	class, _ := s.at(make([]float64, s.probabilities.Cols), x, y)
	if class == ml.NoClass {
		floats.AddConst(math.NaN(), row)
		return
	}
	nodes, weights := s.lattice.corners(x, y)
	for k, node := range nodes {
		answer := s.probabilities.Row(node)
		weights[k] *= answer[class]
		if ml.Best(answer) == class { // a node that agrees comes before any that does not
			weights[k]++
		}
	}
	copy(row, s.lattice.Nodes.Row(nodes[floats.MaxIdx(weights[:])]))
}
