package study

import (
	"context"
	"fmt"
	"math"
	"slices"

	"ecotone/ml"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
)

// Rows is the part of the table that models learn from: the rows with a label and every feature.
type Rows struct {
	Data     ml.Dataset
	Sheet    *Sheet
	Source   []int // each row's place in the sheet
	Label    string
	Features []Feature
	Classes  []Class
	Notes    []string // whole sentences on what was left out or merged

	seasonal ml.Dataset // the same rows for a seasonal model, in an event study
}

// Rows returns the rows to learn from.
func (s *Study) Rows(ctx context.Context) (*Rows, error) {
	sheet, err := s.Sheet(ctx)
	if err != nil {
		return nil, err
	}
	rows, err := remember(ctx, s.memo, s.rowsKey(), func() (*Rows, error) { return s.gatherRows(sheet) })
	if err != nil {
		return nil, err
	}
	return remember(ctx, s.memo, s.styledKey(), func() (*Rows, error) {
		styled, err := rows.styled(s.recipe.Classes)
		return styled, s.recipe.Blame("class.0", err)
	})
}

func (s *Study) gatherRows(sheet *Sheet) (*Rows, error) {
	if sheet.IsWeather() && s.recipe.Data.Label == "" && s.recipe.Labels.By == "" && !sheet.hasClasses() {
		return nil, sheet.fault(LacksEvents)
	}
	columns, notes, err := s.featureColumns(sheet)
	if err != nil {
		return nil, err
	}
	label := sheet.First(quantity.Label)
	if label == nil {
		return nil, sheet.fault(LacksLabel)
	}
	if s.recipe.Labels.OnDiagram() && !sheet.hasClasses() {
		return nil, LacksClasses
	}
	r := &Rows{Sheet: sheet, Label: label.Name, Notes: append(s.labelNotes(), notes...)}
	values := make([][]float64, len(columns))
	for i, j := range columns {
		if values[i], err = sheet.numbers(sheet.Columns[j]); err != nil {
			return nil, err
		}
		r.Features = append(r.Features, sheet.feature(j))
	}
	codes, levels := label.Categories()
	r.keepWhole(codes, values)
	if r.Data.X.Rows == 0 {
		return nil, sheet.faultf("no row has both a label and every feature")
	}
	if err := r.nameClasses(take(codes, r.Source), levels, s.recipe.Data.KeepCase); err != nil {
		return nil, sheet.fault(err)
	}
	for j, f := range r.Features {
		if row := slices.IndexFunc(values[j], tooLarge); row >= 0 {
			return nil, sheet.faultf("%s holds %g in data row %d, which is too large to be a measurement; is it a fill value?", f.Name, values[j][row], row+1)
		}
	}
	r.putFirst(s.classOrder())
	r.keepSample(s.recipe.Data.Sample)
	if sheet.Events != nil {
		if err := r.joinEvents(); err != nil {
			return nil, s.recipe.Blame("windows", err)
		}
	}
	return r, nil
}

// hasClasses reports whether a column is the label and has more than one value.
func (s *Sheet) hasClasses() bool {
	label := s.First(quantity.Label)
	if label == nil {
		return false
	}
	_, levels := label.Categories()
	return len(levels) > 1
}

// tooLarge reports whether a value is beyond any measurement, and would swamp every distance.
func tooLarge(v float64) bool { return math.Abs(v) > 1e15 }

// keepWhole copies the rows that have a label and every feature, and counts the others.
func (r *Rows) keepWhole(labels []int32, columns [][]float64) {
	unlabelled, incomplete := 0, 0
	r.Source = make([]int, 0, len(labels))
	data := make([]float64, 0, len(labels)*len(columns))
	for row, label := range labels {
		start := len(data)
		for _, column := range columns {
			data = append(data, column[row])
		}
		switch {
		case label < 0:
			unlabelled, data = unlabelled+1, data[:start]
		case slices.ContainsFunc(data[start:], math.IsNaN):
			incomplete, data = incomplete+1, data[:start]
		default:
			r.Source = append(r.Source, row)
		}
	}
	r.Data.X = ml.Matrix{Rows: len(r.Source), Cols: len(columns), Data: data}
	r.Data.Names = names.Of(r.Features, func(f Feature) string { return f.Name })
	if incomplete > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("Left out of training: %s with a missing feature.", Count(incomplete, "row")))
	}
	if unlabelled > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("Left out of training: %s with no label.", Count(unlabelled, "row")))
	}
}

// Summary says in a line how much there is to learn from.
func (r *Rows) Summary() string {
	return fmt.Sprintf("%s, %s, %s", Count(r.Data.X.Rows, "row"), Count(len(r.Features), "feature"), Count(len(r.Classes), "class"))
}

// take returns the values at the given rows.
func take[T any](values []T, rows []int) []T {
	taken := make([]T, len(rows))
	for i, row := range rows {
		taken[i] = values[row]
	}
	return taken
}
