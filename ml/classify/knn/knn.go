// Package knn classifies a row by a vote among its nearest training rows.
package knn

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"ecotone/ml"
)

// Kind declares the model. Distances are Euclidean, and of rows that are
// equally far the earlier counts as nearer.
var Kind = &ml.ModelKind{
	Declaration: ml.Declaration{
		Name:  "knn",
		Title: "Nearest neighbours",
		Help:  "The nearest training rows vote. It follows any shape of boundary, and needs scaled features.",
		Params: []ml.Param{
			{Name: "k", Type: ml.Int, Default: 5, Min: 1, Max: 10_000, Help: "How many neighbours vote. More give smoother regions."},
			{Name: "weights", Type: ml.Choice, Default: "uniform", Words: []string{"uniform", "distance"},
				Help: "Equal votes, or votes by the inverse of distance."},
		},
	},
	Check: func(s ml.Shape, v ml.Values) error {
		if k := v.Int("k"); k > s.Rows {
			return fmt.Errorf("k is %d, but there are only %d training rows", k, s.Rows)
		}
		return nil
	},
	Effort: func(s ml.Shape, v ml.Values) time.Duration {
		return time.Duration(s.Rows * (500 + 10*v.Int("k") + 8*s.Features*s.Features))
	},
	Fit: func(ctx context.Context, d ml.Dataset, v ml.Values, _ uint64) (ml.Classifier, error) {
		return fit(ctx, d, voteOf(v))
	},
	Swept: []string{"k", "weights"},
	Sweep: func(ctx context.Context, d ml.Dataset, variants []ml.Values, _ uint64) (ml.Panel, error) {
		votes := make([]vote, len(variants))
		for i, v := range variants {
			votes[i] = voteOf(v)
		}
		m, err := fit(ctx, d, votes[0])
		return func(dst []ml.Matrix, x ml.Matrix) { m.poll(dst, x, votes) }, err
	},
	Blank: func() ml.Classifier { return new(model) },
}

// vote is a way of counting neighbours.
type vote struct {
	K          int
	ByDistance bool
}

func voteOf(v ml.Values) vote {
	return vote{K: v.Int("k"), ByDistance: v.Word("weights") == "distance"}
}

type model struct {
	X     ml.Matrix
	Y     []int32
	Vote  vote
	index *index
}

func fit(ctx context.Context, d ml.Dataset, v vote) (*model, error) {
	index, err := newIndex(ctx, d.X)
	return &model{X: d.X, Y: d.Y, Vote: v, index: index}, err
}

func (m *model) Restore(features, classes int) (err error) {
	d := ml.Dataset{X: m.X, Y: m.Y, Names: make([]string, features), Classes: classes}
	if err := d.Validate(); err != nil {
		return err
	}
	if m.Vote.K < 1 || m.Vote.K > m.X.Rows {
		return errors.New("k does not match the training rows")
	}
	m.index, err = newIndex(context.Background(), m.X)
	return err
}

func (m *model) Probabilities(dst, x ml.Matrix) { m.poll([]ml.Matrix{dst}, x, []vote{m.Vote}) }

// poll searches once for each row, and counts the neighbours in each of the given ways.
func (m *model) poll(dst []ml.Matrix, x ml.Matrix, votes []vote) {
	widest := slices.MaxFunc(votes, func(a, b vote) int { return a.K - b.K })
	search := m.index.newSearch(widest.K)
	for i := range x.Rows {
		nearest := search.nearest(x.Row(i))
		for v, vote := range votes {
			m.count(dst[v].Row(i), nearest[:vote.K], vote.ByDistance)
		}
	}
}

func (m *model) count(shares []float64, nearest []neighbour, byDistance bool) {
	total := 0.0
	for _, n := range nearest {
		weight := 1.0
		switch {
		case !byDistance || math.IsInf(nearest[0].distance2, 1): // beyond overflow, all are equally far
		case nearest[0].distance2 > 0:
			weight = 1 / math.Sqrt(n.distance2)
		case n.distance2 > 0: // rows at the very point take the whole vote
			weight = 0
		}
		shares[m.Y[n.row]] += weight
		total += weight
	}
	for c := range shares {
		shares[c] /= total
	}
}
