package apply

import (
	"fmt"
	"hash/maphash"
	"math"

	"ecotone/app/words"
	"ecotone/ml"
	"ecotone/ml/evaluate"
)

// Score compares a model's answers with the labels of a test set.
type Score struct {
	Label string // the column
	// Confusion has one class more than the model, for the labels that are none of its classes.
	Confusion evaluate.Confusion
	Rows      int // that have both a label and an answer
	Seen      int // of those, the ones whose features are those of a training row

	seed    maphash.Seed
	trained map[uint64]bool
}

// NewScore returns a score of no rows yet, or nil if the target has no label.
func (t *Target) NewScore() *Score {
	if t.Match.Label < 0 {
		return nil
	}
	s := &Score{
		Label:     t.Sheet.Columns[t.Match.Label].Name,
		Confusion: evaluate.NewConfusion(nil, nil, len(t.Rows.Classes)+1),
		seed:      maphash.MakeSeed(),
		trained:   map[uint64]bool{},
	}
	for i := range t.Rows.Data.X.Rows {
		s.trained[s.hash(t.Rows.Data.X.Row(i))] = true
	}
	return s
}

// hash is equal for rows that agree to five digits, as a table and a grid of the same numbers do.
func (s *Score) hash(features []float64) (sum uint64) {
	for _, v := range features {
		rounded := 0.0
		if v != 0 {
			scale := math.Pow10(4 - int(math.Floor(math.Log10(math.Abs(v))+1e-6)))
			rounded = math.Round(v*scale) / scale
		}
		sum = maphash.Comparable(s.seed, [2]uint64{sum, math.Float64bits(rounded)})
	}
	return sum
}

// Add counts the rows of a part. It does nothing to a nil score.
func (s *Score) Add(p *Part) {
	if s == nil {
		return
	}
	for row, truth := range p.Truth {
		class := p.Answer.Class[row]
		if truth == ml.NoClass || class == ml.NoClass {
			continue
		}
		s.Confusion[truth][class]++
		s.Rows++
		if s.trained[s.hash(p.features.Row(row))] {
			s.Seen++
		}
	}
}

// Accuracy returns the share of the rows that the model gets right.
func (s *Score) Accuracy() float64 {
	right := 0
	for class, row := range s.Confusion {
		right += row[class]
	}
	return float64(right) / float64(max(s.Rows, 1))
}

// Unknown returns the number of rows whose label is none of the model's classes.
func (s *Score) Unknown() (rows int) {
	for _, n := range s.Confusion[len(s.Confusion)-1] {
		rows += n
	}
	return rows
}

// Findings returns the accuracy in words, and whatever makes it mislead.
func (s *Score) Findings() []string {
	rows := words.Count(s.Rows, "row")
	findings := []string{fmt.Sprintf("Accuracy %.1f%% against %s, in %s.", 100*s.Accuracy(), s.Label, rows)}
	if s.Seen > 0 {
		const format = "%s of them are also training rows, so this flatters the model."
		findings = append(findings, fmt.Sprintf(format, words.Whole(s.Seen)))
	}
	if n := s.Unknown(); n > 0 {
		const format = "Counted as wrong: %s with a label that the model never learnt."
		findings = append(findings, fmt.Sprintf(format, words.Count(n, "row")))
	}
	return findings
}
