package nearest

import (
	"math"
	"math/bits"
	"slices"

	"ecotone/ml/internal/kernel"
)

// Neighbour is a row of the indexed matrix.
type Neighbour struct {
	Row       int
	Distance2 float64 // squared, from the query
}

func (a Neighbour) before(b Neighbour) bool {
	return a.Distance2 < b.Distance2 || a.Distance2 == b.Distance2 && a.Row < b.Row
}

// candidate is a point's sketched squared distance above its number, so that nearer ones are less.
type candidate uint64

// vacant is farther than any point, and within no limit.
const vacant candidate = math.MaxUint64

func (c candidate) distance2() float32 { return math.Float32frombits(uint32(c >> 32)) }

// Searcher is one goroutine's working memory for queries.
type Searcher struct {
	// Skip, if set, picks the rows that queries pass over.
	Skip func(row int) bool

	index *Index
	k     int
	query []float32 // its sketch
	doubt doubt

	measured [leafRows]float32 // the latest squared distances to boxes or points

	best    []candidate // the k nearest so far by their sketches, in order, after zeros that fill out a group
	limit   float32     // no point that is sketched farther can be among the k nearest
	runners []candidate // not among the best, but once within the limit
	found   []Neighbour

	witness child // the leaf that last answered Within, and may well answer the next
}

// Searcher returns a searcher for the k nearest rows, or for all if there are fewer.
func (t *Index) Searcher(k int) *Searcher {
	k = min(k, t.x.Rows)
	return &Searcher{
		index: t, k: k, query: make([]float32, t.x.Cols),
		best: make([]candidate, (k+group-1)/group*group), found: make([]Neighbour, 0, k),
	}
}

// Nearest returns the neighbours of a finite point, nearest first. They are valid until the next call.
func (s *Searcher) Nearest(query []float64) []Neighbour {
	s.runners, s.found, s.limit = s.runners[:0], s.found[:0], float32(math.Inf(1))
	if s.k == 0 {
		return nil
	}
	best := s.best[len(s.best)-s.k:]
	for i := range best {
		best[i] = vacant
	}
	s.index.frame.sketch(s.query, query)
	s.doubt = s.index.frame.doubt(s.query)
	s.visit(0, s.rank)
	s.confirm(query, best)
	s.confirm(query, s.runners)
	return s.found
}

// Within reports whether any row's squared distance from a finite point is at most distance2. It stops at the first.
func (s *Searcher) Within(query []float64, distance2 float64) bool {
	f := &s.index.frame
	f.sketch(s.query, query)
	sketched := min(distance2*f.scale*f.scale, math.MaxFloat32)
	s.doubt = f.doubt(s.query)
	s.limit = f.limit(s.doubt, float32(sketched))
	holds := func(leaf child, within uint64) bool {
		for ; within != 0; within &= within - 1 {
			i := bits.TrailingZeros64(within)
			sure := float64(f.limit(s.doubt, s.measured[i])) < sketched
			if sure || s.index.distance2(int(s.index.rows[int(leaf.at)+i]), query) <= distance2 {
				s.witness = leaf
				return true
			}
		}
		return false
	}
	return holds(s.witness, s.scan(s.witness)) || s.visit(0, holds)
}

// visit searches a node's children, nearest first, while any is within the limit. It
// hands use each leaf's points that are, one to a bit, and stops once use is done.
func (s *Searcher) visit(at int32, use func(leaf child, within uint64) (done bool)) (done bool) {
	n := &s.index.nodes[at]
	open := kernel.BoxDistances(s.measured[:fanOut], s.index.boxes[int(at)*2*fanOut*len(s.query):], s.query, s.limit) & (1<<n.count - 1)
	toBox := [fanOut]float32(s.measured[:])
	for open != 0 && !done {
		next := uint32(math.MaxUint32) // a distance, with the child's number in its last bits
		for rest := open; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros64(rest) % fanOut
			next = min(next, math.Float32bits(toBox[i])&^(fanOut-1)|uint32(i))
		}
		if next&^(fanOut-1) > math.Float32bits(s.limit) {
			break
		}
		open &^= 1 << (next % fanOut)
		if c := n.children[next%fanOut]; c.size == 0 {
			done = s.visit(c.at, use)
		} else if within := s.scan(c); within != 0 {
			done = use(c, within)
		}
	}
	return done
}

// scan measures a leaf's points, and returns those within the limit.
func (s *Searcher) scan(leaf child) uint64 {
	within := kernel.Distances(s.measured[:kernel.Padded(int(leaf.size))], s.index.points[int(leaf.at)*len(s.query):], s.query, s.limit)
	within &= 1<<leaf.size - 1
	for rest := within; s.Skip != nil && rest != 0; rest &= rest - 1 {
		if i := bits.TrailingZeros64(rest); s.Skip(int(s.index.rows[int(leaf.at)+i])) {
			within &^= 1 << i
		}
	}
	return within
}

// rank lets the points just measured compete with the best so far, and tightens the limit.
func (s *Searcher) rank(leaf child, within uint64) (done bool) {
	before := len(s.runners)
	s.runners = slices.Grow(s.runners, leafRows)[:before+bits.OnesCount64(within)]
	fresh := s.runners[before:]
	for j := range fresh {
		i := bits.TrailingZeros64(within) % leafRows
		fresh[j] = candidate(math.Float32bits(s.measured[i]))<<32 | candidate(int(leaf.at)+i)
		within &= within - 1
	}
	for i := 0; i < len(s.best); i += group {
		keepLeast((*[group]candidate)(s.best[i:]), fresh)
	}
	if last := s.best[len(s.best)-1]; last != vacant {
		s.limit = s.index.frame.limit(s.doubt, last.distance2())
	}
	return false
}

// group is how many of the best fit in registers.
const group = 4

// keepLeast trades candidates until best, which stays in order, holds the least
// of both. It does more comparing than an insertion sort, but no branching.
func keepLeast(best *[group]candidate, others []candidate) {
	b0, b1, b2, b3 := best[0], best[1], best[2], best[3]
	for i, c := range others {
		b0, c = min(b0, c), max(b0, c)
		b1, c = min(b1, c), max(b1, c)
		b2, c = min(b2, c), max(b2, c)
		b3, others[i] = min(b3, c), max(b3, c)
	}
	*best = [group]candidate{b0, b1, b2, b3}
}

// distance2 returns a row's exact squared distance from a point.
func (t *Index) distance2(row int, point []float64) (sum float64) {
	for d, v := range t.x.Row(row)[:len(point)] {
		sum += float64((v - point[d]) * (v - point[d])) // unfused, to be the same on every processor
	}
	return sum
}

// confirm measures exactly the candidates that are within the limit, and keeps the k nearest.
func (s *Searcher) confirm(query []float64, candidates []candidate) {
	for _, c := range candidates {
		if !(c.distance2() <= s.limit) {
			continue
		}
		n := Neighbour{Row: int(s.index.rows[uint32(c)])}
		n.Distance2 = s.index.distance2(n.Row, query)
		if len(s.found) < s.k {
			s.found = append(s.found, n)
		} else if !n.before(s.found[s.k-1]) {
			continue
		}
		j := len(s.found) - 1
		for ; j > 0 && n.before(s.found[j-1]); j-- {
			s.found[j] = s.found[j-1]
		}
		s.found[j] = n
	}
}
