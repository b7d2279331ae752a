package cli

import (
	"fmt"

	"ecotone/app/study"
	"ecotone/app/study/recipe"
	"ecotone/ml/evaluate"
)

type evaluateCommand struct {
	Recipe       string `arg:"" help:"A recipe, a study, or a data file to run the default recipe on."`
	JSON         bool   `help:"Print JSON, with confusion matrices."`
	CompareAll   bool   `help:"Add a model of every family, with good defaults."`
	ComparePaper bool   `help:"In an event study, add the cherry-blossom paper's SVMs and LSTM."`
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
	RankedBy   string   `json:"ranked_by"`
	Best       int      `json:"best"`
	Results    []result `json:"results"`
	Baselines  []result `json:"baselines"`
}

type result struct {
	Model  string         `json:"model"`
	Params map[string]any `json:"params"`
	Error  string         `json:"error,omitempty"`
	*evaluate.Scores
	WithinOneDay     *float64           `json:"within_one_day,omitempty"`
	MAEDays          map[string]float64 `json:"mae_days,omitempty"`
	Coverage         map[string]float64 `json:"coverage,omitempty"` // of the 80% intervals
	ShuffledAccuracy *float64           `json:"shuffled_accuracy,omitempty"`
	FoldAccuracy     []float64          `json:"fold_accuracy,omitempty"`
	Confusion        evaluate.Confusion `json:"confusion,omitempty"`
}

func (c *evaluateCommand) Run(s *session) error {
	st, err := s.open(c.Recipe)
	if err != nil {
		return err
	}
	if st, err = c.widen(s, st); err != nil {
		return err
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
		Rows: board.Rows.Data.X.Rows, Classes: board.Rows.ClassNames(), Validation: board.Split.How, Best: best, RankedBy: map[bool]string{false: "accuracy", true: "f1"}[board.ByF1],
		Results: results(board, board.Standings), Baselines: results(board, board.Baselines),
	})
}

// widen adds the models that the flags ask for.
func (c *evaluateCommand) widen(s *session, st *study.Study) (*study.Study, error) {
	if !c.CompareAll && !c.ComparePaper {
		return st, nil
	}
	rows, err := st.Rows(s.ctx)
	if err != nil {
		return nil, err
	}
	if c.ComparePaper && !st.Recipe().IsEventStudy() {
		return nil, study.LacksEvents
	}
	return st.With(st.Recipe().Edited(func(r *recipe.Recipe) {
		if c.CompareAll {
			rows.CompareAll(r)
		}
		if c.ComparePaper {
			rows.ComparePaper(r)
		}
	})), nil
}

func results(board *study.Leaderboard, standings []study.Standing) []result {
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
		if events := board.Rows.Sheet.Events; events != nil && s.Err == nil {
			if r.WithinOneDay, r.MAEDays = new(s.WithinOneDay()), board.MAE(s); s.Estimates != nil {
				r.Coverage = events.Coverage(s.Estimates)
			}
		}
		all[i] = r
	}
	return all
}
