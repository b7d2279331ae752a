package study

import (
	"context"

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
	rows, err := s.Rows(ctx)
	if err != nil {
		return nil, err
	}
	return remember(ctx, s.memo, s.familiarityKey(), func() (*trust.Familiarity, error) {
		var folds []int32 // where none can be made, each row is held out by itself
		if split, err := s.Split(ctx); err == nil {
			folds = split.Folds.Of
		}
		return trust.NewFamiliarity(ctx, rows.Data, folds, s.recipe.Validation.RandomSeed())
	})
}
