package view

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"ecotone/app/study"
)

var leaderboard = Table(
	About{Name: "leaderboard", Title: "Leaderboard", Help: "Every candidate's held-out scores, best first."},
	func(ctx context.Context, form *Form) (*study.Leaderboard, error) { return form.Leaderboard(ctx) },
	func(_ context.Context, _ Scene, b *study.Leaderboard) (Listing, error) { return Scores(b), nil },
)

func score(v float64) string { return strconv.FormatFloat(v, 'f', 4, 64) }

// scoreColumn is a column of the leaderboard.
type scoreColumn struct {
	header string
	cell   func(study.Standing) string
}

func scoreColumns(b *study.Leaderboard) []scoreColumn {
	columns := []scoreColumn{{"Accuracy", func(s study.Standing) string { return score(s.Accuracy) }}}
	if b.Standings[0].Shuffled != nil {
		columns = append(columns, scoreColumn{"If shuffled", func(s study.Standing) string {
			if s.Shuffled == nil || s.Shuffled.Err != nil {
				return ""
			}
			return score(s.Shuffled.Accuracy)
		}})
	}
	if !b.ByF1 { // else the spread of accuracy says little, and a domain's scores may need its room
		columns = append(columns, scoreColumn{"Folds", func(s study.Standing) string {
			return fmt.Sprintf("%.3f–%.3f", slices.Min(s.FoldAccuracy), slices.Max(s.FoldAccuracy))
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

// Verdict says how the scores were got, and names the best of several candidates.
func Verdict(b *study.Leaderboard) string {
	verdict := "Scores from " + b.Split.How + "."
	best, err := b.Best()
	if err != nil {
		return verdict
	}
	if len(b.Standings) > 1 {
		lead := " Best: "
		if b.ByF1 {
			lead = " Best by F1: "
		}
		verdict += lead + b.Standings[best].String() + "."
	}
	for _, baseline := range b.Baselines {
		if b.Merit(baseline) >= b.Merit(b.Standings[best]) {
			return verdict + " No model beats the baseline " + strconv.Quote(baseline.Model) + "."
		}
	}
	return verdict
}
