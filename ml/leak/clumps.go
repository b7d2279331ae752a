package leak

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml"
	"ecotone/ml/evaluate"
	"ecotone/ml/stats"
)

// EqualRows groups the rows whose features are all the same. Where the features take only a few values in all,
// as two columns of yes and no do, equal rows are no copies, and each is a group of its own.
func EqualRows(x ml.Matrix) evaluate.Groups {
	hashes := make([]uint64, x.Rows)
	for row := range hashes {
		var hash uint64
		for _, v := range x.Row(row) {
			hash = (hash ^ math.Float64bits(v+0)) * 0x9E3779B97F4A7C15 // adding 0 turns −0 into 0
			hash ^= hash >> 29
		}
		hashes[row] = hash
	}
	const fewValues = 30
	equal := evaluate.GroupsOf(hashes)
	if equal.Count < fewValues && x.Rows > 5*equal.Count {
		return evaluate.Singly(x.Rows)
	}
	return equal
}

// Stretches cuts the rows into runs of about equal length along an axis, such as time. Equal values share a run.
// If the classes follow one another along it, each class is cut by itself.
func Stretches(axis []float64, classes []int32, count int) evaluate.Groups {
	order := make([]int, len(axis))
	for row := range order {
		order[row] = row
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(axis[a], axis[b]), a-b) })
	var runs [][]int // of one class
	start := 0
	for i := range order {
		if i+1 == len(order) || classes[order[i+1]] != classes[order[i]] {
			runs = append(runs, order[start:i+1])
			start = i + 1
		}
	}
	if len(runs) > evaluate.GroupsOf(classes).Count {
		runs = [][]int{order}
	}
	keys := make([]int, len(axis))
	for r, run := range runs {
		for i, row := range run {
			keys[row] = r*count + i*count/len(run)
			if i > 0 && axis[row] == axis[run[i-1]] {
				keys[row] = keys[run[i-1]]
			}
		}
	}
	return evaluate.GroupsOf(keys)
}

// cell is a square of a plane.
type cell [2]int64

// nowhere is the cell of rows with no position.
var nowhere = cell{math.MaxInt64 / 2}

func cellsOf(x, y []float64, side float64) []cell {
	cells := make([]cell, len(x))
	for row := range cells {
		cells[row] = nowhere
		if !math.IsNaN(x[row] + y[row]) {
			cells[row] = cell{int64(math.Floor(x[row] / side)), int64(math.Floor(y[row] / side))}
		}
	}
	return cells
}

// extent returns the longer side of the box around some points.
func extent(x, y []float64) float64 {
	west, east := stats.Range(x)
	south, north := stats.Range(y)
	return max(east-west, north-south)
}

// Blocks groups points by squares with the given side.
func Blocks(x, y []float64, side float64) evaluate.Groups {
	return evaluate.GroupsOf(cellsOf(x, y, side))
}

// BlockSide returns the largest round side, up to a limit, that gives enough blocks, or else the most.
// It is 0 if the points are all in one place.
func BlockSide(x, y []float64, limit float64, enough int) float64 {
	width := extent(x, y)
	if !(width > 1e-9) {
		return 0
	}
	best, most := 0.0, 1
	top := int(math.Ceil(math.Log10(width)))
	for power := top; power > top-4; power-- {
		for _, step := range []float64{5, 2, 1} {
			side := step * math.Pow10(power-1)
			if side > limit {
				continue
			}
			count := Blocks(x, y, side).Count
			if count >= enough {
				return side
			}
			if count > most {
				best, most = side, count
			}
		}
	}
	return best
}

// Patches groups points that lie close together, with empty space around them: the sites of a survey, which the edge
// of a block might cut. With y all 0 it finds the campaigns along a line of time.
func Patches(x, y []float64) evaluate.Groups {
	const across = 100
	cells := cellsOf(x, y, max(extent(x, y), 1e-9)/across)
	occupied := evaluate.GroupsOf(cells)
	numbers := make(map[cell]int32, occupied.Count)
	places := make([]cell, occupied.Count)
	for row, number := range occupied.Of {
		places[number] = cells[row]
	}
	for number, place := range places {
		numbers[place] = int32(number)
	}
	sets := newSets(occupied.Count)
	for number, place := range places {
		for _, step := range []cell{{1, -1}, {1, 0}, {1, 1}, {0, 1}} {
			if next, ok := numbers[cell{place[0] + step[0], place[1] + step[1]}]; ok {
				sets.join(int32(number), next)
			}
		}
	}
	return sets.groups(occupied)
}

// Joined returns the smallest groups that split none of a's and none of b's.
func Joined(a, b evaluate.Groups) evaluate.Groups {
	sets := newSets(a.Count + b.Count)
	for row, group := range a.Of {
		sets.join(group, int32(a.Count)+b.Of[row])
	}
	return sets.groups(a)
}

// sets is disjoint sets of numbers. Each number has one of its set as its parent, and one is its own.
type sets []int32

func newSets(n int) sets { return evaluate.Singly(n).Of }

func (s sets) root(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s sets) join(a, b int32) { s[s.root(a)] = s.root(b) }

// groups merges those of g whose numbers are in one set.
func (s sets) groups(g evaluate.Groups) evaluate.Groups {
	roots := make([]int32, len(g.Of))
	for row, group := range g.Of {
		roots[row] = s.root(group)
	}
	return evaluate.GroupsOf(roots)
}

// RowNumbers returns the order of so many rows, as an axis.
func RowNumbers(rows int) []float64 { return floats.Span(make([]float64, max(rows, 2)), 0, 1)[:rows] }
