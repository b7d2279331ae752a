package tree

import "math"

// terms holds, by count n, the term that both criteria sum over the classes:
// n² for Gini, and n·log₂n for entropy. The terms are integers, so equal
// splits tie exactly whatever the order in which rows moved.
type terms []int64

// entropyScale is the fixed-point unit of the entropy terms.
const entropyScale = 1 << 28

func newTerms(rows int, entropy bool) terms {
	t := make(terms, rows+1)
	for n := 1; n <= rows; n++ {
		t[n] = int64(n) * int64(n)
		if entropy {
			t[n] = int64(float64(n) * math.Log2(float64(n)) * entropyScale)
		}
	}
	return t
}

// side is the rows on one side of a threshold: their weight, and the sum of their classes' terms.
type side struct{ weight, sum int64 }

// side returns the side that has the given weight of each class.
func (t terms) side(weights []int32) (s side) {
	for _, w := range weights {
		s.weight += int64(w)
		s.sum += t[w]
	}
	return s
}

// move takes weight w of a class across a threshold, given how much of its total is already below.
func (t terms) move(below, above side, moved, total, w int32) (side, side) {
	return side{below.weight + int64(w), below.sum + t[moved+w] - t[moved]},
		side{above.weight - int64(w), above.sum + t[total-moved-w] - t[total-moved]}
}

// purity rises as the weighted impurity of two sides falls.
func (t terms) purity(below, above side, entropy bool) int64 {
	if entropy {
		return below.sum + above.sum - t[below.weight] - t[above.weight]
	}
	return ordered(giniPurity(below, above))
}

// ordered returns the bits of a positive number, which order as it does.
func ordered(x float64) int64 { return int64(math.Float64bits(x)) }

// giniPurity returns the sum over both sides of Σn² / weight.
func giniPurity(below, above side) float64 {
	over, under := giniFraction(below, above)
	return over / under
}

// giniFraction is giniPurity before its division.
func giniFraction(below, above side) (over, under float64) {
	b, a := float64(below.weight), float64(above.weight)
	return float64(below.sum)*a + float64(above.sum)*b, a * b
}

// gini returns 1 − Σp².
func (s side) gini() float64 { return 1 - float64(s.sum)/(float64(s.weight)*float64(s.weight)) }
