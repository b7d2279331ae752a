package view

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml/names"
)

var leaderboard = Table(
	About{Name: "leaderboard", Title: "Leaderboard", Help: "Every candidate's held-out scores, best first."},
	func(ctx context.Context, form *Form) (*study.Leaderboard, error) { return form.Leaderboard(ctx) },
	func(_ context.Context, _ Scene, b *study.Leaderboard) (Listing, error) { return Scores(b), nil },
)

func score(v float64) string { return strconv.FormatFloat(v, 'f', 4, 64) }

func interval(s study.Standing) string {
	return fmt.Sprintf("%.3f–%.3f", s.Interval[0], s.Interval[1])
}

// scoreColumn is a column of the leaderboard.
type scoreColumn struct {
	header string
	cell   func(study.Standing) string
}

func scoreColumns(b *study.Leaderboard) []scoreColumn {
	columns := []scoreColumn{
		{"Accuracy", func(s study.Standing) string { return score(s.Accuracy) }},
		{"95% interval", interval},
	}
	if len(b.Standings) > 1 {
		columns = append(columns, scoreColumn{"Rank", func(s study.Standing) string { return rank(b, s) }})
	}
	if b.Standings[0].Shuffled != nil {
		columns = append(columns, scoreColumn{"If shuffled", func(s study.Standing) string {
			if s.Shuffled == nil || s.Shuffled.Err != nil {
				return ""
			}
			return score(s.Shuffled.Accuracy)
		}})
	}
	return append(columns,
		scoreColumn{"Adj. Rand", func(s study.Standing) string { return score(s.AdjustedRand) }},
		scoreColumn{"Precision", func(s study.Standing) string { return score(s.Precision) }},
		scoreColumn{"Recall", func(s study.Standing) string { return score(s.Recall) }},
		scoreColumn{"F1", func(s study.Standing) string { return score(s.F1) }},
	)
}

// Scores lists the standings, best first as in their Order, and then the baselines.
func Scores(b *study.Leaderboard) Listing {
	l, columns := Listing{Header: []string{"Model"}}, scoreColumns(b)
	for _, c := range columns {
		l.Header = append(l.Header, c.header)
	}
	for _, own := range shownScores(b, b.Baselines[0]) {
		l.Header = append(l.Header, own.Header)
	}
	for _, i := range b.Order() {
		l.Add(scoreRow(b, columns, b.Standings[i].String(), b.Standings[i])...)
	}
	for _, s := range b.Baselines {
		l.Add(scoreRow(b, columns, "baseline: "+s.Model, s)...)
	}
	return l
}

// shownScores returns those of the domains' scores that have a column.
func shownScores(b *study.Leaderboard, s study.Standing) []study.Score {
	return slices.DeleteFunc(b.Scores(s.Result), func(own study.Score) bool { return own.Header == "" })
}

func scoreRow(b *study.Leaderboard, columns []scoreColumn, name string, s study.Standing) []string {
	if errors.Is(s.Err, study.ErrPending) {
		return []string{name, "…"}
	}
	if s.Err != nil {
		return []string{name, Failed + s.Err.Error()}
	}
	row := []string{name}
	for _, c := range columns {
		row = append(row, c.cell(s))
	}
	for _, own := range shownScores(b, s) {
		cell := ""
		if !math.IsNaN(own.Value) {
			cell = strconv.FormatFloat(own.Value, 'f', own.Decimals, 64)
		}
		row = append(row, cell)
	}
	return row
}

// rank marks the best standing, and those that cannot be told from it.
func rank(b *study.Leaderboard, s study.Standing) string {
	if s.Tie {
		return "tie"
	}
	if best := b.Standings[b.Order()[0]]; best.String() == s.String() && best.Result == s.Result {
		return "best"
	}
	return ""
}

// Task says what is predicted, and from what.
func Task(rows *study.Rows) string {
	return fmt.Sprintf("Predicting %s from %s.", rows.Label, words.List(rows.Data.Schema.Names()))
}

// Trials says what else could have been held out, or nothing if the program did not choose.
func Trials(split *study.Split) string {
	if split.Trials == nil {
		return ""
	}
	scores := names.Of(split.Trials, func(t study.Trial) string {
		if t.HeldOut == study.ShuffledRows {
			return fmt.Sprintf("shuffled %.0f%%", 100*t.Accuracy)
		}
		return fmt.Sprintf("%s held out %.0f%%", t.HeldOut, 100*t.Accuracy)
	})
	return "Folds chosen by a quick trial: " + strings.Join(scores, "; ") + "."
}

// Verdict says how the scores were got, and names the best of several candidates.
func Verdict(b *study.Leaderboard) string {
	verdict := "Scores from " + b.Split.How + "."
	i, err := b.Best()
	if err != nil {
		return verdict
	}
	best := b.Standings[i]
	if len(b.Standings) > 1 {
		lead := "Best"
		if b.ByF1 {
			lead = "Best by F1"
		}
		verdict += fmt.Sprintf(" %s: %s, whose accuracy is %.1f%% once corrected for being chosen.",
			lead, best, 100*b.Corrected)
	}
	for _, baseline := range b.Baselines {
		if b.Merit(baseline) >= b.Merit(best) {
			return verdict + " No model beats the baseline " + strconv.Quote(baseline.Model) + "."
		}
	}
	for _, baseline := range b.Baselines {
		if baseline.Tie {
			return verdict + " No model clearly beats the baseline " + strconv.Quote(baseline.Model) + "."
		}
	}
	return verdict
}

// Findings says in a few lines what was predicted, how it was tested, and with what result.
func Findings(b *study.Leaderboard) []string {
	lines := []string{Task(b.Rows), Verdict(b)}
	if trials := Trials(b.Split); trials != "" {
		lines = append(lines, trials)
	}
	return lines
}
