package boosting

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml"
	"ecotone/ml/internal/forks"
	"ecotone/ml/internal/kernel"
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
	y         []float32 // indices into Model.Classes, as the kernels compare them
	all       []int32   // every row
	curvature float32   // the second derivative of the loss is this times p(1-p)

	// odds holds e^score by class and then row, and at the start of a round the probabilities.
	// A tree multiplies them, which takes one exponential a leaf and not one a row.
	odds  [][]float32
	scale []float32 // by row: room for what makes them sum to 1

	// For each class that has trees, in the round at hand:
	units []float64 // of its slopes: the finest in which their sums fit
	roots []root
}

func fit(ctx context.Context, d ml.Dataset, v ml.Values) (*Model, error) {
	b, err := bin(ctx, d.X)
	if err != nil {
		return nil, err
	}
	m := &Model{Rounds: make([][]Tree, v.Int("rounds")), Gains: make([]float64, d.X.Cols)}
	t := &training{binned: b, rate: v.Float("rate"), l2: v.Float("l2"), leaves: v.Int("leaves")}
	t.scale = make([]float32, d.X.Rows)
	t.start(m, d)
	trees := treesPerRound(len(m.Classes))
	meter := progress.Start(ctx, "Boosting", int64(len(m.Rounds)*trees))
	growers := forks.Spares[*grower]{New: func() *grower { return newGrower(t) }}
	t.units, t.roots = make([]float64, trees), make([]root, trees)
	for class := range t.roots {
		t.roots[class].histogram = newHistogram(b)
	}
	benches := forks.Spares[*bench]{New: func() *bench { return newBench(b) }}
	gains := ml.NewMatrix(trees, d.X.Cols)
	for r := range m.Rounds {
		m.Rounds[r] = make([]Tree, trees)
		if err := t.normalise(ctx); err != nil {
			return nil, err
		}
		if err := t.sumRoots(ctx, &benches); err != nil {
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
	index := make([]float32, d.Classes)
	for class, n := range d.Counts() {
		if n == 0 {
			continue
		}
		share, odds := float64(n)/float64(d.X.Rows), make([]float32, d.X.Rows)
		for i := range odds {
			odds[i] = float32(share)
		}
		index[class] = float32(len(m.Classes))
		m.Classes, m.Start, t.odds = append(m.Classes, int32(class)), append(m.Start, math.Log(share)), append(t.odds, odds)
	}
	t.y, t.all, t.curvature = make([]float32, d.X.Rows), make([]int32, d.X.Rows), 1
	for i, y := range d.Y {
		t.y[i] = index[y]
		t.all[i] = int32(i)
	}
	if k := float32(len(m.Classes)); k > 2 {
		t.curvature = k / (k - 1)
	}
}

// normalise turns the odds into probabilities, and sets the units.
func (t *training) normalise(ctx context.Context) error {
	const block = 2048
	misses := ml.NewMatrix((len(t.y)+block-1)/block, len(t.odds))
	err := parallel.Blocks(ctx, len(t.y), block, func(lo, hi int) error {
		scale := t.scale[lo:hi]
		clear(scale)
		for _, odds := range t.odds {
			kernel.Add(scale, odds[lo:hi])
		}
		for i, sum := range scale {
			scale[i] = 1 / sum
		}
		for class, odds := range t.odds {
			misses.Row(lo / block)[class] = kernel.Normalise(odds[lo:hi], scale, t.y[lo:hi], float32(class), minShare)
		}
		return nil
	})
	// A miss is the size of a first derivative, and at least 2/3 of the second. So neither sum passes 1.5·2³⁰ units, and both fit in 32 bits.
	for class := range t.units {
		t.units[class] = (minCurvature + floats.Sum(misses.Column(class))) / (1 << 30)
	}
	return err
}

// differentiate sets dst to a class's slopes, from the given row on.
func (t *training) differentiate(dst []kernel.Slope, class, row int) {
	perUnit := float32(1 / t.units[class])
	kernel.Slopes(dst, t.odds[class][row:][:len(dst)], t.y[row:], float32(class), perUnit, t.curvature*perUnit)
}
