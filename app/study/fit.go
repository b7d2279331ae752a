package study

import (
	"context"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/ml"
	"ecotone/ml/progress"
)

// preparedSpec is the rows after some steps, which are fitted on all of them.
type preparedSpec struct {
	Rows  stage.Stage[*Rows]
	Steps []ml.Step
	Seed  uint64
}

func (s *Study) preparedStage(steps []ml.Step) stage.Stage[*ml.Prepared] {
	return stage.New(preparedSpec{Rows: s.rows, Steps: steps, Seed: s.recipe.Validation.RandomSeed()})
}

func (p preparedSpec) Compute(ctx context.Context, c *stage.Cache) (*ml.Prepared, error) {
	rows, err := p.Rows.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	return ml.Prepare(ctx, rows.Data, rows.completed(p.Steps), p.Seed)
}

// Prepared returns the training rows after the steps that all models have,
// fitted on all rows and with the first value of any list.
func (s *Study) Prepared(ctx context.Context) (*ml.Prepared, error) {
	steps, err := s.recipe.SharedSteps()
	if err != nil {
		return nil, err
	}
	if _, err := s.Rows(ctx); err != nil {
		return nil, err
	}
	p, err := s.preparedStage(steps).Get(ctx, s.cache)
	return p, s.blame(recipe.Candidate{Pipeline: ml.Pipeline{Steps: steps}}, err)
}

// fitSpec is a pipeline fitted on all rows.
type fitSpec struct {
	Rows     stage.Stage[*Rows]
	Prepared stage.Stage[*ml.Prepared]
	Model    ml.Model
	Seed     uint64
}

func (s *Study) fitSpec(p ml.Pipeline) fitSpec {
	seed := s.recipe.Validation.RandomSeed()
	return fitSpec{Rows: s.rows, Prepared: s.preparedStage(p.Steps), Model: p.Model, Seed: seed}
}

func (s *Study) fitStage(p ml.Pipeline) stage.Stage[*ml.Fitted] { return stage.New(s.fitSpec(p)) }

func (f fitSpec) Compute(ctx context.Context, c *stage.Cache) (*ml.Fitted, error) {
	if f.Model.Kind.Input != "" {
		rows, err := f.Rows.Get(ctx, c)
		if err != nil {
			return nil, err
		}
		return ml.Pipeline{Model: f.Model}.Fit(ctx, rows.DataFor(f.Model.Kind), f.Seed)
	}
	prepared, err := f.Prepared.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	loss := f.lossStage()
	watched := progress.WithLoss(ctx, func(soFar []float64) {
		loss.Put(c, soFar, nil)
		progress.Loss(ctx, soFar)
	})
	return prepared.Fit(watched, f.Model, f.Seed)
}

// lossSpec is the training loss so far of a fit that is under way. The fit puts it there.
type lossSpec struct{ Fit stage.Stage[*ml.Fitted] }

func (f fitSpec) lossStage() stage.Stage[[]float64] {
	return stage.Byproduct(lossSpec{Fit: stage.New(f)})
}

func (lossSpec) Compute(context.Context, *stage.Cache) ([]float64, error) { return nil, ErrPending }
