package knn

import (
	"context"
	"math"

	"ecotone/ml"
)

const leafRows = 16

// index is a k-d tree. Each node keeps the tight box of its rows, which
// prunes well even for a query far from all the data, as most of a map is.
type index struct {
	dims   int
	points []float64 // the rows, in the order of the leaves
	rows   []int32   // each point's row in the training data
	nodes  []node    // a node's left child follows it
	boxes  []float64 // for each node and dimension, the least and greatest value
}

type node struct{ lo, hi, right int32 } // right is 0 in a leaf

func newIndex(ctx context.Context, x ml.Matrix) (*index, error) {
	t := &index{dims: x.Cols, points: append([]float64(nil), x.Data...), rows: make([]int32, x.Rows)}
	for i := range t.rows {
		t.rows[i] = int32(i)
	}
	t.grow(ctx, 0, x.Rows)
	return t, ctx.Err()
}

func (t *index) point(i int) []float64 { return t.points[i*t.dims : (i+1)*t.dims] }

// grow adds the node of points [lo, hi), halved along their widest dimension.
func (t *index) grow(ctx context.Context, lo, hi int) {
	at := len(t.nodes)
	t.nodes = append(t.nodes, node{lo: int32(lo), hi: int32(hi)})
	widest, width := 0, -1.0
	for d := range t.dims {
		least, most := math.Inf(1), math.Inf(-1)
		for i := lo*t.dims + d; i < hi*t.dims; i += t.dims {
			if v := t.points[i]; v < least {
				least = v
			}
			if v := t.points[i]; v > most {
				most = v
			}
		}
		t.boxes = append(t.boxes, least, most)
		if most-least > width {
			widest, width = d, most-least
		}
	}
	if hi-lo <= leafRows || hi-lo > 4096 && ctx.Err() != nil {
		return
	}
	mid := (lo + hi) / 2
	t.selectNth(lo, hi-1, mid, widest)
	t.grow(ctx, lo, mid)
	t.nodes[at].right = int32(len(t.nodes))
	t.grow(ctx, mid, hi)
}

// selectNth orders points lo to hi, inclusive, so that none before n exceeds
// point n in dimension d, and none after it is less (Hoare's FIND).
func (t *index) selectNth(lo, hi, n, d int) {
	for lo < hi {
		pivot := t.points[n*t.dims+d]
		i, j := lo, hi
		for i <= j {
			for t.points[i*t.dims+d] < pivot {
				i++
			}
			for t.points[j*t.dims+d] > pivot {
				j--
			}
			if i <= j {
				a, b := t.point(i), t.point(j)
				for k := range a {
					a[k], b[k] = b[k], a[k]
				}
				t.rows[i], t.rows[j] = t.rows[j], t.rows[i]
				i, j = i+1, j-1
			}
		}
		if j < n {
			lo = i
		}
		if n < i {
			hi = j
		}
	}
}

type neighbour struct {
	distance2 float64
	row       int32
}

func (a neighbour) before(b neighbour) bool {
	return a.distance2 < b.distance2 || a.distance2 == b.distance2 && a.row < b.row
}

// search is one goroutine's working state for queries.
type search struct {
	*index
	query []float64
	found []neighbour // nearest first
}

func (t *index) newSearch(k int) *search { return &search{index: t, found: make([]neighbour, k)} }

// nearest returns the query's neighbours, which are valid until the next call.
func (s *search) nearest(query []float64) []neighbour {
	s.query = query
	for i := range s.found {
		s.found[i] = neighbour{distance2: math.Inf(1), row: math.MaxInt32}
	}
	s.visit(0)
	return s.found
}

func (s *search) visit(at int32) {
	n, last := s.nodes[at], len(s.found)-1
	if n.right == 0 {
		s.scan(int(n.lo), int(n.hi))
		return
	}
	near, far := at+1, n.right
	toNear, toFar := s.toBox(near), s.toBox(far)
	if toFar < toNear {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	if toNear <= s.found[last].distance2 {
		s.visit(near)
	}
	if toFar <= s.found[last].distance2 {
		s.visit(far)
	}
}

func (s *search) toBox(at int32) (distance2 float64) {
	box := s.boxes[int(at)*2*s.dims:][:2*len(s.query)]
	for d, q := range s.query {
		if gap := box[2*d] - q; gap > 0 {
			distance2 += gap * gap
		} else if gap := q - box[2*d+1]; gap > 0 {
			distance2 += gap * gap
		}
	}
	return distance2
}

func (s *search) scan(lo, hi int) {
	found, last := s.found, len(s.found)-1
	for i := lo; i < hi; i++ {
		distance2 := 0.0
		point := s.points[i*s.dims:][:len(s.query)]
		for d, q := range s.query {
			distance2 += (point[d] - q) * (point[d] - q)
		}
		if distance2 > found[last].distance2 {
			continue
		}
		n := neighbour{distance2: distance2, row: s.rows[i]}
		if !n.before(found[last]) {
			continue
		}
		j := last
		for ; j > 0 && n.before(found[j-1]); j-- {
			found[j] = found[j-1]
		}
		found[j] = n
	}
}
