package study

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"time"

	"ecotone/app/study/recipe"
	"ecotone/ml"
	"ecotone/ml/progress"
)

// Unlimited is the budget of a training that does everything.
const Unlimited = time.Duration(1<<63 - 1)

// Train fits and scores the models, calling arrived as each result comes in.
// It leaves pending whatever it expects to take longer than budget, and returns
// an estimate for that. A model that fails keeps its error for whoever asks for it.
func (s *Study) Train(ctx context.Context, budget time.Duration, arrived func()) (left time.Duration, err error) {
	rows, err := s.Rows(ctx)
	if err != nil {
		return 0, err
	}
	if _, err := s.candidates(); err != nil {
		return 0, err
	}
	// Models with nothing to search come first, since figures can show them at once.
	var quick []recipe.Candidate
	var fitting time.Duration
	for _, name := range s.recipe.ModelNames() {
		candidates, _ := s.candidatesOf(name)
		fit := s.fitEffort(ctx, rows, candidates)
		if len(candidates) == 1 && fit <= min(budget, time.Second) {
			_, _ = s.Model(ctx, name)
			arrived()
			fit = 0
		}
		if all := fit + s.scoreEffort(ctx, rows, candidates); all <= budget {
			quick, budget, fitting = append(quick, candidates...), budget-all, fitting+fit
		} else {
			left += all
		}
	}
	scoring := s.scoreEffort(ctx, rows, quick)
	meter := progress.Start(ctx, "Training", int64(scoring+fitting))
	part, done := meter.Part(ctx, int64(scoring))
	_, _ = s.rank(part, quick, arrived)
	done()
	var models []string
	for _, c := range quick {
		models = append(models, c.Model)
	}
	part, _ = meter.Part(ctx, int64(fitting))
	_, _ = s.Models(part, slices.Compact(models))
	arrived()
	return left, ctx.Err()
}

// fitEffort estimates the wait for one model's final fit, if it is still to do.
func (s *Study) fitEffort(ctx context.Context, rows *Rows, candidates []recipe.Candidate) time.Duration {
	if _, err := s.Idle().Model(ctx, candidates[0].Model); !errors.Is(err, ErrPending) {
		return 0
	}
	var longest time.Duration
	for _, c := range candidates {
		longest = max(longest, c.Pipeline.Model.Effort(rows.Data.Shape()))
	}
	return longest
}

// scoreEffort estimates the wait for the scores that the candidates still lack.
func (s *Study) scoreEffort(ctx context.Context, rows *Rows, candidates []recipe.Candidate) time.Duration {
	split, err := s.Split(ctx)
	if err != nil {
		return 0
	}
	shape := rows.Data.Shape()
	shape.Rows -= shape.Rows / split.Folds.Count
	sweeps := map[string]time.Duration{}
	for _, p := range s.unscored(candidates) {
		key := ml.StepsKey(p.Steps) + p.Model.SweepKey()
		sweeps[key] = max(sweeps[key], p.Model.Effort(shape))
	}
	total := 0.0
	for _, effort := range sweeps {
		total += float64(effort) * float64(split.Folds.Count) / float64(runtime.GOMAXPROCS(0))
	}
	return time.Duration(min(total, float64(1000*time.Hour)))
}
