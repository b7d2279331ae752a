package evaluate

import (
	"fmt"
	"slices"
)

// TrainingOnly is the fold of the rows that come before the first of some forward folds. They are never held out.
const TrainingOnly = -1

// Forward makes a fold of each of the last count years, to be predicted from the years before it alone.
func Forward(years []int, count int) (Folds, error) {
	if err := checkCount(count); err != nil {
		return Folds{}, err
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(years)))
	if len(distinct) <= count {
		const message = "to predict %d years from earlier ones needs %d years, but there are %d"
		return Folds{}, fmt.Errorf(message, count, count+1, len(distinct))
	}
	last := distinct[len(distinct)-count:]
	folds := Folds{Of: make([]int32, len(years)), Count: count, Forward: true}
	for row, year := range years {
		folds.Of[row] = TrainingOnly
		if fold, ok := slices.BinarySearch(last, year); ok {
			folds.Of[row] = int32(fold)
		}
	}
	return folds, nil
}

// Scored returns the values of the rows that some fold holds out. Each row has as many values as any other.
func Scored[T any](f Folds, values []T) []T {
	if !f.Forward {
		return values
	}
	width := len(values) / len(f.Of)
	var scored []T
	for row, fold := range f.Of {
		if fold != TrainingOnly {
			scored = append(scored, values[row*width:][:width]...)
		}
	}
	return scored
}
