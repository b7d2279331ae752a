package document

import (
	"cmp"
	"context"

	"ecotone/app/recipe"
	"ecotone/app/study"
)

// Facts is what the side panels show of a study, worked out in the background.
type Facts struct {
	File     *study.Sheet // as read; nil if it cannot be
	Sheet    *study.Sheet // as the recipe makes it; nil if it cannot
	Rows     *study.Rows  // nil if there is a fault
	Split    *study.Split // nil if there is none, and for a moment after opening
	Warnings []string
	Features []string // the columns in use as features, even if there are no rows
	Fault    error
}

// firstFactsOf is factsOf without the choice of folds, which takes longer than all else. A study can be shown on them.
func firstFactsOf(ctx context.Context, s *study.Study) (Facts, error) {
	var f Facts
	f.File, _ = s.File(ctx, recipe.DataSource) // Sheet fails in the same way
	f.Sheet, f.Fault = s.Sheet(ctx)
	if f.Fault == nil {
		f.Rows, f.Fault = s.Rows(ctx)
		f.Warnings = s.Notes(ctx)
		f.Features = s.FeaturesInUse(ctx, f.Sheet)
	}
	return f, ctx.Err()
}

func factsOf(ctx context.Context, s *study.Study) (Facts, error) {
	f, err := firstFactsOf(ctx, s)
	if err == nil && f.Sheet != nil {
		f.Split, _ = s.Split(ctx) // the scores show its fault
		f.Warnings = s.Warnings(ctx)
	}
	return f, ctx.Err()
}

// Table returns the sheet as the recipe makes it, or else as it was read, or nil.
func (f Facts) Table() *study.Sheet { return cmp.Or(f.Sheet, f.File) }

// Groups returns the groups whose columns are all features.
func (f Facts) Groups() []study.Group {
	if f.Rows == nil {
		return nil
	}
	return f.Rows.Groups()
}
