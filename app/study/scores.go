package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/app/words"
	"ecotone/ml"
	"ecotone/ml/evaluate"
	"ecotone/ml/parallel"
)

// outcomeSpec is a pipeline's held-out predictions.
type outcomeSpec struct {
	Validation validationSpec
	Pipeline   ml.Pipeline
}

// validationSpec is all that cross-validation takes but the pipelines.
type validationSpec struct {
	Rows  stage.Stage[*Rows]
	Split stage.Stage[*Split]
	Seed  uint64
}

func (s *Study) validationSpec() validationSpec {
	return validationSpec{Rows: s.rows, Split: s.split, Seed: s.recipe.Validation.RandomSeed()}
}

func (s *Study) outcomeStage(p ml.Pipeline) stage.Stage[*evaluate.Result] {
	return stage.New(outcomeSpec{Validation: s.validationSpec(), Pipeline: p})
}

// Compute scores one pipeline alone. Several share their work through run.
func (o outcomeSpec) Compute(ctx context.Context, c *stage.Cache) (*evaluate.Result, error) {
	if err := o.Validation.run(ctx, c, []ml.Pipeline{o.Pipeline}, nil, func() {}); err != nil {
		return nil, err
	}
	return stage.New(o).Peek(c)
}

// run cross-validates pipelines that take the same columns, and caches each outcome as it comes.
// It keeps the held-out probabilities of those whose keys are in keep.
func (v validationSpec) run(
	ctx context.Context, c *stage.Cache, pipelines []ml.Pipeline, keep map[string]bool, arrived func(),
) error {
	rows, err := v.Rows.Get(ctx, c)
	if err != nil {
		return err
	}
	split, err := v.Split.Get(ctx, c)
	if err != nil {
		return err
	}
	completed := slices.Clone(pipelines)
	for i, p := range pipelines {
		if p.Model.Kind.Input == "" {
			completed[i].Steps = rows.completed(p.Steps)
		}
	}
	_, err = evaluate.Search{
		Data: rows.DataFor(pipelines[0].Model.Kind), Folds: split.Folds, Seed: v.Seed,
		Keep: func(i int) bool { return keep[pipelines[i].Key()] },
		Done: func(i int, o evaluate.Outcome) {
			stage.New(outcomeSpec{Validation: v, Pipeline: pipelines[i]}).Put(c, o.Result, o.Err)
			arrived()
		},
	}.Run(ctx, completed)
	return err
}

// scoring says what a search does besides scoring.
type scoring struct {
	keep    []string // the models whose held-out probabilities are wanted
	arrived func()   // if set, is called after each candidate
}

// validations returns the study for each way that it is validated: its own, and then shuffled if it asks for that too.
func (s *Study) validations() []*Study {
	v := s.recipe.Validation
	if !v.AlsoShuffled {
		return []*Study{s}
	}
	shuffled := *s
	shuffled.split = s.splitStage(recipe.Validation{Folds: v.Folds, Seed: v.Seed, Shuffle: true})
	return []*Study{s, &shuffled}
}

func (s *Study) splitRows(ctx context.Context) (*Rows, *Split, error) {
	rows, err := s.Rows(ctx)
	if err != nil {
		return nil, nil, err
	}
	split, err := s.Split(ctx)
	return rows, split, err
}

// rank scores the candidates that have no scores yet, and returns them all.
func (s *Study) rank(ctx context.Context, candidates []recipe.Candidate, how scoring) (*Leaderboard, error) {
	rows, split, err := s.splitRows(ctx)
	if err != nil {
		return nil, err
	}
	refusal := func(c recipe.Candidate) error { return rows.checkMemory(c.Pipeline, split.Folds.Count) }
	if !s.idle {
		refused := func(c recipe.Candidate) bool { return refusal(c) != nil }
		pending := slices.DeleteFunc(s.unscored(candidates, how), refused)
		if effort := s.scoreEffort(ctx, rows, pending); effort > MaxEffort {
			return nil, fmt.Errorf("this search would take %s, %w", words.Roughly(effort), ErrTooLong)
		}
		if err := s.search(ctx, pending, how); err != nil {
			return nil, err
		}
	}
	mostlyOneClass := 3*slices.Max(rows.Data.Counts()) >= 2*len(rows.Source)
	board := &Leaderboard{Rows: rows, Split: split, ByF1: rows.RankByF1 || mostlyOneClass}
	for _, c := range candidates {
		result, err := s.outcomeStage(c.Pipeline).Peek(s.cache)
		if errors.Is(err, ErrPending) {
			err = cmp.Or(refusal(c), err)
		}
		outcome := evaluate.Outcome{Result: result, Err: s.blame(c, err)}
		board.Standings = append(board.Standings, Standing{Candidate: c, Outcome: outcome})
	}
	return board, nil
}

// search cross-validates the candidates. Those whose models take other columns make a search of their own.
func (s *Study) search(ctx context.Context, candidates []recipe.Candidate, how scoring) error {
	var inputs []string
	byInput := map[string][]ml.Pipeline{}
	keep := map[string]bool{} // by pipeline, since two models may come to the same one
	for _, c := range candidates {
		input := c.Pipeline.Model.Kind.Input
		if byInput[input] == nil {
			inputs = append(inputs, input)
		}
		byInput[input] = append(byInput[input], c.Pipeline)
		if slices.Contains(how.keep, c.Model) {
			keep[c.Pipeline.Key()] = true
		}
	}
	arrived := how.arrived
	if arrived == nil {
		arrived = func() {}
	}
	return parallel.Oversubscribe(ctx, len(inputs), func(i int) error {
		return s.validationSpec().run(ctx, s.cache, byInput[inputs[i]], keep, arrived)
	})
}

func (s *Study) unscored(candidates []recipe.Candidate, how scoring) []recipe.Candidate {
	return slices.DeleteFunc(slices.Clone(candidates), func(c recipe.Candidate) bool {
		result, err := s.outcomeStage(c.Pipeline).Peek(s.cache)
		if err != nil {
			return !errors.Is(err, ErrPending)
		}
		return result.Probabilities != nil || !slices.Contains(how.keep, c.Model)
	})
}
