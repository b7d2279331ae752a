package trust

import (
	"math"
	"slices"
	"sort"

	"ecotone/ml"
)

// leastMargin is how far, in standard deviations, a value must lie outside the training range to be clearly so.
const leastMargin = 0.01

// noFold is the fold of a row that is not among the training rows.
const noFold = -1

// limit is one end of the range of a column.
type limit struct {
	column   int
	sign     float64 // 1 at the high end and -1 at the low, so that sign × value grows outward
	farthest float64 // of those products
	fold     int32   // that has the farthest
	runnerUp float64 // the farthest in any other fold
	margin   float64 // by which a value must exceed it
}

func (l *limit) add(row []float64, fold int32) {
	switch v := l.sign * row[l.column]; {
	case fold == l.fold:
		l.farthest = max(l.farthest, v)
	case v > l.farthest:
		l.runnerUp = l.farthest
		l.farthest = v
		l.fold = fold
	case v > l.runnerUp:
		l.runnerUp = v
	}
}

// excess returns how far a row lies beyond all the rows of other folds.
func (l *limit) excess(row []float64, fold int32) float64 {
	if fold == l.fold {
		return l.sign*row[l.column] - l.runnerUp
	}
	return l.sign*row[l.column] - l.farthest
}

// limits is both ends of each of the leading columns of some standardised rows.
type limits []limit

// newLimits finds the limits, with margins that at most the given share of held-out rows exceed in all. Each limit
// lets as many rows exceed it, so the long tail of one feature does not widen the margin of another.
func newLimits(rows ml.Matrix, columns int, folds []int32, share float64) limits {
	var all limits
	for j := range columns {
		for _, sign := range []float64{1, -1} {
			all = append(all, limit{column: j, sign: sign, farthest: math.Inf(-1), fold: noFold, margin: leastMargin})
		}
	}
	for i, fold := range folds {
		for k := range all {
			all[k].add(rows.Row(i), fold)
		}
	}
	outside, excesses := all.heldOut(rows, folds)
	allowed := int(share * float64(rows.Rows))
	tooMany := sort.Search(allowed+1, func(each int) bool {
		all.setMargins(excesses, each)
		marked := 0
		for _, i := range outside {
			if all.exceededBy(rows.Row(i), folds[i]) {
				marked++
			}
		}
		return marked > allowed
	})
	all.setMargins(excesses, tooMany-1)
	return all
}

// heldOut returns the rows that exceed some limit when their fold is held out, and for each limit by how much they do,
// from the greatest down.
func (ls limits) heldOut(rows ml.Matrix, folds []int32) (outside []int, excesses [][]float64) {
	excesses = make([][]float64, len(ls))
	for i, fold := range folds {
		for k := range ls {
			if excess := ls[k].excess(rows.Row(i), fold); excess > leastMargin {
				excesses[k] = append(excesses[k], excess)
				outside = append(outside, i)
			}
		}
	}
	for _, of := range excesses {
		slices.Sort(of)
		slices.Reverse(of)
	}
	return slices.Compact(outside), excesses
}

// setMargins sets each margin so that at most n of its limit's excesses are greater.
func (ls limits) setMargins(excesses [][]float64, n int) {
	for k, of := range excesses {
		ls[k].margin = leastMargin
		if n < len(of) {
			ls[k].margin = of[n]
		}
	}
}

// exceededBy reports whether a row lies clearly outside the range of the rows of other folds.
func (ls limits) exceededBy(row []float64, fold int32) bool {
	for k := range ls {
		if ls[k].excess(row, fold) > ls[k].margin {
			return true
		}
	}
	return false
}
