package study

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/ml/evaluate"
	"ecotone/ml/parallel"
)

// Standing is how one candidate did on held-out rows. Its Err is ErrPending until that is known.
type Standing struct {
	recipe.Candidate
	evaluate.Outcome
	// Shuffled is its outcome in shuffled folds, if the recipe asks for those as well.
	Shuffled *evaluate.Outcome

	// A whole leaderboard adds these.
	Interval [2]float64 // of the accuracy, at 95%
	Tie      bool       // it is not the best, but cannot be told from it
}

// Leaderboard is the held-out scores of a study.
type Leaderboard struct {
	Rows      *Rows
	Split     *Split
	ByF1      bool       // ranked by macro F1 and not by accuracy, since one class is most of the rows
	Standings []Standing // in the recipe's order
	Baselines []Standing // what needs no learning, for comparison
	Corrected float64    // the best one's accuracy, less the luck of being chosen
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
			baselines := baselinesSpec{Rows: s.rows, Split: s.split, Labels: s.recipe.Labels}
			simple, err = Get(ctx, s, stage.Byproduct(baselines))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	board.Baselines = simple
	board.addSpread(s.recipe.Validation.RandomSeed())
	for _, v := range s.validations()[1:] {
		shuffled, err := v.rank(ctx, candidates, scoring{})
		if err != nil {
			return nil, err
		}
		for i := range board.Standings {
			board.Standings[i].Shuffled = &shuffled.Standings[i].Outcome
		}
	}
	return board, nil
}

// Titled returns a leaderboard only for showing, whose candidates have titles in place of the recipe's names.
func (b *Leaderboard) Titled() *Leaderboard {
	titled := *b
	titled.Standings = slices.Clone(b.Standings)
	for i, s := range b.Standings {
		titled.Standings[i].Candidate = s.Titled()
	}
	return &titled
}

// Standing returns a model's best candidate with its scores. An empty name means what it does to Model.
func (s *Study) Standing(ctx context.Context, name string) (Standing, error) {
	c, err := s.Settle(ctx, name)
	if err != nil {
		return Standing{}, err
	}
	board, err := s.rank(ctx, []recipe.Candidate{c}, scoring{})
	if err != nil {
		return Standing{}, err
	}
	return board.Standings[0], board.Standings[0].Err
}

// HeldOut returns a model's standing with its held-out probabilities. An empty name means what it does to Model.
func (s *Study) HeldOut(ctx context.Context, name string) (Standing, error) {
	c, err := s.Settle(ctx, name)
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

// Score is one of a domain's own measures of a result.
type Score struct {
	Field    string  // its name in JSON
	Part     string  // if the field is an object, its name in that
	Header   string  // of its column on the leaderboard; empty if it has none
	Value    float64 // NaN if the result has none
	Decimals int
}

// Scores returns the domains' measures of a result.
func (b *Leaderboard) Scores(result *evaluate.Result) []Score {
	var scores []Score
	for _, d := range b.Rows.Sheet.domains.list {
		if d.Scores != nil {
			scores = append(scores, d.Scores(b.Rows, result)...)
		}
	}
	return scores
}

// Merit is the score that ranks a standing, below 0 if it has none.
func (b *Leaderboard) Merit(s Standing) float64 {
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
	merit := func(i int) float64 { return b.Merit(b.Standings[i]) }
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(merit(j), merit(i)) })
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
