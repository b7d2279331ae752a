package tree

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml"
	"ecotone/ml/internal/forks"
	"ecotone/ml/parallel"
	"ecotone/ml/progress"
)

// ForestKind declares the random forest (Breiman, 2001).
var ForestKind = &ml.ModelKind{
	Declaration: ml.Declaration{
		Name:  "forest",
		Title: "Random forest",
		Help:  "Averages many trees, each grown with some chance in it. It is accurate with little tuning, and needs no scaling.",
		Params: []ml.Param{
			{Name: "trees", Title: "Trees", Type: ml.Int, Default: 100, Min: 1, Max: 5000,
				Help: "How many trees vote."},
			depthParam,
			minLeafParam,
			{Name: "split", Title: "Thresholds", Type: ml.Choice, Default: "best", Words: []string{"best", "random"},
				Help: "The best thresholds for a resample of the rows, or random thresholds for all of them."},
			{Name: "features", Title: "Features tried", Type: ml.Int, Unset: "square root", Min: 1, Max: 100_000,
				Help: "How many features are tried at each split. Unset, it is the square root of their number."},
		},
	},
	Check: func(s ml.Shape, v ml.Values) error {
		if v.Int("features") > s.Features {
			return fmt.Errorf("features is %d, but the data has only %d", v.Int("features"), s.Features)
		}
		return nil
	},
	Effort: func(s ml.Shape, v ml.Values) time.Duration {
		cost := 0.63 * binCost // the share of rows in a resample
		if v.Word("split") == "random" {
			cost = drawCost
		}
		tree := limitsOf(v).levels(s.Rows) * cost * float64(triesOf(v, s.Features)+1)
		return time.Duration(float64(s.Rows) * (rankCost*float64(s.Features) + float64(v.Int("trees"))*tree))
	},
	Memory: func(s ml.Shape, v ml.Values) float64 {
		const forkBytes, rowsToALeaf = 24, 8
		l := limitsOf(v)
		return forkBytes * float64(v.Int("trees")) * min(float64(s.Rows/max(rowsToALeaf, l.minLeaf)), math.Exp2(float64(l.depth)))
	},
	Fit: func(ctx context.Context, d ml.Dataset, v ml.Values, seed uint64) (ml.Classifier, error) {
		return growForest(ctx, d, v, seed)
	},
	Greedy: true,
	Swept:  []string{"trees"},
	Sweep: func(ctx context.Context, d ml.Dataset, variants []ml.Values, seed uint64) (ml.Ensemble, error) {
		sizes, largest := forks.Sizes(variants, "trees")
		f, err := growForest(ctx, d, largest, seed)
		return func(dst []ml.Matrix, x ml.Matrix) { f.answer(dst, x, sizes) }, err
	},
	Blank: func() ml.Classifier { return new(Forest) },
}

func triesOf(v ml.Values, features int) int {
	if v.Has("features") {
		return v.Int("features")
	}
	return int(math.Sqrt(float64(features)))
}

// Forest is a fitted forest. Treat it as read-only.
type Forest struct {
	Trees  []Voter   `cbor:"Trees"`
	Shares []float64 `cbor:"Shares"` // each feature's importance, summed over the trees
}

// Voter is a tree reduced to what it needs to answer. An answer below the
// number of classes is a leaf of that class alone, and the rest index Mixed.
type Voter struct {
	Forks forks.Tree `cbor:"Forks"`
	Mixed [][]Count  `cbor:"Mixed"`
}

func growForest(ctx context.Context, d ml.Dataset, v ml.Values, seed uint64) (*Forest, error) {
	p, err := newPlan(ctx, d, limitsOf(v))
	if err != nil {
		return nil, err
	}
	p.tries, p.method = triesOf(v, d.X.Cols), binned
	if v.Word("split") == "random" {
		p.method = drawn
	}
	f := &Forest{Trees: make([]Voter, v.Int("trees")), Shares: make([]float64, d.X.Cols)}
	meter := progress.Start(ctx, "Growing trees", int64(len(f.Trees))*int64(d.X.Rows))
	shares, seeds := make([][]float64, len(f.Trees)), make([]uint64, len(f.Trees))
	source := rand.NewPCG(seed, 0)
	for i := range seeds {
		seeds[i] = source.Uint64()
	}
	growers := forks.Spares[*grower]{New: func() *grower { return newGrower(ctx, p, meter) }}
	err = parallel.For(ctx, len(f.Trees), func(i int) error {
		growers.Use(func(g *grower) {
			t := g.grow(rand.New(rand.NewPCG(seeds[i], seed)), p.method == binned)
			f.Trees[i], shares[i] = t.voter(d.Classes), t.Importance(d.X.Cols)
		})
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, s := range shares {
		floats.Add(f.Shares, s)
	}
	return f, nil
}

// voter returns the tree's compact form, which shares no memory with it.
func (t *Tree) voter(classes int) Voter {
	v := Voter{Forks: make(forks.Tree, 0, max(1, len(t.Nodes)/2))}
	var add func(n *Node) int32
	add = func(n *Node) int32 {
		switch {
		case !n.IsLeaf():
			at := len(v.Forks)
			v.Forks = append(v.Forks, forks.Fork{Feature: n.Feature, Threshold: n.Threshold})
			next := [2]int32{add(&t.Nodes[n.Left]), add(&t.Nodes[n.Right])}
			v.Forks[at].Next = next
			return int32(at)
		case len(n.Counts) == 1:
			return ^n.Counts[0].Class
		}
		v.Mixed = append(v.Mixed, slices.Clone(n.Counts))
		return ^int32(classes + len(v.Mixed) - 1)
	}
	if root := add(&t.Nodes[0]); root < 0 { // a lone leaf lies on both sides of any question
		v.Forks = append(v.Forks, forks.Fork{Next: [2]int32{root, root}})
	}
	return v
}

// Probabilities gives each row the mean of the class shares in its leaves.
func (f *Forest) Probabilities(dst, x ml.Matrix) { f.answer([]ml.Matrix{dst}, x, []int{len(f.Trees)}) }

// answer sets each dst to the answer of as many trees as its size.
func (f *Forest) answer(dst []ml.Matrix, x ml.Matrix, sizes []int) {
	votes, walker := ml.NewMatrix(x.Rows, dst[0].Cols), forks.NewWalker(x)
	for t, v := range f.Trees {
		for i, answer := range walker.Walk(v.Forks) {
			if int(answer) < votes.Cols {
				votes.Data[i*votes.Cols+int(answer)]++
				continue
			}
			counts := v.Mixed[int(answer)-votes.Cols]
			rows := float64(rowsIn(counts))
			for _, c := range counts {
				votes.Data[i*votes.Cols+int(c.Class)] += float64(c.Rows) / rows
			}
		}
		if at := slices.Index(sizes, t+1); at >= 0 {
			for i, vote := range votes.Data {
				dst[at].Data[i] = vote / float64(t+1)
			}
		}
	}
}

// Importance returns the mean of the trees' importances.
func (f *Forest) Importance(int) []float64 { return forks.Shares(f.Shares) }

// Restore checks a decoded forest.
func (f *Forest) Restore(features, classes int) error {
	ok := len(f.Trees) > 0 && forks.ValidGains(f.Shares, features)
	for _, v := range f.Trees {
		ok = ok && v.Forks.Valid(features, classes+len(v.Mixed)) &&
			!slices.ContainsFunc(v.Mixed, func(counts []Count) bool { return !validCounts(counts, classes) })
	}
	if !ok {
		return errors.New("a forest's trees do not fit together")
	}
	return nil
}
