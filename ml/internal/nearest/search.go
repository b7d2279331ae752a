package nearest

import (
	"cmp"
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
	bound    [1]float32        // what atMost passes to its kernel
	flags    [1]uint64         // and what it gets back
	scanned  int               // points, in all queries

	best    []candidate // the k nearest so far by their sketches, in order, after zeros that fill out a group
	limit   float32     // no point that is sketched farther can be among the k nearest
	runners []candidate // not among the best, but once within the limit
	found   []Neighbour
	crowd   int // for many neighbours there is no best: the runners are thinned whenever they are this many
}

// Searcher returns a searcher for the k nearest rows, or for all if there are fewer.
func (t *Index) Searcher(k int) *Searcher {
	k = min(k, t.x.Rows)
	s := &Searcher{index: t, k: k, query: make([]float32, t.x.Cols), found: make([]Neighbour, 0, k)}
	if k <= fewNeighbours {
		s.best = make([]candidate, (k+group-1)/group*group)
	}
	return s
}

// Nearest returns the neighbours of a finite point, nearest first. They are valid until the next call.
func (s *Searcher) Nearest(query []float64) []Neighbour { return s.NearestWithin(query, math.Inf(1)) }

// NearestWithin is Nearest, but quicker, for a caller who knows a squared distance that holds them all.
func (s *Searcher) NearestWithin(query []float64, distance2 float64) []Neighbour {
	if s.k == 0 {
		return nil
	}
	s.begin(query, distance2)
	s.visit(0, s.rank)
	return s.end(query)
}

// kept returns the best without the zeros before them.
func (s *Searcher) kept() []candidate { return s.best[max(0, len(s.best)-s.k):] }

// begin starts a search for neighbours.
func (s *Searcher) begin(query []float64, distance2 float64) {
	s.runners, s.found, s.crowd = s.runners[:0], s.found[:0], s.k
	best := s.kept()
	for i := range best {
		best[i] = vacant
	}
	s.aim(query, distance2)
}

// end returns the neighbours, once every point within the limit has been ranked.
func (s *Searcher) end(query []float64) []Neighbour {
	if s.best == nil {
		s.thin()
		sortCandidates(s.runners)
	}
	s.shortlist(s.kept())
	s.shortlist(s.runners)
	return s.confirm(query)
}

// aim starts a search out to a squared distance, and returns that in the units of the sketches.
func (s *Searcher) aim(query []float64, distance2 float64) (sketched float64) {
	f := &s.index.frame
	sketched = min(distance2*f.scale*f.scale, math.MaxFloat32)
	norm2 := f.sketch(s.query, query)
	s.doubt = f.doubt(norm2)
	s.limit = f.limit(s.doubt, float32(sketched))
	return sketched
}

// Within reports whether any row's squared distance from a finite point is at most distance2. It stops at the first.
func (s *Searcher) Within(query []float64, distance2 float64) bool {
	f, sketched := &s.index.frame, s.aim(query, distance2)
	holds := func(leaf child, within uint64) bool {
		for ; within != 0; within &= within - 1 {
			i := bits.TrailingZeros64(within)
			sure := float64(f.limit(s.doubt, s.measured[i])) < sketched
			if sure || s.index.distance2(int(s.index.rows[int(leaf.at)+i]), query) <= distance2 {
				return true
			}
		}
		return false
	}
	home := s.index.home(query)
	return holds(home, s.scan(home)) || s.visit(0, holds)
}

// visit searches a node's children, nearest first, while any is within the limit. It
// hands use each leaf's points that are, one to a bit, and stops once use is done.
func (s *Searcher) visit(at int32, use func(leaf child, within uint64) (done bool)) (done bool) {
	n := &s.index.nodes[at]
	open := kernel.BoxDistances(s.measured[:fanOut], s.index.boxes[int(at)*2*fanOut*len(s.query):], s.query, s.limit) & (1<<n.count - 1)
	var keys [fanOut]uint32 // each a distance, with the child's number in its last bits
	for i := range keys {
		keys[i] = math.Float32bits(s.measured[i])&^(fanOut-1) | uint32(i)
	}
	for open != 0 && !done {
		next := keys[bits.TrailingZeros64(open)%fanOut]
		if open&(open-1) != 0 {
			next = least(&keys)
		}
		if next&^(fanOut-1) > math.Float32bits(s.limit) {
			break
		}
		keys[next%fanOut], open = math.MaxUint32, open&^(1<<(next%fanOut))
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
	s.scanned += int(leaf.size)
	for rest := within; s.Skip != nil && rest != 0; rest &= rest - 1 {
		if i := bits.TrailingZeros64(rest); s.Skip(int(s.index.rows[int(leaf.at)+i])) {
			within &^= 1 << i
		}
	}
	return within
}

// rank lets the points just measured compete with the best so far, and tightens the limit.
func (s *Searcher) rank(leaf child, within uint64) (done bool) {
	within = s.shorten(within)
	before := len(s.runners)
	s.runners = slices.Grow(s.runners, leafRows)[:before+bits.OnesCount64(within)]
	fresh := s.runners[before:]
	for j := range fresh {
		i := bits.TrailingZeros64(within) % leafRows
		fresh[j] = candidate(math.Float32bits(s.measured[i]))<<32 | candidate(int(leaf.at)+i)
		within &= within - 1
	}
	if s.best == nil {
		if len(s.runners) >= s.crowd {
			s.thin()
		}
		return false
	}
	for i := 0; i < len(s.best); i += group {
		keepLeast((*[group]candidate)(s.best[i:]), fresh)
	}
	if last := s.best[len(s.best)-1]; last != vacant {
		s.limit = s.index.frame.limit(s.doubt, last.distance2())
	}
	return false
}

// shorten tightens the limit if the points just measured hold many more than k within it, as those of
// the first leaf do, and returns the ones that remain. It is quickselect, on a bit for each point.
func (s *Searcher) shorten(within uint64) uint64 {
	enough := s.k + 4
	if bits.OnesCount64(within) <= 2*enough {
		return within
	}
	bound := s.limit
	for kept, pivots := within, within; pivots != 0 && bits.OnesCount64(kept) > enough; {
		pivot := s.measured[bits.TrailingZeros64(pivots)%leafRows]
		pivots &= pivots - 1
		nearer := within & s.atMost(pivot)
		if bits.OnesCount64(nearer) < s.k {
			pivots &^= nearer
			continue
		}
		bound, kept = pivot, nearer
		pivots &= nearer
	}
	s.limit = min(s.limit, s.index.frame.limit(s.doubt, bound))
	return within & s.atMost(s.limit)
}

// atMost returns the points just measured that are within a squared distance.
func (s *Searcher) atMost(distance2 float32) uint64 {
	s.bound[0] = distance2
	kernel.Flag(s.flags[:], s.measured[:], s.bound[:])
	return s.flags[0]
}

// thin tightens the limit to the k nearest runners, and drops those beyond it.
func (s *Searcher) thin() {
	if len(s.runners) < s.k {
		return
	}
	s.limit = s.index.frame.limit(s.doubt, nth(s.runners, s.k-1).distance2())
	beyond := candidate(math.Float32bits(s.limit)+1) << 32
	s.runners = s.runners[:s.k+partition(s.runners[s.k:], beyond)]
	s.crowd = len(s.runners) + len(s.runners)/2
}

// distance2 returns a row's exact squared distance from a point.
func (t *Index) distance2(row int, point []float64) (sum float64) {
	for d, v := range t.x.Row(row)[:len(point)] {
		sum += square(v - point[d])
	}
	return sum
}

// measure sets each neighbour's distance2. It takes four at once, as one sum alone waits for each of its terms.
func (t *Index) measure(found []Neighbour, point []float64) {
	for ; len(found) >= 4; found = found[4:] {
		row := func(i int) []float64 { return t.x.Row(found[i].Row)[:len(point)] }
		a, b, c, d := row(0), row(1), row(2), row(3)
		var sumA, sumB, sumC, sumD float64
		for j, v := range point {
			sumA += square(a[j] - v)
			sumB += square(b[j] - v)
			sumC += square(c[j] - v)
			sumD += square(d[j] - v)
		}
		found[0].Distance2, found[1].Distance2, found[2].Distance2, found[3].Distance2 = sumA, sumB, sumC, sumD
	}
	for i := range found {
		found[i].Distance2 = t.distance2(found[i].Row, point)
	}
}

// square is never fused with an addition, so that sums are the same on every processor.
func square(v float64) float64 { return float64(v * v) }

// shortlist adds the candidates that are within the limit to those found.
func (s *Searcher) shortlist(candidates []candidate) {
	for _, c := range candidates {
		if c.distance2() <= s.limit {
			s.found = append(s.found, Neighbour{Row: int(s.index.rows[uint32(c)])})
		}
	}
}

// confirm measures exactly the rows found, which are few or nearly in order, and returns the k nearest.
func (s *Searcher) confirm(query []float64) []Neighbour {
	found := s.found
	s.index.measure(found, query) // apart from the sorting, so that the rows are fetched from memory together
	if len(found) > 64 {          // equal rows come in any order
		slices.SortFunc(found, func(a, b Neighbour) int { return cmp.Or(cmp.Compare(a.Distance2, b.Distance2), a.Row-b.Row) })
	}
	for i, n := range found {
		for ; i > 0 && n.before(found[i-1]); i-- {
			found[i] = found[i-1]
		}
		found[i] = n
	}
	return found[:min(s.k, len(found))]
}
