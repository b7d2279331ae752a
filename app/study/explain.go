package study

import (
	"context"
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
)

// Importance is how far a model's held-out score falls when each feature, or each group of them, is shuffled.
type Importance struct {
	Features       []float64 // in the order of the rows' schema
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
	sets := rows.columnSets()
	affordable := 1 + importanceEffort/max(rows.effort(s.Pipeline, 1), time.Millisecond)
	permutation := explain.Permutation{
		Data:  rows.Data,
		Folds: split.Folds,
		Fits:  min(int(affordable), split.Folds.Count),
		Sets:  sets,
		Draws: min(max(importanceDraws/len(sets), leastDraws), mostDraws),
		Score: s.score,
		Seed:  s.Validation.Seed,
	}
	found, err := permutation.Run(ctx, ml.Pipeline{Steps: rows.completed(s.Pipeline.Steps), Model: s.Pipeline.Model})
	if err != nil {
		return nil, err
	}
	features := len(rows.Data.Schema)
	return &Importance{
		Features: found.Falls[:features], Groups: found.Falls[features:],
		ByF1: s.ByF1, Rows: found.Rows, Shuffles: found.Shuffles, Fits: permutation.Fits,
	}, nil
}

func (s importanceSpec) score(scores evaluate.Scores) float64 {
	if s.ByF1 {
		return scores.F1
	}
	return scores.Accuracy
}

// columnSets returns the column of each feature alone, and then the columns of each group.
func (r *Rows) columnSets() [][]int {
	var sets [][]int
	for j := range r.Data.Schema {
		sets = append(sets, []int{j})
	}
	for _, g := range r.Groups() {
		var set []int
		for _, name := range g.Columns {
			set = append(set, r.Data.Schema.Index(name))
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
