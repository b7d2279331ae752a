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
	"ecotone/ml/internal/nearest"
)

// Kind declares the model. Distances are Euclidean, and of rows that are
// equally far the earlier counts as nearer.
var Kind = &ml.ModelKind{
	Declaration: ml.Declaration{
		Name:  "knn",
		Title: "Nearest neighbours",
		Help:  "The nearest training rows vote. It follows any shape of boundary, and needs scaled features.",
		Params: []ml.Param{
			{Name: "k", Title: "Neighbours (k)", Type: ml.Int, Default: 5, Min: 1, Max: 10_000,
				Help: "How many neighbours vote. More give smoother regions."},
			{Name: "weights", Title: "Weights", Type: ml.Choice, Default: "uniform",
				Words:      []string{"uniform", "distance"},
				WordTitles: []string{"equal", "inverse distance"},
				Help:       "Equal votes, or votes by the inverse of distance."},
		},
	},
	Check: func(s ml.Shape, v ml.Values) error {
		if k := v.Int("k"); k > s.Rows {
			return fmt.Errorf("k is %d, but there are only %d training rows", k, s.Rows)
		}
		return nil
	},
	Effort: effort,
	Fit: func(ctx context.Context, d ml.Dataset, v ml.Values, _ uint64) (ml.Classifier, error) {
		return fit(ctx, d, voteOf(v))
	},
	Swept: []string{"k", "weights"},
	Sweep: func(ctx context.Context, d ml.Dataset, variants []ml.Values, _ uint64) (ml.Ensemble, error) {
		votes := make([]vote, len(variants))
		for i, v := range variants {
			votes[i] = voteOf(v)
		}
		m, err := fit(ctx, d, slices.MaxFunc(votes, func(a, b vote) int { return a.K - b.K }))
		return func(dst []ml.Matrix, x ml.Matrix) { m.poll(dst, x, votes) }, err
	},
	Blank: func() ml.Classifier { return new(model) },
}

// effort takes a middle course on how many rows a search measures. In 24
// dimensions, closely related features need a seventh of this, and unrelated
// ones several times more.
func effort(s ml.Shape, v ml.Values) time.Duration {
	rows, features, k := float64(s.Rows), float64(s.Features), float64(v.Int("k"))
	crowding := math.Pow(max(1, rows/50_000), min(0.8, features/30)) // more rows rule out less, and leave the cache
	measured := min(rows, (100+10*k)*math.Exp2(features/5)*crowding, rows/4+64*k)
	query := 200 + measured*(1+features/10) + k*k // ns
	return time.Duration(rows * (35 + 4*features + query/4))
}

// vote is a way of counting neighbours.
type vote struct {
	K          int  `cbor:"K"`
	ByDistance bool `cbor:"ByDistance"`
}

func voteOf(v ml.Values) vote {
	return vote{K: v.Int("k"), ByDistance: v.Word("weights") == "distance"}
}

type model struct {
	X     ml.Matrix `cbor:"X"`
	Y     []int32   `cbor:"Y"`
	Vote  vote      `cbor:"Vote"`
	index *nearest.Index
	cells *nearest.Cells // each with its verdict from judge
}

func fit(ctx context.Context, d ml.Dataset, v vote) (*model, error) {
	index, err := nearest.New(ctx, d.X)
	return &model{X: d.X, Y: d.Y, Vote: v, index: index, cells: nearest.NewCells(d.X)}, err
}

func (m *model) Restore(features, classes int) (err error) {
	d := ml.Dataset{X: m.X, Y: m.Y, Schema: make(ml.Schema, features), Classes: classes}
	if err := d.Validate(); err != nil {
		return err
	}
	if m.Vote.K < 1 || m.Vote.K > m.X.Rows {
		return errors.New("k does not match the training rows")
	}
	m.index, err = nearest.New(context.Background(), m.X)
	m.cells = nearest.NewCells(m.X)
	return err
}

func (m *model) Probabilities(dst, x ml.Matrix) { m.poll([]ml.Matrix{dst}, x, []vote{m.Vote}) }

// poll searches once for each row, and counts the neighbours in each of the given ways, none wider than m.Vote.
func (m *model) poll(dst []ml.Matrix, x ml.Matrix, votes []vote) {
	weights, sums := make([]float64, m.Vote.K), make([]float64, dst[0].Cols)
	count := func(i int, neighbours []nearest.Neighbour) {
		for v, vote := range votes {
			total, shares := vote.weigh(weights, neighbours), dst[v].Row(i)
			for j, n := range neighbours[:vote.K] {
				sums[m.Y[n.Row]] += weights[j]
			}
			for _, n := range neighbours[:vote.K] { // the other classes have nothing to divide
				class := m.Y[n.Row]
				shares[class] = sums[class] / total
			}
			clear(sums)
		}
	}
	if m.cells.None() {
		m.index.Each(x, m.Vote.K, count)
		return
	}
	searcher := m.index.Searcher(m.Vote.K)
	judge := func(centre []float64, radius float64) int32 { return m.judge(searcher, centre, radius) }
	for i := range x.Rows {
		verdict, reach := m.cells.Verdict(x.Row(i), judge), math.Inf(1)
		if verdict < nearest.Unsettled {
			for v := range votes {
				dst[v].Data[i*dst[v].Cols+int(verdict)] = 1
			}
			continue
		}
		if verdict != nearest.Mixed {
			reach = float64(math.Float32frombits(uint32(verdict)))
		}
		count(i, searcher.NearestWithin(x.Row(i), reach*reach))
	}
}

// judge returns the class of every row that can vote on a point within radius of centre, or else how far off they can be,
// as the bits of a float32. Those of any normal one are at least [nearest.Unsettled].
// Such a point has K rows within d + radius, if the centre has them within d, so its voters are within d + 2·radius of the centre.
func (m *model) judge(searcher *nearest.Searcher, centre []float64, radius float64) int32 {
	last := searcher.Nearest(centre)[m.Vote.K-1]
	class, reach := m.Y[last.Row], math.Sqrt(last.Distance2)+2*radius
	searcher.Skip = func(row int) bool { return m.Y[row] == class }
	defer func() { searcher.Skip = nil }()
	if searcher.Within(centre, reach*reach) {
		return max(nearest.Unsettled, int32(math.Float32bits(float32(1.001*(reach-radius)))))
	}
	return class
}

// weigh sets the weights of the first K neighbours, and returns their sum.
func (v vote) weigh(weights []float64, neighbours []nearest.Neighbour) (total float64) {
	least := neighbours[0].Distance2
	for j, n := range neighbours[:v.K] {
		weight := 1.0
		switch {
		case !v.ByDistance || math.IsInf(least, 1): // beyond overflow, all are equally far
		case least > 0:
			weight = 1 / math.Sqrt(n.Distance2)
		case n.Distance2 > 0: // rows at the very point take the whole vote
			weight = 0
		}
		weights[j] = weight
		total += weight
	}
	return total
}

// Voter is a training row that has a say in a point's class.
type Voter struct {
	Row      int // among the rows that the model was fitted to, after any steps
	Class    int32
	Distance float64
	Weight   float64 // its share of the vote, from 0 to 1
}

// NeighbourFinder is a classifier that can say which training rows decide a point, as this package's can.
type NeighbourFinder interface {
	// Voters returns them nearest first, for a point that has been through the
	// steps. It returns none if the point has a missing value or the wrong length.
	Voters(point []float64) []Voter
}

func (m *model) Voters(point []float64) []Voter {
	if len(point) != m.X.Cols || !ml.Finite(point) {
		return nil
	}
	neighbours := m.index.Searcher(m.Vote.K).Nearest(point)
	voters, weights := make([]Voter, len(neighbours)), make([]float64, len(neighbours))
	total := m.Vote.weigh(weights, neighbours)
	for j, n := range neighbours {
		voters[j] = Voter{Row: n.Row, Class: m.Y[n.Row], Distance: math.Sqrt(n.Distance2), Weight: weights[j] / total}
	}
	return voters
}
