package study

import (
	"fmt"
	"math"
	"slices"

	"ecotone/ml/evaluate"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// mostForwardYears is how many years are predicted from earlier ones, unless the recipe gives the folds.
const mostForwardYears = 30

// forward predicts each of the last count years from those before it.
// A count of 0 leaves at least the first third of the years to learn from.
func (sp splitter) forward(count int) (*Split, error) {
	years, err := sp.rows.years()
	if err != nil {
		return nil, err
	}
	groups := evaluate.GroupsOf(years)
	if count == 0 {
		count = min(max(2*groups.Count/3, 2), mostForwardYears)
	}
	folds, err := evaluate.Forward(years, count)
	if err != nil {
		return nil, err
	}
	scored := evaluate.Scored(folds, years)
	how := fmt.Sprintf("%d to %d, each predicted from earlier years alone", slices.Min(scored), slices.Max(scored))
	return &Split{Folds: folds, Groups: groups, HeldOut: "later years", How: how}, nil
}

// years returns each row's year, from a column of years or else of dates.
func (r *Rows) years() ([]int, error) {
	values, yearOf := r.Times(), func(days float64) int { return table.Time(days).Year() }
	if column := r.Sheet.First(quantity.Year); column != nil {
		all, err := column.Numbers()
		if err != nil {
			return nil, err
		}
		values, yearOf = take(all, r.Source), func(year float64) int { return int(year) }
	}
	if values == nil {
		return nil, r.Sheet.Faultf("predicting from earlier years needs a column with the role year or date")
	}
	years := make([]int, len(values))
	for i, v := range values {
		if math.IsNaN(v) {
			row := r.Sheet.FileRow(r.Source[i]) + 1
			return nil, fmt.Errorf("data row %d has no year; give it one, or leave it out", row)
		}
		years[i] = yearOf(v)
	}
	return years, nil
}
