package study

import (
	"context"
	"slices"

	"ecotone/app/study/recipe"
	"ecotone/ml/evaluate"
	"ecotone/ml/progress"
)

func (s *Study) baselines(ctx context.Context) ([]Standing, error) {
	rows, split, err := s.splitRows(ctx)
	if err != nil {
		return nil, err
	}
	return remember(ctx, s.memo, s.baselinesKey(), func() ([]Standing, error) { return baselines(ctx, rows, split.Folds) })
}

// baselines scores the answers that a model has to beat.
func baselines(ctx context.Context, rows *Rows, folds evaluate.Folds) ([]Standing, error) {
	standing := func(name string, predicted []int32, classes int) Standing {
		result := evaluate.NewResult(rows.Data.Y, predicted, classes, folds)
		if classes > rows.Data.Classes {
			result.Confusion = nil // it would have columns for answers that are not classes
		}
		return Standing{Candidate: recipe.Candidate{Model: name}, Outcome: evaluate.Outcome{Result: result}}
	}
	all := []Standing{standing("most common class", mostCommon(rows, folds), rows.Data.Classes)}
	if predicted, classes := rows.byKoppenRules(); predicted != nil {
		all = append(all, standing("Köppen rules", predicted, classes))
	}
	if rows.Sheet.Events == nil {
		return all, nil
	}
	calendar, err := calendarBaselines(progress.With(ctx, nil), rows, folds)
	return append(all, calendar...), err
}

// mostCommon predicts for each row the most common class outside its fold.
func mostCommon(rows *Rows, folds evaluate.Folds) []int32 {
	total := rows.Data.Counts()
	outside := make([][]int, folds.Count)
	for fold := range outside {
		outside[fold] = slices.Clone(total)
	}
	for row, fold := range folds.Of {
		outside[fold][rows.Data.Y[row]]--
	}
	answers := make([]int32, folds.Count)
	for fold, counts := range outside {
		answers[fold] = int32(slices.Index(counts, slices.Max(counts)))
	}
	predicted := make([]int32, len(folds.Of))
	for row, fold := range folds.Of {
		predicted[row] = answers[fold]
	}
	return predicted
}
