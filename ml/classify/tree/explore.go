package tree

import (
	"errors"
	"math/bits"

	"ecotone/ml"
	"ecotone/ml/internal/order"
)

// Splits is the Gini impurity of every way to cut one feature in two.
type Splits struct {
	Levels      []float64 // the feature's distinct values; cut i lies between levels i and i+1
	Left, Right []float64 // the impurity at or below each cut, and above it
	Gain        []float64 // Parent less the row-weighted impurity of the sides
	Parent      float64
	Best        int // the cut with the greatest gain
}

// Threshold returns the value at which a tree would make cut i.
func (s Splits) Threshold(i int) float64 { return between(s.Levels[i], s.Levels[i+1]) }

// Explore scores every cut of a feature, for one class against the rest, or
// for all classes if class is [ml.NoClass].
func Explore(d ml.Dataset, feature int, class int32) (Splits, error) {
	column := order.Rank(d.X.Column(feature))
	if len(column.Levels) < 2 {
		return Splits{}, errors.New(d.Names[feature] + " has one value only, so it cannot be split")
	}
	total, keys := make([]int32, d.Classes), make([]uint64, d.X.Rows)
	for i, y := range d.Y {
		if class != ml.NoClass && y != class {
			y = (class + 1) % int32(d.Classes)
		}
		total[y]++
		keys[i] = uint64(column.Ranks[i])<<32 | uint64(y)
	}
	keys = order.SortKeys(keys, make([]uint64, len(keys)), bits.Len(uint(len(column.Levels))))
	sides := newSides(d.Classes, d.X.Rows, false)
	sides.reset(total)
	s := Splits{Levels: column.Levels, Parent: gini(sides.rightSum, sides.rightRows)}
	for i, key := range keys[:len(keys)-1] {
		sides.moveLeft(int32(uint32(key)))
		if key>>32 == keys[i+1]>>32 {
			continue
		}
		gain := s.Parent - 1 + sides.purity()/float64(d.X.Rows)
		s.Left = append(s.Left, gini(sides.leftSum, sides.leftRows))
		s.Right = append(s.Right, gini(sides.rightSum, sides.rightRows))
		s.Gain = append(s.Gain, gain)
		if gain > s.Gain[s.Best] {
			s.Best = len(s.Gain) - 1
		}
	}
	return s, nil
}
