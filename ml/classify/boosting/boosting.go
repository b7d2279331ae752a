// Package boosting fits gradient-boosted trees to binned features, growing
// each tree leaf by leaf (Friedman, 2001; Ke and others, 2017).
package boosting

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"ecotone/ml"
	"ecotone/ml/internal/forks"
)

// Kind declares the model.
var Kind = &ml.ModelKind{
	Declaration: ml.Declaration{
		Name:  "boosting",
		Title: "Gradient boosting",
		Help:  "Adds small trees one round at a time, each correcting those before it. It suits large tables, and needs no scaling.",
		Params: []ml.Param{
			{Name: "rounds", Title: "Rounds", Type: ml.Int, Default: 100, Min: 1, Max: 10_000,
				Help: "How many times a tree is added for each class."},
			{Name: "rate", Title: "Learning rate", Type: ml.Float, Default: 0.1, Min: 0.0001, Max: 1,
				Help: "The share of each tree's correction that is applied."},
			{Name: "leaves", Title: "Leaves", Type: ml.Int, Default: 31, Min: 2, Max: 1024,
				Help: "The most leaves in a tree."},
			{Name: "l2", Title: "Shrinkage", Type: ml.Float, Default: 1.0, Min: 0, Max: 1e6,
				Help: "How strongly leaves with little evidence are held back."},
		},
	},
	Effort: func(s ml.Shape, v ml.Values) time.Duration {
		rows, features := float64(s.Rows), float64(s.Features)
		leaves := min(float64(v.Int("leaves")), 1+rows/minRows)
		tree := rows*(3+0.3*features+math.Log2(leaves)) + 0.8*leaves*features*min(maxBins, rows) // nanoseconds
		trees := v.Int("rounds") * s.Classes
		if s.Classes == 2 {
			trees /= 2
		}
		return time.Duration(20*rows*features + float64(trees)*tree)
	},
	Memory: func(s ml.Shape, v ml.Values) float64 { // for each class: every row's score and slope, the root, and the trees
		leaves := min(v.Int("leaves"), 1+s.Rows/minRows)
		return float64(s.Classes) * (16*float64(s.Rows) + 8*float64(min(maxBins, s.Rows)*s.Features) + 32*float64(v.Int("rounds"))*float64(leaves))
	},
	Fit: func(ctx context.Context, d ml.Dataset, v ml.Values, _ uint64) (ml.Classifier, error) {
		return fit(ctx, d, v)
	},
	Swept: []string{"rounds"},
	Sweep: func(ctx context.Context, d ml.Dataset, variants []ml.Values, _ uint64) (ml.Ensemble, error) {
		sizes, longest := forks.Sizes(variants, "rounds")
		m, err := fit(ctx, d, longest)
		return func(dst []ml.Matrix, x ml.Matrix) { m.answer(dst, x, sizes) }, err
	},
	Blank: func() ml.Classifier { return new(Model) },
}

// Model is fitted boosting. Treat it as read-only.
type Model struct {
	Classes []int32   `cbor:"Classes"` // those that had rows, ascending; the others have probability 0
	Start   []float64 `cbor:"Start"`   // the score of each of Classes before any tree
	Rounds  [][]Tree  `cbor:"Rounds"`  // a tree for each of Classes; of two classes, only the first has one
	Gains   []float64 `cbor:"Gains"`   // the loss that each feature's splits remove
}

// Tree corrects one class's score.
type Tree struct {
	Forks  forks.Tree `cbor:"Forks"`
	Values []float64  `cbor:"Values"` // what each leaf adds
}

// treesPerRound allows for only differences between scores mattering.
func treesPerRound(classes int) int {
	if classes <= 2 {
		return classes - 1
	}
	return classes
}

// Probabilities gives each row the softmax of its scores.
func (m *Model) Probabilities(dst, x ml.Matrix) { m.answer([]ml.Matrix{dst}, x, []int{len(m.Rounds)}) }

// answer sets each dst to the answer after as many rounds as its size.
func (m *Model) answer(dst []ml.Matrix, x ml.Matrix, sizes []int) {
	scores, walker := ml.NewMatrix(x.Rows, len(m.Classes)), forks.NewWalker(x)
	for i := range x.Rows {
		copy(scores.Row(i), m.Start)
	}
	for r, round := range m.Rounds {
		for k, t := range round {
			for i, leaf := range walker.Walk(t.Forks) {
				scores.Data[i*scores.Cols+k] += t.Values[leaf]
			}
		}
		if at := slices.Index(sizes, r+1); at >= 0 {
			for i := range x.Rows {
				m.softmax(dst[at].Row(i), scores.Row(i))
			}
		}
	}
}

func (m *Model) softmax(dst, scores []float64) {
	top, sum := slices.Max(scores), 0.0
	for k, class := range m.Classes {
		dst[class] = math.Exp(scores[k] - top)
		sum += dst[class]
	}
	for _, class := range m.Classes {
		dst[class] /= sum
	}
}

// Importance returns each feature's share of the gain of all splits.
func (m *Model) Importance(int) []float64 { return forks.Shares(m.Gains) }

// Restore checks a decoded model.
func (m *Model) Restore(features, classes int) error {
	ok := len(m.Classes) > 0 && len(m.Start) == len(m.Classes) && ml.Finite(m.Start) && len(m.Rounds) > 0 && forks.ValidGains(m.Gains, features)
	last := int32(-1)
	for _, class := range m.Classes {
		ok, last = ok && class > last && int(class) < classes, class
	}
	for _, round := range m.Rounds {
		ok = ok && len(round) == treesPerRound(len(m.Classes))
		for _, t := range round {
			ok = ok && t.Forks.Valid(features, len(t.Values)) &&
				!slices.ContainsFunc(t.Values, func(v float64) bool { return !(math.Abs(v) <= maxStep) })
		}
	}
	if !ok {
		return errors.New("the boosted trees do not fit together")
	}
	return nil
}
