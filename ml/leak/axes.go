package leak

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"ecotone/ml"
	"ecotone/ml/evaluate"
	"ecotone/ml/internal/nearest"
	"ecotone/ml/stats"
)

// Axes returns the column that is a time, or the two neighbouring columns that are a map, whatever they are called.
// Rows are spread evenly along such axes, and the other columns wander within each class: the nearest row predicts
// them well, and a coarse grid does not. Measurements in clumps all predict each other, so the axes must also
// stand out. They must be the first or the last columns. It returns nil if there are none. The matrix may have gaps.
func Axes(x ml.Matrix, classes evaluate.Groups) []int {
	const fewestOthers, fewest, plain, lead = 2, 60, 0.35, 1.5
	if x.Rows < fewest {
		return nil
	}
	all := make([]int, max(x.Rows, x.Cols))
	for i := range all {
		all[i] = i
	}
	x = standardised(x, all[:x.Rows], all[:x.Cols])
	rest := make([][]float64, x.Cols)
	for j := range rest {
		rest[j] = lessMeans(x.Column(j), classes)
	}
	for width := 1; width <= 2 && width+fewestOthers <= x.Cols; width++ {
		scores := make([]float64, x.Cols-width+1)
		for first := range scores {
			scores[first] = wandering(x, all[first:first+width], rest)
		}
		best := slices.Index(scores, slices.Max(scores))
		axes := all[best : best+width]
		rival := 0.0
		for first, score := range scores {
			if first <= best-width || first >= best+width {
				rival = max(rival, score)
			}
		}
		uneven := func(j int) bool { return !isEven(x.Column(j)) }
		atEnd := best == 0 || best == len(scores)-1
		if atEnd && scores[best] > max(plain, lead*rival) && !slices.ContainsFunc(axes, uneven) {
			return axes
		}
	}
	return nil
}

// wandering returns how much more of another column's variance the nearest row along the axes explains than a coarse
// grid does: the median over the other columns. The columns are centred.
func wandering(x ml.Matrix, axes []int, columns [][]float64) float64 {
	places := ml.NewMatrix(x.Rows, len(axes))
	for row := range x.Rows {
		copy(places.Row(row), x.Row(row)[axes[0]:])
	}
	index, err := nearest.New(context.Background(), places) // which takes a millisecond
	if err != nil {
		return 0
	}
	neighbour := make([]int, x.Rows)
	repeats := 0
	index.Each(places, 2, func(row int, found []nearest.Neighbour) {
		other := found[0]
		if other.Row == row {
			other = found[1]
		}
		neighbour[row] = other.Row
		if other.Distance2 == 0 {
			repeats++
		}
	})
	if 2*repeats > x.Rows { // such values name groups, which the probe judges
		return 0
	}
	cells := coarseCells(places)
	var gains []float64
	for j, values := range columns {
		if slices.Contains(axes, j) {
			continue
		}
		beside := make([]float64, x.Rows)
		for row, other := range neighbour {
			beside[row] = values[other]
		}
		byCells := 1 - stat.Variance(lessMeans(values, cells), nil)/stat.Variance(values, nil)
		if gain := stat.Correlation(values, beside, nil) - byCells; !math.IsNaN(gain) {
			gains = append(gains, gain)
		}
	}
	if len(gains) < 2 {
		return 0
	}
	slices.Sort(gains)
	return gains[(len(gains)-1)/2]
}

// isEven reports whether values are many, and fill their range without a peak or a long gap.
func isEven(values []float64) bool {
	slices.Sort(values)
	values = slices.Compact(values)
	const fewest = 50
	if len(values) < fewest {
		return false
	}
	widest := 0.0
	for i := 1; i < len(values); i++ {
		widest = max(widest, values[i]-values[i-1])
	}
	return stat.ExKurtosis(values, nil) < -0.7 && widest < (values[len(values)-1]-values[0])/12
}

// coarseCells groups places by a grid of nine cells.
func coarseCells(places ml.Matrix) evaluate.Groups {
	steps := math.Round(math.Pow(9, 1/float64(places.Cols)))
	keys := make([]float64, places.Rows)
	for j := range places.Cols {
		values := places.Column(j)
		lo, hi := stats.Range(values)
		for row, v := range values {
			keys[row] *= steps
			if v > lo {
				keys[row] += min(math.Floor(steps*(v-lo)/(hi-lo)), steps-1)
			}
		}
	}
	return evaluate.GroupsOf(keys)
}

// lessMeans returns each value less the mean of its group.
func lessMeans(values []float64, groups evaluate.Groups) []float64 {
	means, sizes := make([]float64, groups.Count), groups.Sizes()
	for row, group := range groups.Of {
		means[group] += values[row] / float64(sizes[group])
	}
	rest := make([]float64, len(values))
	for row, group := range groups.Of {
		rest[row] = values[row] - means[group]
	}
	return rest
}
