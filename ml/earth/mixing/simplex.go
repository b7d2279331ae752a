package mixing

import (
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// set holds small whole numbers, each as a bit.
type set uint64

func (s set) has(i int) bool    { return s>>i&1 == 1 }
func (s set) with(i int) set    { return s | 1<<i }
func (s set) without(i int) set { return s &^ (1 << i) }
func (s set) first() int        { return bits.TrailingZeros64(uint64(s)) }

func (s set) members() (all []int) {
	for ; s != 0; s = s.without(s.first()) {
		all = append(all, s.first())
	}
	return all
}

// simplex is the mixtures of some affinely independent corners, swept along any further directions.
// It keeps its working space, and so is for one goroutine.
type simplex struct {
	terms   [][]float64 // the corners, and then the directions
	corners int

	planes                  map[set]plane
	amounts, target, misfit []float64
}

// plane is the flat through some terms, of which the first is a corner and its origin.
type plane struct {
	terms   []int
	inverse *mat.Dense // takes an offset from the origin to the amounts of the other terms
}

func newSimplex(corners, directions [][]float64) *simplex {
	terms := slices.Concat(corners, directions)
	return &simplex{
		terms: terms, corners: len(corners), planes: map[set]plane{},
		amounts: make([]float64, len(terms)), target: make([]float64, len(terms)),
		misfit: make([]float64, len(terms[0])),
	}
}

// nearest returns the amount of each term in the point that is nearest to x, and that point less x. The next call
// overwrites both. This is the active-set method of Lawson and Hanson (1974), with each trial confined to fractions
// of the corners that sum to 1.
func (s *simplex) nearest(x []float64) (amounts, misfit []float64) {
	var free set
	clear(s.amounts)
	for i := range s.corners {
		s.amounts[i] = 1 / float64(s.corners)
		free = free.with(i)
	}
	for range 10 * len(s.terms) { // rounding could otherwise admit and drop one term for ever
		free = s.descend(free, x)
		floats.ScaleTo(s.misfit, -1, x)
		for i, term := range s.terms {
			floats.AddScaled(s.misfit, s.amounts[i], term)
		}
		best := s.steepest(free)
		if best < 0 {
			break
		}
		free = free.with(best)
	}
	return s.amounts, s.misfit
}

// steepest returns the term that is not free and would lessen the misfit fastest, or -1 if none would.
func (s *simplex) steepest(free set) int {
	best, least := -1, 0.0
	displaced := floats.Dot(s.misfit, s.terms[free.first()])
	for i, term := range s.terms {
		slope := floats.Dot(s.misfit, term)
		if i < s.corners { // its water comes from a free corner
			slope -= displaced
		}
		if slope < least && !free.has(i) {
			best, least = i, slope
		}
	}
	return best
}

// descend moves the amounts to the best blend of the free terms, dropping each that runs out on the way.
// It returns those left.
func (s *simplex) descend(free set, x []float64) set {
	for {
		terms := s.project(free, x)
		step, spent := 1.0, -1
		for _, i := range terms {
			if reach := s.amounts[i] / (s.amounts[i] - s.target[i]); s.target[i] < 0 && reach <= step {
				step, spent = reach, i
			}
		}
		for _, i := range terms {
			s.amounts[i] = max(0, (1-step)*s.amounts[i]+step*s.target[i])
		}
		if spent < 0 {
			return free
		}
		s.amounts[spent] = 0
		free = free.without(spent)
	}
}

// project sets target to the amounts, of either sign, of the point nearest to x in the plane of some terms.
// It returns those terms.
func (s *simplex) project(free set, x []float64) []int {
	p, known := s.planes[free]
	if !known {
		p = s.planeOf(free.members(), len(x))
		s.planes[free] = p
	}
	origin := p.terms[0]
	offset := floats.SubTo(s.misfit, x, s.terms[origin])
	s.target[origin] = 1
	for k, i := range p.terms[1:] {
		s.target[i] = floats.Dot(p.inverse.RawRowView(k), offset)
		if i < s.corners {
			s.target[origin] -= s.target[i]
		}
	}
	return p.terms
}

func (s *simplex) planeOf(terms []int, dimensions int) plane {
	p := plane{terms: terms, inverse: new(mat.Dense)}
	if len(terms) == 1 {
		return p
	}
	edges := mat.NewDense(len(terms)-1, dimensions, nil)
	for k, i := range terms[1:] {
		edges.SetRow(k, s.terms[i])
		if i < s.corners {
			floats.Sub(edges.RawRowView(k), s.terms[terms[0]])
		}
	}
	identity := mat.NewDense(dimensions, dimensions, nil)
	for j := range dimensions {
		identity.Set(j, j, 1)
	}
	var qr mat.QR
	qr.Factorize(edges.T())
	// Independent terms leave only a warning about the condition, which very unequal weights can cause.
	_ = qr.SolveTo(p.inverse, false, identity)
	return p
}
