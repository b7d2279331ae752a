package study

import (
	"context"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/ml/evaluate"
	"ecotone/ml/progress"
)

// baselinesSpec is the scores of the answers that a model has to beat.
type baselinesSpec struct {
	Rows   stage.Stage[*Rows]
	Split  stage.Stage[*Split]
	Labels recipe.Labels
}

func (b baselinesSpec) Compute(ctx context.Context, c *stage.Cache) ([]Standing, error) {
	rows, err := b.Rows.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	split, err := b.Split.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	all := []Standing{rows.Baseline("most common class", mostCommon(rows), split.Folds)}
	for _, d := range rows.Sheet.domains.list {
		if d.Baselines == nil {
			continue
		}
		own, err := d.Baselines(progress.With(ctx, nil), rows, split.Folds, b.Labels)
		if err != nil {
			return nil, err
		}
		all = append(all, own...)
	}
	return all, nil
}

// Baseline scores an answer for each row. Answers that are not among the rows' classes are numbered after them.
func (r *Rows) Baseline(name string, predicted []int32, folds evaluate.Folds) Standing {
	classes := max(r.Data.Classes, int(slices.Max(predicted))+1)
	result := evaluate.NewResult(r.Data.Y, predicted, classes, folds)
	if classes > r.Data.Classes {
		result.Confusion = nil // it would have columns that are not classes
	}
	return Standing{Candidate: recipe.Candidate{Model: name}, Outcome: evaluate.Outcome{Result: result}}
}

// mostCommon gives every row the most common class. Chosen fold by fold, it would be the class that each fold lacks.
func mostCommon(rows *Rows) []int32 {
	counts := rows.Data.Counts()
	class := int32(slices.Index(counts, slices.Max(counts)))
	return slices.Repeat([]int32{class}, len(rows.Source))
}
