package study

import (
	"context"
	"errors"
	"slices"
	"time"

	"ecotone/app/recipe"
	"ecotone/ml"
	"ecotone/ml/parallel"
	"ecotone/ml/progress"
)

const (
	// Unlimited is the budget of a training that does everything.
	Unlimited = time.Duration(1<<63 - 1)
	// MaxEffort is the longest that a search may be expected to take.
	MaxEffort = 72 * time.Hour
)

// plan is the work of one call to Train.
type plan struct {
	candidates      []recipe.Candidate
	plain, searched []string // the models with one candidate, and with several
	fitting         time.Duration
}

// Train fits and scores the models, calling arrived, unless it is nil, as results and losses come in.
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
	if arrived == nil {
		arrived = func() {}
	} else {
		ctx = progress.WithLoss(ctx, func([]float64) { arrived() })
		s.fitQuickest(ctx, rows, budget, arrived)
	}

	var p plan
	for _, name := range s.recipe.ModelNames() {
		candidates, _ := s.Candidates(name)
		fit := s.fitEffort(ctx, rows, candidates)
		var how scoring
		if _, err := s.Idle().HeldOut(ctx, name); errors.Is(err, ErrPending) {
			how.keep = []string{name}
		}
		effort := fit + s.effort(ctx, rows, candidates, how)
		if effort > budget {
			left += effort
			continue
		}
		budget -= effort
		p.fitting += fit
		p.candidates = append(p.candidates, candidates...)
		if len(candidates) == 1 {
			p.plain = append(p.plain, name)
		} else {
			p.searched = append(p.searched, name)
		}
	}
	return left, s.carryOut(ctx, rows, p, arrived)
}

// fitQuickest fits what takes a moment, ahead of any scoring, since figures can show it at once.
func (s *Study) fitQuickest(ctx context.Context, rows *Rows, budget time.Duration, arrived func()) {
	for _, name := range s.recipe.ModelNames() {
		candidates, _ := s.Candidates(name)
		if len(candidates) == 1 && s.fitEffort(ctx, rows, candidates) <= min(budget, time.Second) {
			_, _ = s.Model(ctx, name)
			arrived()
		}
	}
}

func (s *Study) carryOut(ctx context.Context, rows *Rows, p plan, arrived func()) error {
	how := scoring{keep: p.plain, arrived: arrived}
	meter := progress.Start(ctx, "Training", int64(s.effort(ctx, rows, p.candidates, how)+p.fitting))
	err := parallel.Oversubscribe(ctx, 2, func(job int) error {
		defer arrived()
		if job == 0 {
			part, done := meter.Part(ctx, int64(p.fitting))
			defer done()
			_, _ = s.Models(part, p.plain)
			return nil
		}
		for _, v := range s.validations() {
			part, done := meter.Part(ctx, int64(v.scoreEffort(ctx, rows, v.unscored(p.candidates, how))))
			if _, err := v.rank(part, p.candidates, how); errors.Is(err, ErrTooLong) {
				return err
			}
			done()
			how.keep = nil
		}
		return nil
	})
	if err != nil {
		return err
	}
	_, _ = s.Models(ctx, p.searched)
	arrived()
	for _, name := range p.searched {
		_, _ = s.HeldOut(ctx, name)
	}
	return ctx.Err()
}

// ErrTooLong is the refusal of a search that would take over MaxEffort.
var ErrTooLong = errors.New("too long to finish; shorten its lists, or use fewer rows")

// Effort estimates the wait for the scores that the study still lacks.
func (s *Study) Effort(ctx context.Context) time.Duration {
	rows, err := s.Rows(ctx)
	if err != nil {
		return 0
	}
	candidates, _ := s.candidates()
	return s.effort(ctx, rows, candidates, scoring{})
}

// IsQuick reports whether all the models can be fitted in seconds. Unlike Effort, it need not choose the folds.
func (s *Study) IsQuick(ctx context.Context) bool {
	rows, err := s.Rows(ctx)
	if err != nil {
		return true
	}
	candidates, _ := s.candidates()
	seconds := 0.0
	for _, c := range candidates {
		seconds += rows.effort(c.Pipeline, 1).Seconds()
	}
	return seconds < 10
}

// effort estimates the wait for the scores that the candidates lack, in every validation.
func (s *Study) effort(ctx context.Context, rows *Rows, candidates []recipe.Candidate, how scoring) time.Duration {
	var total time.Duration
	for _, v := range s.validations() {
		total += v.scoreEffort(ctx, rows, v.unscored(candidates, how))
		how.keep = nil
	}
	return total
}

// fitEffort estimates the wait for one model's final fit, if it is still to do.
func (s *Study) fitEffort(ctx context.Context, rows *Rows, candidates []recipe.Candidate) time.Duration {
	if _, err := s.Idle().Model(ctx, candidates[0].Model); !errors.Is(err, ErrPending) {
		return 0
	}
	var longest time.Duration
	for _, c := range candidates {
		longest = max(longest, rows.effort(c.Pipeline, 1))
	}
	return longest
}

// scoreEffort estimates the wait for cross-validating the candidates.
func (s *Study) scoreEffort(ctx context.Context, rows *Rows, candidates []recipe.Candidate) time.Duration {
	split, err := s.Split(ctx)
	if err != nil {
		return 0
	}
	sweeps := map[string]time.Duration{}
	for _, c := range candidates {
		key := ml.StepsKey(c.Pipeline.Steps) + c.Pipeline.Model.SweepKey()
		sweeps[key] = max(sweeps[key], rows.effort(c.Pipeline, 1-1/float64(split.Folds.Count)))
	}
	total := 0.0
	for _, effort := range sweeps {
		total += float64(effort) * float64(split.Folds.Count) / float64(parallel.Cores())
	}
	return time.Duration(min(total, float64(1000*time.Hour)))
}

// effort estimates one core's time for a pipeline on a share of the rows.
func (r *Rows) effort(p ml.Pipeline, share float64) time.Duration {
	return p.Model.Effort(r.shapeFor(p, share))
}

// shapeFor returns about the shape of what a pipeline's model learns from, given a share of the rows.
func (r *Rows) shapeFor(p ml.Pipeline, share float64) ml.Shape {
	shape := r.Data.Shape()
	if slices.ContainsFunc(p.Steps, func(s ml.Step) bool { return s.Kind.Resample != nil }) {
		shape.Rows = shape.Classes * slices.Max(r.Data.Counts())
	}
	for _, s := range p.Steps {
		if s.Values.Has("components") && len(s.Columns) == 0 && !s.Values.Bool("keep") {
			shape.Features = min(shape.Features, s.Values.Int("components"))
		}
	}
	shape.Rows = int(float64(shape.Rows) * share)
	return shape
}
