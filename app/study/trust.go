package study

import (
	"context"

	"ecotone/ml"
	"ecotone/ml/trust"
)

// Calibration returns what turns a model's probabilities into how often it proves
// right on held-out rows. An empty name means what it does to Model.
func (s *Study) Calibration(ctx context.Context, model string) (*trust.Calibration, error) {
	held, err := s.HeldOut(ctx, model)
	if err != nil {
		return nil, err
	}
	rows, err := s.Rows(ctx)
	if err != nil {
		return nil, err
	}
	return remember(ctx, s.memo, s.calibrationKey(held.Pipeline), func() (*trust.Calibration, error) {
		return trust.Calibrate(rows.Answers(held))
	})
}

// Answers pairs a standing's held-out probabilities with the rows' classes.
func (r *Rows) Answers(held Standing) trust.Answers {
	return trust.Answers{Truth: r.Data.Y, Probabilities: held.Probabilities, Classes: r.Data.Classes}
}

// Familiarity returns what tells rows that are unlike the training rows. It is
// the same for every model, and an idle study works it out too.
func (s *Study) Familiarity(ctx context.Context) (*trust.Familiarity, error) {
	return s.familiarity(ctx, nil)
}

// FamiliarityAfter is Familiarity for points that have been through a model's steps, such as its components.
func (s *Study) FamiliarityAfter(ctx context.Context, m *Model) (*trust.Familiarity, error) {
	return s.familiarity(ctx, m.Candidate.Pipeline.Steps)
}

func (s *Study) familiarity(ctx context.Context, steps []ml.Step) (*trust.Familiarity, error) {
	rows, err := s.Rows(ctx)
	if err != nil {
		return nil, err
	}
	return remember(ctx, s.memo, s.familiarityKey()+ml.StepsKey(steps), func() (*trust.Familiarity, error) {
		var folds []int32 // where none can be made, each row is held out by itself
		if split, err := s.Split(ctx); err == nil {
			folds = split.Folds.Of
		}
		prepared, err := s.prepared(ctx, steps)
		if err != nil {
			return nil, err
		}
		d := rows.Data // without any rows that a step has added
		d.X, d.Names = prepared.Output.X.Slice(0, d.X.Rows), prepared.Output.Names
		return trust.NewFamiliarity(ctx, d, folds, s.recipe.Validation.RandomSeed())
	})
}
