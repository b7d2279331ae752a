package tree

import (
	"errors"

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
func (s Splits) Threshold(i int) float64 { return order.Between(s.Levels[i], s.Levels[i+1]) }

// Explore scores every cut of a feature, for one class against the rest, or
// for all classes if class is [ml.NoClass].
func Explore(d ml.Dataset, feature int, class int32) (Splits, error) {
	column := order.Rank(d.X.Column(feature))
	if len(column.Levels) < 2 {
		return Splits{}, errors.New(d.Schema[feature].Name + " has one value only, so it cannot be split")
	}
	total, samples := make([]int32, d.Classes), make([]sample, d.X.Rows)
	for i, y := range d.Y {
		if class != ml.NoClass && y != class {
			y = (class + 1) % int32(d.Classes)
		}
		total[y]++
		samples[i] = newSample(i, y) + unitWeight
	}
	numbers := make([]uint32, d.Classes)
	for class := range numbers {
		numbers[class] = uint32(class)
	}
	terms := newTerms(d.X.Rows, false)
	cells := newSorter(d.X.Rows).sort(samples, column.Ranks, 0, uint32(len(column.Levels)-1), numbers, d.Classes)
	whole, left := terms.side(total), make([]int32, d.Classes)
	s := Splits{Levels: column.Levels, Parent: whole.gini()}
	below, above := side{}, whole
	for i, c := range cells[:len(cells)-1] {
		below, above = terms.move(below, above, left[c.class], total[c.class], c.rows)
		left[c.class] += c.rows
		if c.rank == cells[i+1].rank {
			continue
		}
		gain := s.Parent - 1 + giniPurity(below, above)/float64(d.X.Rows)
		s.Left, s.Right = append(s.Left, below.gini()), append(s.Right, above.gini())
		s.Gain = append(s.Gain, gain)
		if gain > s.Gain[s.Best] {
			s.Best = len(s.Gain) - 1
		}
	}
	return s, nil
}
