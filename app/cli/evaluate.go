package cli

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/ml/evaluate"
)

type evaluateCommand struct {
	Recipe     string `arg:"" help:"A recipe, a study, or a data file to run the default recipe on."`
	JSON       bool   `help:"Print JSON, with confusion matrices."`
	CompareAll bool   `help:"Add a model of every family, with good defaults."`
	paperFlag
}

func (*evaluateCommand) Help() string {
	return `Scores come from the pooled held-out predictions. Precision, recall and F1 are macro averages.

Examples:

  ecotone evaluate recipe.toml
  ecotone evaluate recipe.toml --json > scores.json`
}

type evaluation struct {
	Rows       int      `json:"rows"`
	Label      string   `json:"label"`
	Features   []string `json:"features"`
	Classes    []string `json:"classes"`
	Validation string   `json:"validation"`
	Warnings   []string `json:"warnings"`
	RankedBy   string   `json:"ranked_by"`
	Best       int      `json:"best"`
	Corrected  float64  `json:"corrected_accuracy"`
	Results    []result `json:"results"`
	Baselines  []result `json:"baselines"`
}

type result struct {
	Model  string         `json:"model"`
	Params map[string]any `json:"params"`
	Error  string         `json:"error,omitempty"`
	*evaluate.Scores
	Interval         []float64          `json:"accuracy_interval,omitempty"`
	Tie              bool               `json:"tie,omitempty"`
	Corrected        *float64           `json:"corrected_accuracy,omitempty"` // of the best
	ShuffledAccuracy *float64           `json:"shuffled_accuracy,omitempty"`
	FoldAccuracy     []float64          `json:"fold_accuracy,omitempty"`
	Confusion        evaluate.Confusion `json:"confusion,omitempty"`

	own []study.Score // the domains'
}

// MarshalJSON writes the domains' scores as further fields.
func (r result) MarshalJSON() ([]byte, error) {
	type general result
	text, err := marshal(general(r))
	fields := scoreFields(r.own)
	if err != nil || len(fields) == 0 {
		return text, err
	}
	more, err := marshal(fields)
	if err != nil {
		return nil, err
	}
	return slices.Concat(bytes.TrimSuffix(text, []byte("}")), []byte(","), more[1:]), nil
}

func scoreFields(scores []study.Score) map[string]any {
	fields := map[string]any{}
	for _, s := range scores {
		if math.IsNaN(s.Value) {
			continue
		}
		if s.Part == "" {
			fields[s.Field] = s.Value
			continue
		}
		parts, ok := fields[s.Field].(map[string]float64)
		if !ok {
			parts = map[string]float64{}
			fields[s.Field] = parts
		}
		parts[s.Part] = s.Value
	}
	return fields
}

func (c *evaluateCommand) Run(s *session) error {
	st, err := s.open(c.Recipe, "")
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
	s.note(board.Split.Notes...)
	if !c.JSON {
		fmt.Fprintf(s.out(), "%s. %s\n\n", view.Summary(board.Rows), strings.Join(view.Findings(board), "\n"))
		return printListing(s.out(), view.Scores(board))
	}
	for _, standing := range board.Standings {
		if standing.Err != nil {
			s.note(fmt.Sprintf("%s failed: %v", standing, standing.Err))
		}
	}
	e := evaluation{
		Rows: board.Rows.Data.X.Rows, Classes: board.Rows.ClassNames(),
		Validation: board.Split.How, RankedBy: "accuracy",
		Label: board.Rows.Label, Features: board.Rows.Data.Schema.Names(), Corrected: board.Corrected,
		Warnings: append([]string{}, st.Warnings(s.ctx)...),
		Best:     best, Results: results(board, board.Standings), Baselines: results(board, board.Baselines),
	}
	e.Results[best].Corrected = &board.Corrected
	if board.ByF1 {
		e.RankedBy = "f1"
	}
	return printJSON(s.out(), e)
}

// widen adds the models that the flags ask for.
func (c *evaluateCommand) widen(s *session, st *study.Study) (*study.Study, error) {
	if c.CompareAll {
		rows, err := st.Rows(s.ctx)
		if err != nil {
			return nil, err
		}
		st = st.Edited(rows.CompareAll)
	}
	return c.addPaper(s, st)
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
			r.Scores = &s.Scores
			r.Interval = s.Interval[:]
			r.Tie = s.Tie
			r.FoldAccuracy = s.FoldAccuracy
			r.Confusion = s.Confusion
			r.own = board.Scores(s.Result)
		}
		if s.Shuffled != nil && s.Shuffled.Err == nil {
			r.ShuffledAccuracy = &s.Shuffled.Accuracy
		}
		all[i] = r
	}
	return all
}
