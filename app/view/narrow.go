package view

import (
	"context"
	"errors"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/study"
)

var errMadeRows = errors.New("these rows are made from the file's own, so choose among those with a filter")

// Narrowing returns the edit that keeps only the selected rows, or else excludes them, in each source that has any.
// A row that is excluded goes from every source that reads its file.
func (s *Selection) Narrowing(ctx context.Context, of *study.Study, keep bool) (func(*recipe.Recipe), error) {
	r := of.Recipe()
	filters := map[string]recipe.Filter{}
	for _, name := range slices.DeleteFunc(r.SourceNames(), recipe.IsApplied) {
		sheet, err := of.Source(ctx, name)
		if err != nil {
			continue // nothing of it can be selected
		}
		picked := s.In(sheet)
		if picked == nil && !keep {
			picked = s.inSameFile(ctx, of, name, sheet)
		}
		if !slices.Contains(picked, true) {
			continue
		}
		if filters[name], err = of.Narrowed(ctx, name, study.Picked{Rows: picked, Rule: s.rule}, keep); err != nil {
			return nil, err
		}
	}
	if len(filters) == 0 {
		return nil, errMadeRows
	}
	return func(r *recipe.Recipe) {
		for name, filter := range filters {
			r.Sources()[name].Filter = filter
		}
	}, nil
}

// inSameFile returns the rows of a source's sheet that are selected in other sources of its file.
func (s *Selection) inSameFile(ctx context.Context, of *study.Study, name string, sheet *study.Sheet) []bool {
	r, inFile := of.Recipe(), map[int]bool{}
	for otherName, source := range r.Sources() {
		if of.FileID(*source) != of.FileID(*r.Sources()[name]) {
			continue
		}
		other, err := of.Source(ctx, otherName)
		if err != nil {
			continue
		}
		for row, on := range s.In(other) {
			if on {
				inFile[other.FileRow(row)] = true
			}
		}
	}
	return Where(sheet.Rows, func(row int) bool { return inFile[sheet.FileRow(row)] })
}

// AsPart returns the filter that chooses the selected rows from among those of the study's own table.
func (s *Selection) AsPart(ctx context.Context, of *study.Study) (recipe.Filter, error) {
	picked := s.picked[of.IDOf(of.Recipe().Data.Source)]
	if !slices.Contains(picked, true) {
		return recipe.Filter{}, errors.New("select some rows of the study's own table first")
	}
	return of.PartFilter(ctx, study.Picked{Rows: picked, Rule: s.rule})
}
