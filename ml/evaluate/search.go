package evaluate

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"sync"

	"ecotone/ml"
	"ecotone/ml/parallel"
	"ecotone/ml/progress"
)

// Outcome is a pipeline's result, or why it has none.
type Outcome struct {
	*Result
	Err error
}

// Search is the cross-validation of several pipelines on the same folds.
type Search struct {
	Data  ml.Dataset
	Folds Folds
	Seed  uint64
	// Keep, if set, says of which pipelines to keep the held-out probabilities.
	Keep func(pipeline int) bool
	// Done, if set, is told of each outcome as soon as it is known, one call at a time.
	Done func(pipeline int, o Outcome)
}

// Run fits every pipeline afresh outside each fold and predicts the rows in
// it. Work that pipelines have in common is done once in each fold. One that
// fails does not stop the others.
func (s Search) Run(ctx context.Context, pipelines []ml.Pipeline) ([]Outcome, error) {
	if err := s.Data.ValidateShape(); err != nil {
		return nil, err
	}
	if err := s.Folds.Validate(s.Data.X.Rows); err != nil {
		return nil, err
	}
	r := &run{Search: s, pipelines: pipelines, tallies: make([]tally, len(pipelines)), outcomes: make([]Outcome, len(pipelines))}
	all := make([]int, len(pipelines))
	for i := range all {
		all[i] = i
		r.tallies[i] = tally{predicted: make([]int32, s.Data.X.Rows), errs: make([]error, s.Folds.Count)}
		if pipelines[i].Model.Estimates() {
			r.tallies[i].estimates = slices.Repeat([]float64{math.NaN()}, s.Data.X.Rows)
		}
		if s.Keep != nil && s.Keep(i) {
			r.tallies[i].probabilities = make([]float32, s.Data.X.Rows*s.Data.Classes)
		}
	}
	r.meter = progress.Start(ctx, "Cross-validating", int64(unitsPerFit*len(pipelines)*s.Folds.Count))
	err := parallel.AtMost(ctx, s.Folds.Count, FoldsAtOnce(s.Data.Shape(), s.Folds.Count), func(fold int) error {
		defer collect(s.Data.Shape())
		train, held := s.Folds.Split(fold)
		own := stage{fold: fold, rows: held, train: s.Data.Take(train), held: s.Data.X.Take(held), use: ml.Spent}
		return r.descend(ctx, own, all)
	})
	return r.outcomes, err
}

// FoldsAtOnce returns how many folds a search works on together: one to a core, and any that would be left over at the end.
// Each holds its own copies of the data, so for a large table they are two, and the work within each keeps the other cores busy.
func FoldsAtOnce(data ml.Shape, folds int) int {
	const budget = 128 << 20 // bytes, for one copy in each
	cores := parallel.Cores()
	return min(folds, cores+folds%cores, max(2, int(budget/max(data.Bytes(), 1))))
}

// collect frees a fold's copies of a large table, so that the next fold reuses their memory.
// Getting more from the system takes far longer than a collection does.
func collect(data ml.Shape) {
	const large = 32 << 20 // bytes
	if data.Bytes() > large {
		runtime.GC()
	}
}

// unitsPerFit is a pipeline's share of the progress meter in one fold.
const unitsPerFit = 100

type run struct {
	Search
	pipelines []ml.Pipeline
	meter     *progress.Meter
	turn      sync.Mutex // held by a greedy model

	mu       sync.Mutex
	tallies  []tally
	outcomes []Outcome
}

// tally gathers one pipeline's folds.
type tally struct {
	predicted     []int32
	probabilities []float32
	estimates     []float64
	errs          []error
	finished      int
}

func (t *tally) record(row int, probabilities []float64) {
	t.predicted[row] = ml.Best(probabilities)
	if t.probabilities != nil {
		for class, p := range probabilities {
			t.probabilities[row*len(probabilities)+class] = float32(p)
		}
	}
}

// stage is one fold's rows after depth steps.
type stage struct {
	fold, depth int
	rows        []int // the held-out rows' places in the data
	train       ml.Dataset
	held        ml.Matrix
	use         ml.Use // of both, once the pipelines that are given the stage are done with it
}

// forBranch returns the stage as one of several branches from it sees it. Only the last may overwrite it.
func (at stage) forBranch(last bool) stage {
	if !last {
		at.use = ml.Kept
	}
	return at
}

// after returns the stage that a step leads to.
func (at stage) after(ctx context.Context, step ml.FittedStep, seed uint64) (next stage, err error) {
	next = stage{fold: at.fold, depth: at.depth + 1, rows: at.rows, use: ml.Spent}
	next.train, err = step.Training(progress.With(ctx, nil), at.train, at.use, seed)
	next.held = step.Transform(at.held, at.use)
	return next, err
}

// leading returns the stage with only its first columns, which have the given schema.
func (at stage) leading(schema ml.Schema) stage {
	at.train.Schema = schema
	at.train.X = at.train.X.Leading(len(schema), at.use)
	at.held = at.held.Leading(len(schema), at.use)
	return at
}

// descend finishes the given pipelines, whose steps so far are the same.
func (r *run) descend(ctx context.Context, at stage, members []int) error {
	var ended, continuing []int
	for _, m := range members {
		p := r.pipelines[m]
		var err error
		if len(p.Steps) == at.depth {
			if err = p.Model.Check(at.train.Shape()); err == nil {
				ended = append(ended, m)
			}
		} else if err = p.Steps[at.depth].Check(at.train); err == nil {
			continuing = append(continuing, m)
		}
		if err != nil {
			r.finish(ctx, at.fold, err, m)
		}
	}
	sweeps, together := partition(ended, func(m int) string { return r.pipelines[m].Model.SweepKey() }), 1
	if at.train.Shape().Bytes() < 1<<20 { // fits too short to be preempted would leave the last fold on one core
		together = 2
	}
	err := parallel.AtMost(ctx, len(sweeps), together, func(i int) error {
		part, done := r.meter.Part(ctx, int64(unitsPerFit*len(sweeps[i])))
		defer done()
		r.settle(part, at, sweeps[i])
		return nil
	})
	if err != nil {
		return err
	}
	sweeps = partition(continuing, func(m int) string { return r.pipelines[m].Steps[at.depth].SweepKey() })
	for i, sweep := range sweeps {
		if err := r.transform(ctx, at.forBranch(i == len(sweeps)-1), sweep); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// transform fits the next step of pipelines that can share that fit, and goes on with each variant.
func (r *run) transform(ctx context.Context, at stage, sweep []int) error {
	variants := partition(sweep, func(m int) string { return r.pipelines[m].Steps[at.depth].Key() })
	steps := make([]ml.Step, len(variants))
	for v, members := range variants {
		steps[v] = r.pipelines[members[0]].Steps[at.depth]
	}
	var fitted []ml.FittedStep
	err := parallel.Guard(func() (err error) {
		fitted, err = ml.FitSteps(progress.With(ctx, nil), at.train, steps...)
		return err
	})
	if err != nil {
		r.finish(ctx, at.fold, err, sweep...)
		return ctx.Err()
	}
	var next stage // it stays from the variant before, which is a wider one where the list ascends
	for v, members := range slices.Backward(variants) {
		nested, ok := fitted[v].Transformer.(ml.Nested)
		if ok && next.depth > 0 && nested.Leads(fitted[v+1].Transformer) {
			next = next.leading(fitted[v].Schema(at.train.Schema))
		} else {
			next, err = at.forBranch(v == 0).after(ctx, fitted[v], r.Seed)
		}
		if err != nil {
			r.finish(ctx, at.fold, err, members...)
			next = stage{}
			continue
		}
		if err := r.descend(ctx, next.forBranch(v == 0), members); err != nil {
			return err
		}
	}
	return nil
}

// settle ends the fold for models that can share one fit. If that fails, each is fitted alone, since one may be to blame.
func (r *run) settle(ctx context.Context, at stage, sweep []int) {
	err := parallel.Guard(func() error { return r.classify(ctx, at, sweep) })
	variants := partition(sweep, func(m int) string { return r.pipelines[m].Model.Key() })
	if err == nil || len(variants) == 1 {
		r.finish(ctx, at.fold, err, sweep...)
		return
	}
	for _, members := range variants {
		r.settle(progress.With(ctx, nil), at, members)
	}
}

// classify fits models that can share one fit, and predicts the held-out rows with each.
func (r *run) classify(ctx context.Context, at stage, sweep []int) error {
	if !ml.Finite(at.held.Data) {
		return errors.New("the steps turn a held-out value into one too large to use")
	}
	variants := partition(sweep, func(m int) string { return r.pipelines[m].Model.Key() })
	models := make([]ml.Model, len(variants))
	for v, members := range variants {
		models[v] = r.pipelines[members[0]].Model
	}
	if models[0].Kind.Greedy {
		r.turn.Lock()
		defer r.turn.Unlock()
	}
	ensemble, err := r.fit(ctx, at, models, sweep)
	if err != nil {
		return err
	}
	return ensemble.Ask(ctx, len(models), r.Data.Classes, at.held, func(first int, answers []ml.Matrix) {
		for v, members := range variants {
			for i := range answers[v].Rows {
				for _, m := range members {
					r.tallies[m].record(at.rows[first+i], answers[v].Row(i))
				}
			}
		}
	})
}

// fit fits a sweep's models. An estimator is alone in its sweep, and estimates the held-out rows here.
func (r *run) fit(ctx context.Context, at stage, models []ml.Model, sweep []int) (ml.Ensemble, error) {
	if !models[0].Estimates() {
		return ml.FitEnsemble(ctx, at.train, r.Seed, models...)
	}
	c, err := models[0].Fit(ctx, at.train, r.Seed)
	if err != nil {
		return nil, err
	}
	estimates, err := ml.Estimate(ctx, c, at.held)
	for i, row := range at.rows[:len(estimates)] {
		for _, m := range sweep {
			r.tallies[m].estimates[row] = estimates[i]
		}
	}
	return ml.EnsembleOf(c), err
}

// finish records that a fold has ended for the given pipelines, and settles those that have ended in all.
func (r *run) finish(ctx context.Context, fold int, err error, members ...int) {
	if ctx.Err() != nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, m := range members {
		t := &r.tallies[m]
		t.errs[fold] = err
		if t.finished++; t.finished < r.Folds.Count {
			continue
		}
		if failed := slices.IndexFunc(t.errs, func(err error) bool { return err != nil }); failed >= 0 {
			r.outcomes[m].Err = t.errs[failed]
		} else {
			r.outcomes[m].Result = NewResult(r.Data.Y, t.predicted, r.Data.Classes, r.Folds)
			r.outcomes[m].Probabilities, r.outcomes[m].Estimates = t.probabilities, t.estimates
		}
		if r.Done != nil {
			r.Done(m, r.outcomes[m])
		}
	}
}

// partition groups members by key, in order of first appearance.
func partition(members []int, key func(int) string) [][]int {
	keys := make([]string, len(members))
	for i, m := range members {
		keys[i] = key(m)
	}
	groups := groupRows(keys)
	for _, group := range groups {
		for i, place := range group {
			group[i] = members[place]
		}
	}
	return groups
}
