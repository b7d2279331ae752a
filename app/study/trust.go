package study

import (
	"context"

	"ecotone/app/stage"
	"ecotone/ml"
	"ecotone/ml/evaluate"
	"ecotone/ml/trust"
)

// Calibration returns what turns a model's probabilities into how often it proves
// right on held-out rows. An empty name means what it does to Model.
func (s *Study) Calibration(ctx context.Context, model string) (*trust.Calibration, error) {
	held, err := s.HeldOut(ctx, model)
	if err != nil {
		return nil, err
	}
	return Get(ctx, s, stage.Byproduct(calibrationSpec{Rows: s.rows, Outcome: s.outcomeStage(held.Pipeline)}))
}

type calibrationSpec struct {
	Rows    stage.Stage[*Rows]
	Outcome stage.Stage[*evaluate.Result] // with its probabilities
}

func (s calibrationSpec) Compute(ctx context.Context, c *stage.Cache) (*trust.Calibration, error) {
	rows, err := s.Rows.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	result, err := s.Outcome.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	return trust.Calibrate(rows.Answers(result))
}

// Answers pairs a result's held-out probabilities with the classes of the rows that have them.
func (r *Rows) Answers(held *evaluate.Result) trust.Answers {
	return trust.Answers{
		Truth:         evaluate.Scored(held.Folds, r.Data.Y),
		Probabilities: evaluate.Scored(held.Folds, held.Probabilities),
		Classes:       r.Data.Classes,
	}
}

// Familiarity returns what tells rows that are unlike the training rows. It is
// the same for every model, and an idle study works it out too.
func (s *Study) Familiarity(ctx context.Context) (*trust.Familiarity, error) {
	return s.familiarity(ctx, stage.Stage[*ml.Prepared]{})
}

// FamiliarityAfter is Familiarity for points that have been through a model's steps, such as its components.
func (s *Study) FamiliarityAfter(ctx context.Context, m *Model) (*trust.Familiarity, error) {
	return s.familiarity(ctx, s.preparedStage(m.Candidate.Pipeline.Steps))
}

func (s *Study) familiarity(ctx context.Context, after stage.Stage[*ml.Prepared]) (*trust.Familiarity, error) {
	return Get(ctx, s, stage.Byproduct(familiaritySpec{Validation: s.validationSpec(), After: after}))
}

type familiaritySpec struct {
	Validation validationSpec
	After      stage.Stage[*ml.Prepared] // not set for the features themselves
}

func (f familiaritySpec) Compute(ctx context.Context, c *stage.Cache) (*trust.Familiarity, error) {
	rows, err := f.Validation.Rows.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	var folds []int32 // where none can be made, each row is held out by itself
	if split, err := f.Validation.Split.Get(ctx, c); err == nil {
		folds = split.Folds.Of
	}
	d, gaps := rows.Data, rows.Filled
	if f.After.IsSet() {
		prepared, err := f.After.Get(ctx, c)
		if err != nil {
			return nil, err
		}
		d.X = prepared.Output.X.Slice(0, d.X.Rows) // without any rows that a step has added
		d.Schema = prepared.Output.Schema
		gaps = nil
	}
	return trust.NewFamiliarity(ctx, d, gaps, folds, f.Validation.Seed)
}
