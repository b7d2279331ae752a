package study

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"ecotone/app/study/recipe"
	"ecotone/ml"
	"ecotone/ml/evaluate"
)

// Standing is how one candidate did on held-out rows. Its Err is ErrPending until that is known.
type Standing struct {
	recipe.Candidate
	evaluate.Outcome
}

// Leaderboard is the held-out scores of a study.
type Leaderboard struct {
	Rows      *Rows
	Split     *Split
	Standings []Standing // in the recipe's order
	Baselines []Standing // what needs no learning, for comparison
}

// Leaderboard cross-validates every candidate. An idle study returns what is known so far.
func (s *Study) Leaderboard(ctx context.Context) (*Leaderboard, error) {
	candidates, err := s.candidates()
	if err != nil {
		return nil, err
	}
	board, err := s.rank(ctx, candidates, func() {})
	if err == nil {
		board.Baselines = baselines(board.Rows, board.Split.Folds)
	}
	return board, err
}

func (s *Study) candidates() ([]recipe.Candidate, error) {
	if len(s.recipe.Models) == 0 {
		return nil, s.recipe.Blame("model", LacksModel)
	}
	return s.recipe.Candidates()
}

// rank scores the candidates that have no scores yet, calling arrived after each, and returns them all.
func (s *Study) rank(ctx context.Context, candidates []recipe.Candidate, arrived func()) (*Leaderboard, error) {
	rows, err := s.Rows(ctx)
	if err != nil {
		return nil, err
	}
	split, err := s.Split(ctx)
	if err != nil {
		return nil, err
	}
	if pending := s.unscored(candidates); len(pending) > 0 && !s.idle {
		search := evaluate.Search{Data: rows.Data, Folds: split.Folds, Seed: s.recipe.Validation.RandomSeed(), Done: func(i int, o evaluate.Outcome) {
			s.memo.put(s.outcomeKey(pending[i]), o.Result, o.Err)
			arrived()
		}}
		if _, err := search.Run(ctx, pending); err != nil {
			return nil, err
		}
	}
	board := &Leaderboard{Rows: rows, Split: split}
	for _, c := range candidates {
		result, err := recall[*evaluate.Result](s.memo, s.outcomeKey(c.Pipeline))
		board.Standings = append(board.Standings, Standing{Candidate: c, Outcome: evaluate.Outcome{Result: result, Err: s.blame(c, err)}})
	}
	return board, nil
}

func (s *Study) unscored(candidates []recipe.Candidate) []ml.Pipeline {
	var pending []ml.Pipeline
	for _, c := range candidates {
		if !s.memo.has(s.outcomeKey(c.Pipeline)) {
			pending = append(pending, c.Pipeline)
		}
	}
	return pending
}

// merit is the score that ranks a standing, below 0 if it has none.
func (b *Leaderboard) merit(s Standing) float64 {
	if s.Err != nil {
		return -1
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
	return !slices.ContainsFunc(b.Standings, func(s Standing) bool { return errors.Is(s.Err, ErrPending) })
}

// Best returns the index of the best standing. It fails if some are pending, or if all failed.
func (b *Leaderboard) Best() (int, error) {
	if !b.Complete() {
		return 0, ErrPending
	}
	best := b.Order()[0]
	return best, b.Standings[best].Err
}
