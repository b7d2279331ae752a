package nearest

import (
	"math"
	"math/bits"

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

func (c candidate) distance2() float32 { return math.Float32frombits(uint32(c >> 32)) }

// Searcher is one goroutine's working memory for queries.
type Searcher struct {
	index *Index
	k     int
	query []float32 // its sketch
	doubt doubt

	best    []candidate // the k nearest so far by their sketches, in order
	limit   float32     // no point that is sketched farther can be among the k nearest
	runners []candidate // not among the best, but once within the limit
	found   []Neighbour
}

// Searcher returns a searcher for the k nearest rows, or for all if there are fewer.
func (t *Index) Searcher(k int) *Searcher {
	k = min(k, t.x.Rows)
	return &Searcher{index: t, k: k, query: make([]float32, t.x.Cols), best: make([]candidate, 0, k), found: make([]Neighbour, 0, k)}
}

// Nearest returns the neighbours of a finite point, nearest first. They are valid until the next call.
func (s *Searcher) Nearest(query []float64) []Neighbour {
	s.best, s.runners, s.found, s.limit = s.best[:0], s.runners[:0], s.found[:0], float32(math.Inf(1))
	if s.k == 0 {
		return nil
	}
	s.index.frame.sketch(s.query, query)
	s.doubt = s.index.frame.doubt(s.query)
	s.visit(0)
	s.confirm(query, s.best)
	s.confirm(query, s.runners)
	return s.found
}

// visit searches a node's children, nearest first, while any is within the limit.
func (s *Searcher) visit(at int32) {
	n := &s.index.nodes[at]
	var toBox [fanOut]float32
	open := kernel.BoxDistances(toBox[:], s.index.boxes[int(at)*2*fanOut*len(s.query):], s.query, s.limit) & (1<<n.count - 1)
	for open != 0 {
		next := uint32(math.MaxUint32) // a distance, with the child's number in its last bits
		for rest := open; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros64(rest) % fanOut
			next = min(next, math.Float32bits(toBox[i])&^(fanOut-1)|uint32(i))
		}
		if next&^(fanOut-1) > math.Float32bits(s.limit) {
			return
		}
		open &^= 1 << (next % fanOut)
		if c := n.children[next%fanOut]; c.size == 0 {
			s.visit(c.at)
		} else {
			s.scan(c)
		}
	}
}

func (s *Searcher) scan(leaf child) {
	var toPoint [leafRows]float32
	within := kernel.Distances(toPoint[:kernel.Padded(int(leaf.size))], s.index.points[int(leaf.at)*len(s.query):], s.query, s.limit)
	if within &= 1<<leaf.size - 1; within == 0 {
		return
	}
	best := s.best
	for ; within != 0; within &= within - 1 {
		i := bits.TrailingZeros64(within) % leafRows
		c := candidate(math.Float32bits(toPoint[i]))<<32 | candidate(int(leaf.at)+i)
		j := len(best) - 1
		switch {
		case len(best) < s.k:
			best, j = append(best, c), j+1
		case c > best[j]:
			s.runners = append(s.runners, c)
			continue
		default:
			s.runners = append(s.runners, best[j])
		}
		for ; j > 0 && c < best[j-1]; j-- {
			best[j] = best[j-1]
		}
		best[j] = c
	}
	if s.best = best; len(best) == s.k {
		s.limit = s.index.frame.limit(s.doubt, best[s.k-1].distance2())
	}
}

// confirm measures exactly the candidates that are within the limit, and keeps the k nearest.
func (s *Searcher) confirm(query []float64, candidates []candidate) {
	for _, c := range candidates {
		if c.distance2() > s.limit {
			continue
		}
		n := Neighbour{Row: int(s.index.rows[uint32(c)])}
		for d, v := range s.index.x.Row(n.Row)[:len(query)] {
			n.Distance2 += float64((v - query[d]) * (v - query[d])) // unfused, to be the same on every processor
		}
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
