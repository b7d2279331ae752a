package nearest

import (
	"math"
	"sync"
	"sync/atomic"

	"ecotone/ml"
	"ecotone/ml/stats"
)

// A verdict from 0 up to Unsettled settles every point of a cell. One from there up is a hint for their searches.
const (
	Unsettled = 1 << 23
	Mixed     = math.MaxInt32 - 1 // no hint
)

// Judge returns a verdict that holds for all points within radius of centre.
type Judge func(centre []float64, radius float64) int32

// Cells remembers verdicts that hold for whole cells of a grid over some rows, which spares most points a search.
// A busy cell that is unsettled is split into finer ones. There are no cells in over three dimensions,
// where few points would share one. It is safe for concurrent use.
type Cells struct {
	near   *grid
	far    func() *grid // much wider, for the points outside near
	splits atomic.Int32

	firstBits, finerBits int // of a place along an axis: for its cell, and for each split
}

const (
	mostDims   = 3
	patience   = 2      // how many points a cell sees before it is judged, which costs about as much as their searches
	busy       = 48     // and before it is split
	deepest    = 3      // how many times over
	splitBits  = 4      // a split adds at most so many bits to a cell's number, as many from each axis
	mostSplits = 50_000 // of 256 bytes each
)

// firstBits is log₂ of the cells along each axis, by the number of dimensions.
var firstBits = [mostDims + 1]int{1: 10, 2: 7, 3: 5}

// grid is a box, divided evenly. A point's place along an axis is counted in the finest cells that there can be,
// so its leading bits say in which cell it lies, and the next in which part of that.
type grid struct {
	origin, width, density [mostDims]float64 // of the finest cells; density is 1 / width
	side                   float64           // how many of those lie along an axis
	patches                []patch
}

// place is where a point lies in a grid.
type place [mostDims]int

// patch is a few cells. Their verdicts, which are read far more often than the rest, fill one line of the cache.
type patch struct {
	verdicts [patchCells]atomic.Int32 // plus 1, and 0 until the cell is judged
	visits   [patchCells]atomic.Int32 // that it did not settle
	parts    [patchCells]atomic.Pointer[patch]
}

const patchCells = 1 << splitBits

// NewCells returns a grid that covers the finite rows of x, with a margin.
func NewCells(x ml.Matrix) *Cells {
	if x.Cols > mostDims {
		return &Cells{}
	}
	lows, spans := make([]float64, x.Cols), make([]float64, x.Cols)
	for d := range x.Cols {
		lo, hi := stats.Range(x.Column(d))
		lows[d], spans[d] = lo, hi-lo
		if !(spans[d] > max(1e-90, 1e-5*math.Abs(lo)) && spans[d] < 1e100) { // rounding would blur the finest cells
			return &Cells{}
		}
	}
	first, finer := firstBits[x.Cols], splitBits/x.Cols
	around := func(margin float64) *grid {
		g := &grid{side: math.Ldexp(1, first+deepest*finer), patches: make([]patch, 1<<(first*x.Cols)/patchCells)}
		for d, span := range spans {
			g.origin[d] = lows[d] - margin*span
			g.width[d] = (1 + 2*margin) * span / g.side
			g.density[d] = 1 / g.width[d]
		}
		return g
	}
	far := sync.OnceValue(func() *grid { return around(8) })
	return &Cells{near: around(0.125), far: far, firstBits: first, finerBits: finer}
}

// find sets the place of a point, and reports whether it is in the grid.
func (g *grid) find(p *place, point []float64) bool {
	for d, v := range point {
		along := (v - g.origin[d]) * g.density[d]
		if !(along >= 0 && along < g.side) {
			return false
		}
		p[d] = int(along)
	}
	return true
}

// number joins so many bits from each axis, above their lowest few.
func (p *place) number(bits, lowest int) int {
	bits, lowest = bits&31, lowest&31 // which spares each shift a check
	mask := 1<<bits - 1
	x, y, z := p[0]>>lowest&mask, p[1]>>lowest&mask, p[2]>>lowest&mask
	return (z<<bits|y)<<bits | x
}

// ball returns one that holds the cell of all places which differ from p only in their lowest few bits.
func (g *grid) ball(p []int, lowest int) (centre []float64, radius float64) {
	for d, along := range p {
		width := math.Ldexp(g.width[d], lowest)
		centre = append(centre, g.origin[d]+(float64(along>>lowest)+0.5)*width)
		radius = math.Hypot(radius, 0.501*width)
	}
	return centre, radius
}

// None reports whether there are no cells.
func (c *Cells) None() bool { return c.near == nil }

// Verdict returns the verdict on the finest judged cell of a point, or Mixed. Once a cell proves busy, it asks judge.
func (c *Cells) Verdict(point []float64, judge Judge) int32 {
	if c.None() {
		return Mixed
	}
	var p place
	g := c.near
	if !g.find(&p, point) {
		g = c.far()
		if !g.find(&p, point) {
			return Mixed
		}
	}
	lowest, verdict := deepest*c.finerBits, int32(Mixed)
	cell := uint(p.number(c.firstBits, lowest))
	for at := &g.patches[cell/patchCells]; ; {
		i := cell % patchCells
		if at.verdicts[i].Load() == 0 {
			if at.visits[i].Add(1) <= patience {
				return verdict
			}
			at.verdicts[i].Store(judge(g.ball(p[:len(point)], lowest)) + 1)
		}
		verdict = at.verdicts[i].Load() - 1
		if verdict < Unsettled || lowest == 0 {
			return verdict
		}
		parts := at.parts[i].Load()
		if parts == nil {
			if at.visits[i].Add(1) == busy && c.splits.Add(1) <= mostSplits {
				at.parts[i].Store(new(patch))
			}
			return verdict
		}
		lowest -= c.finerBits
		at, cell = parts, uint(p.number(c.finerBits, lowest))
	}
}
