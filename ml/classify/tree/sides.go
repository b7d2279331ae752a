package tree

import "math"

// sides keeps the impurity on both sides of a threshold as it sweeps past sorted rows.
//
// Both criteria are sums of a term for each class count n: n² for Gini, and
// n·log₂n for entropy. The terms are integers, so equal splits tie exactly
// whatever the order in which rows moved.
type sides struct {
	entropy             bool
	term                []int64 // by count
	left, right         []int32 // rows by class
	leftRows, rightRows int32
	leftSum, rightSum   int64
}

// entropyScale is the fixed-point unit of the entropy terms.
const entropyScale = 1 << 28

func newSides(classes, rows int, entropy bool) *sides {
	s := &sides{entropy: entropy, term: make([]int64, rows+1), left: make([]int32, classes), right: make([]int32, classes)}
	for n := 1; n <= rows; n++ {
		s.term[n] = int64(n) * int64(n)
		if entropy {
			s.term[n] = int64(float64(n) * math.Log2(float64(n)) * entropyScale)
		}
	}
	return s
}

// reset puts all of a node's rows on the right.
func (s *sides) reset(total []int32) {
	clear(s.left)
	copy(s.right, total)
	s.leftRows, s.rightRows, s.leftSum, s.rightSum = 0, 0, 0, 0
	for _, n := range total {
		s.rightRows += n
		s.rightSum += s.term[n]
	}
}

func (s *sides) moveLeft(class int32) {
	l, r := s.left[class], s.right[class]
	s.leftSum += s.term[l+1] - s.term[l]
	s.rightSum += s.term[r-1] - s.term[r]
	s.left[class], s.right[class] = l+1, r-1
	s.leftRows++
	s.rightRows--
}

// purity rises as the row-weighted impurity of the two sides falls.
func (s *sides) purity() float64 {
	if s.entropy {
		return float64(s.leftSum + s.rightSum - s.term[s.leftRows] - s.term[s.rightRows])
	}
	return float64(s.leftSum)/float64(s.leftRows) + float64(s.rightSum)/float64(s.rightRows)
}

// gini returns 1 − Σp² from a side's sum of squared counts.
func gini(sum int64, rows int32) float64 { return 1 - float64(sum)/(float64(rows)*float64(rows)) }
