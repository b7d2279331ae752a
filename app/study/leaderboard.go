package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"ecotone/app/study/recipe"
	"ecotone/ml"
	"ecotone/ml/evaluate"
	"ecotone/ml/parallel"
)

// Standing is how one candidate did on held-out rows. Its Err is ErrPending until that is known.
type Standing struct {
	recipe.Candidate
	evaluate.Outcome
	// Shuffled is its outcome in shuffled folds, if the recipe asks for those as well.
	Shuffled *evaluate.Outcome
}

// Leaderboard is the held-out scores of a study.
type Leaderboard struct {
	Rows      *Rows
	Split     *Split
	ByF1      bool       // ranked by macro F1 and not by accuracy, since one class is most of the rows
	Standings []Standing // in the recipe's order
	Baselines []Standing // what needs no learning, for comparison
}

// Leaderboard cross-validates every candidate. An idle study returns what is known so far.
func (s *Study) Leaderboard(ctx context.Context) (*Leaderboard, error) {
	candidates, err := s.candidates()
	if err != nil {
		return nil, err
	}
	var board *Leaderboard
	var simple []Standing
	err = parallel.Oversubscribe(ctx, 2, func(job int) (err error) {
		if job == 0 {
			board, err = s.rank(ctx, candidates, scoring{})
		} else {
			simple, err = s.baselines(ctx)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	board.Baselines = simple
	if twin := s.shuffledTwin(); twin != nil {
		shuffled, err := twin.rank(ctx, candidates, scoring{})
		if err != nil {
			return nil, err
		}
		for i := range board.Standings {
			board.Standings[i].Shuffled = &shuffled.Standings[i].Outcome
		}
	}
	return board, nil
}

// shuffledTwin returns the study with shuffled folds, if the recipe asks for their scores beside its own.
func (s *Study) shuffledTwin() *Study {
	v := s.recipe.Validation
	if !v.AlsoShuffled {
		return nil
	}
	twin := *s
	// FoldColumn stays, since it also keeps that column from being a feature.
	twin.recipe.Validation = recipe.Validation{Folds: v.Folds, Seed: v.Seed, FoldColumn: v.FoldColumn, Shuffle: true}
	return &twin
}

// HeldOut returns a model's standing with its held-out probabilities. An empty name means what it does to Model.
func (s *Study) HeldOut(ctx context.Context, name string) (Standing, error) {
	c, err := s.settle(ctx, name)
	if err != nil {
		return Standing{}, err
	}
	board, err := s.rank(ctx, []recipe.Candidate{c}, scoring{keep: []string{c.Model}})
	if err != nil {
		return Standing{}, err
	}
	standing := board.Standings[0]
	if standing.Err == nil && standing.Probabilities == nil {
		return standing, ErrPending
	}
	return standing, standing.Err
}

// scoring says what a search does besides scoring.
type scoring struct {
	keep    []string // the models whose held-out probabilities are wanted
	arrived func()   // if set, is called after each candidate
}

func (s *Study) candidates() ([]recipe.Candidate, error) {
	if len(s.recipe.Models) == 0 {
		return nil, s.recipe.Blame("model", LacksModel)
	}
	return s.recipe.Candidates()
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
	pending := slices.DeleteFunc(s.unscored(candidates, how), func(c recipe.Candidate) bool { return refusal(c) != nil })
	if len(pending) > 0 && !s.idle {
		if effort := s.scoreEffort(ctx, rows, pending); effort > MaxEffort {
			return nil, fmt.Errorf("this search would take %s, %w", Roughly(effort), ErrTooLong)
		}
		// Seasonal models take other columns, and so make a search of their own.
		err := parallel.Oversubscribe(ctx, 2, func(seasonal int) error {
			return s.search(ctx, rows, split, how, slices.DeleteFunc(slices.Clone(pending), func(c recipe.Candidate) bool {
				return (c.Pipeline.Model.Kind.Input == "") == (seasonal == 1)
			}))
		})
		if err != nil {
			return nil, err
		}
	}
	board := &Leaderboard{Rows: rows, Split: split, ByF1: rows.Sheet.Events != nil || 3*slices.Max(rows.Data.Counts()) >= 2*len(rows.Source)}
	for _, c := range candidates {
		result, err := recall[*evaluate.Result](s.memo, s.outcomeKey(c.Pipeline))
		if errors.Is(err, ErrPending) {
			err = cmp.Or(refusal(c), err)
		}
		board.Standings = append(board.Standings, Standing{Candidate: c, Outcome: evaluate.Outcome{Result: result, Err: s.blame(c, err)}})
	}
	return board, nil
}

// search cross-validates candidates that take the same columns, and keeps each outcome as it comes.
func (s *Study) search(ctx context.Context, rows *Rows, split *Split, how scoring, candidates []recipe.Candidate) error {
	if len(candidates) == 0 {
		return nil
	}
	// Two models may come to the same pipeline, and so share one outcome.
	pipelines, kept := make([]ml.Pipeline, len(candidates)), map[string]bool{}
	for i, c := range candidates {
		if pipelines[i] = c.Pipeline; slices.Contains(how.keep, c.Model) {
			kept[c.Pipeline.Key()] = true
		}
	}
	_, err := evaluate.Search{
		Data: rows.dataFor(pipelines[0]), Folds: split.Folds, Seed: s.recipe.Validation.RandomSeed(),
		Keep: func(i int) bool { return kept[pipelines[i].Key()] },
		Done: func(i int, o evaluate.Outcome) {
			if s.memo.put(s.outcomeKey(pipelines[i]), o.Result, o.Err); how.arrived != nil {
				how.arrived()
			}
		},
	}.Run(ctx, pipelines)
	return err
}

func (s *Study) unscored(candidates []recipe.Candidate, how scoring) []recipe.Candidate {
	return slices.DeleteFunc(slices.Clone(candidates), func(c recipe.Candidate) bool {
		result, err := recall[*evaluate.Result](s.memo, s.outcomeKey(c.Pipeline))
		if err != nil {
			return !errors.Is(err, ErrPending)
		}
		return result.Probabilities != nil || !slices.Contains(how.keep, c.Model)
	})
}

// merit is the score that ranks a standing, below 0 if it has none.
func (b *Leaderboard) merit(s Standing) float64 {
	if s.Err != nil {
		return -1
	}
	if b.ByF1 {
		return s.F1
	}
	return s.Accuracy
}

// Order returns the indices of the standings, best first. Of equals, the earlier leads.
func (b *Leaderboard) Order() []int {
	order := make([]int, len(b.Standings))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(b.merit(b.Standings[j]), b.merit(b.Standings[i])) })
	return order
}

// Complete reports whether no standing is pending.
func (b *Leaderboard) Complete() bool {
	return !slices.ContainsFunc(b.Standings, func(s Standing) bool {
		return errors.Is(s.Err, ErrPending) || s.Shuffled != nil && errors.Is(s.Shuffled.Err, ErrPending)
	})
}

// Best returns the index of the best standing. It fails if some are pending, or if all failed.
func (b *Leaderboard) Best() (int, error) {
	if !b.Complete() {
		return 0, ErrPending
	}
	best := b.Order()[0]
	return best, b.Standings[best].Err
}
