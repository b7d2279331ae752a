package boosting

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml"
	"ecotone/ml/internal/forks"
	"ecotone/ml/parallel"
	"ecotone/ml/progress"
)

const (
	maxStep  = 30    // bounds a leaf's value, which l2 = 0 would let run away
	minShare = 1e-20 // keeps a probability, times e^-maxStep, within float32
)

// training is what all the trees of one fit share.
type training struct {
	*binned
	rate, l2  float64
	leaves    int
	y         []int32 // indices into Model.Classes
	curvature float32 // the second derivative of the loss is this times p(1-p)

	// odds holds e^score by class and then row, and scale each row's 1/Σodds. A
	// tree multiplies them, which takes one exponential a leaf and not one a row.
	odds  [][]float32
	scale []float32
}

func fit(ctx context.Context, d ml.Dataset, v ml.Values) (*Model, error) {
	b, err := bin(ctx, d.X)
	if err != nil {
		return nil, err
	}
	m := &Model{Rounds: make([][]Tree, v.Int("rounds")), Gains: make([]float64, d.X.Cols)}
	t := &training{binned: b, rate: v.Float("rate"), l2: v.Float("l2"), leaves: v.Int("leaves")}
	t.start(m, d)
	trees := treesPerRound(len(m.Classes))
	meter := progress.Start(ctx, "Boosting", int64(len(m.Rounds)*trees))
	growers := forks.Spares[*grower]{New: func() *grower { return newGrower(t) }}
	gains := ml.NewMatrix(trees, d.X.Cols)
	for r := range m.Rounds {
		m.Rounds[r] = make([]Tree, trees)
		if err := parallel.Blocks(ctx, d.X.Rows, 1<<13, t.rescale); err != nil {
			return nil, err
		}
		err := parallel.For(ctx, trees, func(k int) error {
			growers.Use(func(g *grower) { m.Rounds[r][k] = g.grow(ctx, k, gains.Row(k)) })
			meter.Add(1)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	for k := range trees {
		floats.Add(m.Gains, gains.Row(k))
	}
	return m, nil
}

// start gives every row the classes' shares as its probabilities.
func (t *training) start(m *Model, d ml.Dataset) {
	index := make([]int32, d.Classes)
	for class, n := range d.Counts() {
		if n == 0 {
			continue
		}
		share, odds := float64(n)/float64(d.X.Rows), make([]float32, d.X.Rows)
		for i := range odds {
			odds[i] = float32(share)
		}
		index[class] = int32(len(m.Classes))
		m.Classes, m.Start, t.odds = append(m.Classes, int32(class)), append(m.Start, math.Log(share)), append(t.odds, odds)
	}
	t.y, t.scale, t.curvature = make([]int32, d.X.Rows), make([]float32, d.X.Rows), 1
	for i, y := range d.Y {
		t.y[i] = index[y]
	}
	if k := float32(len(m.Classes)); k > 2 {
		t.curvature = k / (k - 1)
	}
}

// rescale brings scale up to date for some rows.
func (t *training) rescale(lo, hi int) error {
	scale := t.scale[lo:hi]
	if len(t.odds) == 2 { // the class without trees takes up the last scale here
		for i, s := range scale {
			if s > 0 {
				t.odds[1][lo+i] = max(t.odds[1][lo+i]*s, minShare)
			}
		}
	}
	clear(scale)
	for _, odds := range t.odds {
		for i, o := range odds[lo:hi] {
			scale[i] += o
		}
	}
	for i, sum := range scale {
		scale[i] = 1 / sum
	}
	return nil
}
