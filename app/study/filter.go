package study

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/words"
)

// FileRow returns the place in its file, from 0, of one of the sheet's rows.
func (s *Sheet) FileRow(row int) int {
	if s.fileRows == nil {
		return row
	}
	return s.fileRows[row]
}

// Filtered returns the rows of a file's sheet that pass the filter of the named source.
func (s *Sheet) Filtered(ctx context.Context, source string, f recipe.Filter) (*Sheet, error) {
	if !f.Filters() {
		return s, nil
	}
	sheet, _, err := s.filtered(ctx, s, source, f)
	return sheet, err
}

// filtered returns the rows that pass the filter of the named source, with a note on the others, and their places in s.
// The filter's lists are of rows of the file, which s is all or a part of.
func (s *Sheet) filtered(ctx context.Context, file *Sheet, source string, f recipe.Filter) (*Sheet, []int, error) {
	passes, notes, err := s.passing(ctx, file, source, f)
	if err != nil {
		return nil, nil, err
	}
	rows := make([]int, 0, count(passes))
	for row, passed := range passes {
		if passed {
			rows = append(rows, row)
		}
	}
	if len(rows) == 0 {
		return nil, nil, recipe.At(source+".where", s.Fault(errors.New("no row passes the filter")))
	}
	next := *s
	next.fileRows = rows
	if s.fileRows != nil {
		next.fileRows = take(s.fileRows, rows)
	}
	next.Table, err = s.Take(ctx, rows)
	next.Notes = append(notes, next.Notes...)
	return &next, rows, err
}

// passing says for each row whether it passes the filter.
func (s *Sheet) passing(ctx context.Context, file *Sheet, source string, f recipe.Filter) ([]bool, []string, error) {
	passes, notes, err := s.meeting(ctx, f.Where)
	if err != nil {
		return nil, nil, recipe.At(source+".where", fmt.Errorf("the filter: %w", err))
	}
	before := count(passes)
	apply := func(key string, lists []recipe.RowList, wanted bool) error {
		for i, list := range lists {
			listed, err := file.listed(list)
			if err != nil {
				return recipe.At(fmt.Sprintf("%s.%s.%d", source, key, i), s.Faultf("the rows to %s: %w", key, err))
			}
			for row := range passes {
				passes[row] = passes[row] && listed[s.FileRow(row)] == wanted
			}
		}
		return nil
	}
	if err := apply("keep", f.Keep, true); err != nil {
		return nil, nil, err
	}
	if err := apply("exclude", f.Exclude, false); err != nil {
		return nil, nil, err
	}
	if left := before - count(passes); left > 0 {
		notes = append(notes, "Left out by hand: "+words.Count(left, "row")+".")
	}
	return passes, notes, nil
}

// meeting says for each row whether it meets a condition, as all do an empty one.
func (s *Sheet) meeting(ctx context.Context, where string) (meets []bool, notes []string, err error) {
	if where == "" {
		return slices.Repeat([]bool{true}, s.Rows), nil, nil
	}
	meets, undecided, err := s.test(ctx, where)
	if err != nil {
		return nil, nil, err
	}
	note := fmt.Sprintf("The filter leaves out %s of %s", words.Whole(s.Rows-count(meets)), words.Count(s.Rows, "row"))
	if undecided > 0 {
		note += fmt.Sprintf(", %s of them for a missing value", words.Whole(undecided))
	}
	return meets, []string{note + "."}, nil
}

func count(picked []bool) (n int) {
	for _, on := range picked {
		if on {
			n++
		}
	}
	return n
}
