package study

import (
	"context"
	"slices"
	"time"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/ml"
	"ecotone/ml/evaluate"
	"ecotone/ml/explain"
)

// The bounds on the work of measuring importance.
const (
	importanceEffort = 4 * time.Second // of one core, for the fits after the first
	importanceDraws  = 60_000          // predictions in all
	leastDraws       = 500             // for one column or group
	mostDraws        = 6000
	mostAlone        = 200 // features that are shuffled one at a time, however few the rows
	featureRuns      = 20  // into which more are cut
)

// Importance is how far a model's held-out score falls when each feature, or each group of them, is shuffled.
type Importance struct {
	Names          []string  // of the features in order, or of runs of them if they far outnumber the rows
	Features       []float64 // for each name
	Groups         []float64 // in the order of the rows' Groups
	ByF1           bool      // the score is macro F1, and not accuracy
	Rows, Shuffles int
	Fits           int // in how many of the folds
}

// Importance measures it for a model that takes the features. An idle study does so too, once the model is scored.
func (s *Study) Importance(ctx context.Context, m *Model) (*Importance, error) {
	board, err := s.rank(ctx, []recipe.Candidate{m.Candidate}, scoring{})
	if err != nil {
		return nil, err
	}
	if err := board.Standings[0].Err; err != nil {
		return nil, err
	}
	pipeline := m.Candidate.Pipeline
	spec := importanceSpec{Validation: s.validationSpec(), Pipeline: pipeline, ByF1: board.ByF1}
	return Get(ctx, s, stage.Byproduct(spec))
}

type importanceSpec struct {
	Validation validationSpec
	Pipeline   ml.Pipeline
	ByF1       bool
}

func (s importanceSpec) Compute(ctx context.Context, c *stage.Cache) (*Importance, error) {
	rows, err := s.Validation.Rows.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	split, err := s.Validation.Split.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	sets, names := rows.featureSets()
	sets = append(sets, rows.groupSets()...)
	draws := min(max(importanceDraws/max(len(sets), len(rows.Data.Schema)), leastDraws), mostDraws)
	affordable := 1 + importanceEffort/max(rows.effort(s.Pipeline, 1), time.Millisecond)
	permutation := explain.Permutation{
		Data:  rows.Data,
		Folds: split.Folds,
		Fits:  min(int(affordable), split.Folds.Count),
		Sets:  sets,
		Draws: draws,
		Score: s.score,
		Seed:  s.Validation.Seed,
	}
	found, err := permutation.Run(ctx, ml.Pipeline{Steps: rows.completed(s.Pipeline.Steps), Model: s.Pipeline.Model})
	if err != nil {
		return nil, err
	}
	return &Importance{
		Names: names, Features: found.Falls[:len(names)], Groups: found.Falls[len(names):],
		ByF1: s.ByF1, Rows: found.Rows, Shuffles: found.Shuffles, Fits: permutation.Fits,
	}, nil
}

func (s importanceSpec) score(scores evaluate.Scores) float64 {
	if s.ByF1 {
		return scores.F1
	}
	return scores.Accuracy
}

// featureSets returns the column of each feature alone, with its name. Among more features than rows,
// as in spectra, one alone counts for nothing, so it returns runs of neighbours.
func (r *Rows) featureSets() (sets [][]int, names []string) {
	all, length := r.Data.Schema.Names(), 1
	if len(all) > max(mostAlone, r.Data.X.Rows) {
		length = (len(all) + featureRuns - 1) / featureRuns
	}
	columns := make([]int, len(all))
	for j := range columns {
		columns[j] = j
	}
	for run := range slices.Chunk(columns, length) {
		name := all[run[0]]
		if len(run) > 1 {
			name += ".." + all[run[len(run)-1]]
		}
		sets = append(sets, run)
		names = append(names, name)
	}
	return sets, names
}

// groupSets returns the columns of each group.
func (r *Rows) groupSets() [][]int {
	var sets [][]int
	places := r.Data.Schema.Places()
	for _, g := range r.Groups() {
		var set []int
		for _, name := range g.Columns {
			set = append(set, places[name])
		}
		sets = append(sets, set)
	}
	return sets
}

// Dependence returns the partial dependence of a model's classes on one of the features.
func (s *Study) Dependence(ctx context.Context, m *Model, feature int) (*explain.Dependence, error) {
	return Get(ctx, s, stage.Byproduct(dependenceSpec{
		Rows: s.rows, Fit: s.fitStage(m.Candidate.Pipeline), Feature: feature, Seed: s.recipe.Validation.RandomSeed(),
	}))
}

type dependenceSpec struct {
	Rows    stage.Stage[*Rows]
	Fit     stage.Stage[*ml.Fitted]
	Feature int
	Seed    uint64
}

func (s dependenceSpec) Compute(ctx context.Context, c *stage.Cache) (*explain.Dependence, error) {
	rows, err := s.Rows.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	fitted, err := s.Fit.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	return explain.PartialDependence(ctx, fitted, rows.Data.X, s.Feature, s.Seed)
}
