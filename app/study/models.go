package study

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"ecotone/app/recipe"
	"ecotone/ml"
	"ecotone/ml/names"
	"ecotone/ml/parallel"
	"ecotone/ml/progress"
)

// Model is one of the recipe's models, with its best candidate fitted on all rows.
type Model struct {
	Candidate recipe.Candidate
	*ml.Fitted
}

// Name returns the model's name in the recipe.
func (m *Model) Name() string { return m.Candidate.Model }

// Title returns the model's name for people, with the values that the recipe gives it or its search chose.
func (m *Model) Title() string { return m.Settled().Title() }

// Settled returns the model's candidate, with every value that the recipe gives the model among its choices.
func (m *Model) Settled() recipe.Candidate {
	c := m.Candidate
	ofModel := func(choice recipe.Choice) bool { return choice.Entry == len(c.Pipeline.Steps) }
	c.Choices = slices.DeleteFunc(slices.Clone(c.Choices), ofModel)
	for _, p := range c.Pipeline.Model.Kind.Params {
		if value := c.Pipeline.Model.Values[p.Name]; value != nil {
			c.Choices = append(c.Choices, recipe.Choice{Entry: len(c.Pipeline.Steps), Param: p.Name, Value: value})
		}
	}
	return c
}

// Model returns the named model, after settling its search. An empty name
// means the chosen model, or the only one, or else the one that scores best.
func (s *Study) Model(ctx context.Context, name string) (*Model, error) {
	c, err := s.Settle(ctx, name)
	if err != nil {
		return nil, err
	}
	fit := s.fitStage(c.Pipeline)
	if rows, err := s.Rows(ctx); err == nil && !fit.Known(s.cache) {
		if err := rows.checkMemory(c.Pipeline, 1); err != nil {
			return nil, s.blame(c, err)
		}
	}
	if s.idle && !fit.Known(s.cache) {
		return nil, ErrPending
	}
	fitted, err := fit.Get(ctx, s.cache)
	if err != nil {
		return nil, s.blame(c, err)
	}
	return &Model{Candidate: c, Fitted: fitted}, nil
}

// Loss returns a network's training loss in each pass: so far, if it is being fitted.
func (s *Study) Loss(ctx context.Context, name string) (loss []float64, final bool, err error) {
	m, err := s.Model(ctx, name)
	if err == nil {
		if iterative, ok := m.Classifier.(ml.Iterative); ok {
			loss = iterative.Loss()
		}
		return loss, true, nil
	}
	if c, unsettled := s.Settle(ctx, name); unsettled == nil && errors.Is(err, ErrPending) {
		loss, err = s.fitSpec(c.Pipeline).lossStage().Peek(s.cache)
	}
	return loss, false, err
}

func (s *Study) candidates() ([]recipe.Candidate, error) {
	if len(s.recipe.Models) == 0 {
		return nil, s.recipe.Blame("model", LacksModel)
	}
	return s.recipe.Candidates()
}

// Candidates returns the candidates of the named model, or of all for an empty name.
func (s *Study) Candidates(name string) ([]recipe.Candidate, error) {
	candidates, err := s.candidates()
	if err != nil || name == "" {
		return candidates, err
	}
	i, err := names.Find("model", name, s.recipe.ModelNames())
	if err != nil {
		return nil, err
	}
	ofAnother := func(c recipe.Candidate) bool { return c.Model != s.recipe.Models[i].Name }
	return slices.DeleteFunc(candidates, ofAnother), nil
}

// Settle returns a model's best candidate, cross-validating only if it has several.
func (s *Study) Settle(ctx context.Context, name string) (recipe.Candidate, error) {
	candidates, err := s.Candidates(cmp.Or(name, s.recipe.Chosen()))
	if err != nil {
		return recipe.Candidate{}, err
	}
	if _, err := s.Rows(ctx); err != nil || len(candidates) == 1 {
		return candidates[0], err
	}
	board, err := s.rank(ctx, candidates, scoring{})
	if err != nil {
		return recipe.Candidate{}, err
	}
	best, err := board.Best()
	return candidates[best], err
}

// Models returns the named models, fitted side by side.
func (s *Study) Models(ctx context.Context, names []string) ([]*Model, error) {
	if len(names) == 0 {
		return nil, s.recipe.Blame("model", LacksModel)
	}
	// One search for them all shares more work than one for each.
	var searched []recipe.Candidate
	for _, name := range names {
		candidates, err := s.Candidates(name)
		if err != nil {
			return nil, err
		}
		if len(candidates) > 1 {
			searched = append(searched, candidates...)
		}
	}
	if len(searched) > 0 {
		_, _ = s.rank(ctx, searched, scoring{}) // a failure comes up again below, for the models that it concerns
	}
	models, errs := make([]*Model, len(names)), make([]error, len(names))
	meter := progress.Start(ctx, "Training", int64(100*len(names)))
	err := parallel.For(ctx, len(names), func(i int) error {
		part, done := meter.Part(ctx, 100)
		defer done()
		models[i], errs[i] = s.Model(part, names[i]) // one that fails must not stop the others
		return nil
	})
	return models, cmp.Or(err, cmp.Or(errs...))
}
