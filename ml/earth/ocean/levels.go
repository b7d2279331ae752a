package ocean

import "math"

// levels is the rows of a grid, with an index, since every pixel of a figure looks one up.
type levels struct {
	ys    []float64 // ascending, and at least two
	first []int     // by bucket: a level that is not beyond any place in it
}

// buckets is the size of the index. They crowd toward the surface, as the levels do.
const buckets = 2048

func newLevels(ys []float64) levels {
	l := levels{ys: ys, first: make([]int, buckets+1)}
	level := 0
	for bucket := range l.first {
		for level+2 < len(ys) && l.bucketOf(ys[level+1]) < bucket {
			level++
		}
		l.first[bucket] = level
	}
	return l
}

func (l *levels) bucketOf(y float64) int {
	top, bottom := l.ys[0], l.ys[len(l.ys)-1]
	return int(buckets * math.Sqrt((y-top)/(bottom-top)))
}

// between is a place between two levels.
type between struct {
	upper  int
	weight float64 // of the next level
}

func (l *levels) locate(y float64) (level between, ok bool) {
	if !(y >= l.ys[0] && y <= l.ys[len(l.ys)-1]) {
		return level, false
	}
	upper := l.first[l.bucketOf(y)]
	for l.ys[upper+1] < y {
		upper++
	}
	return between{upper, (y - l.ys[upper]) / (l.ys[upper+1] - l.ys[upper])}, true
}
