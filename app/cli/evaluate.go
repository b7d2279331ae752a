package cli

import (
	"fmt"

	"ecotone/app/study"
	"ecotone/ml/evaluate"
)

type evaluateCommand struct {
	Recipe     string `arg:"" help:"A recipe, a study, or a data file to run the default recipe on."`
	JSON       bool   `help:"Print JSON, with confusion matrices."`
	CompareAll bool   `help:"Add a model of every family, with good defaults."`
}

func (*evaluateCommand) Help() string {
	return `Scores come from the pooled held-out predictions. Precision, recall and F1 are macro averages.

Examples:

  ecotone evaluate recipe.toml
  ecotone evaluate recipe.toml --json > scores.json`
}

type evaluation struct {
	Rows       int      `json:"rows"`
	Classes    []string `json:"classes"`
	Validation string   `json:"validation"`
	Best       int      `json:"best"`
	Results    []result `json:"results"`
	Baselines  []result `json:"baselines"`
}

type result struct {
	Model  string         `json:"model"`
	Params map[string]any `json:"params"`
	Error  string         `json:"error,omitempty"`
	*evaluate.Scores
	ShuffledAccuracy *float64           `json:"shuffled_accuracy,omitempty"`
	FoldAccuracy     []float64          `json:"fold_accuracy,omitempty"`
	Confusion        evaluate.Confusion `json:"confusion,omitempty"`
}

func (c *evaluateCommand) Run(s *session) error {
	st, err := s.open(c.Recipe)
	if err != nil {
		return err
	}
	if c.CompareAll {
		rows, err := st.Rows(s.ctx)
		if err != nil {
			return err
		}
		st = st.With(st.Recipe().Edited(rows.CompareAll))
	}
	s.warnIfLong(st)
	board, err := st.Leaderboard(s.ctx)
	if err != nil {
		return err
	}
	best, err := board.Best()
	if err != nil {
		return err
	}
	if !c.JSON {
		fmt.Fprintf(s.out(), "%s. %s\n\n", board.Rows.Summary(), board.Verdict())
		return printListing(s.out(), board.Listing())
	}
	for _, standing := range board.Standings {
		if standing.Err != nil {
			s.note(fmt.Sprintf("%s failed: %v", standing, standing.Err))
		}
	}
	return printJSON(s.out(), evaluation{
		Rows: board.Rows.Data.X.Rows, Classes: board.Rows.ClassNames(), Validation: board.Split.How, Best: best,
		Results: results(board.Standings), Baselines: results(board.Baselines),
	})
}

func results(standings []study.Standing) []result {
	all := make([]result, len(standings))
	for i, s := range standings {
		r := result{Model: s.Model, Params: map[string]any{}}
		for _, choice := range s.Choices {
			r.Params[choice.Key] = choice.Value
		}
		if s.Err != nil {
			r.Error = s.Err.Error()
		} else {
			r.Scores, r.FoldAccuracy, r.Confusion = &s.Scores, s.FoldAccuracy, s.Confusion
		}
		if s.Shuffled != nil && s.Shuffled.Err == nil {
			r.ShuffledAccuracy = &s.Shuffled.Accuracy
		}
		all[i] = r
	}
	return all
}
