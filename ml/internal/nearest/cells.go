package nearest

import (
	"math"
	"sync/atomic"

	"ecotone/ml"
	"ecotone/ml/stats"
)

// Mixed is the verdict on a cell whose points may differ, and on a point that is in no cell.
const Mixed = -1

// Cells remembers verdicts that hold for whole cells of a grid over some rows,
// which spares most points a search. It has no cells in over three dimensions,
// where few points would share one. It is safe for concurrent use.
type Cells struct {
	side          int       // cells along each axis
	origin, width []float64 // of the first cell
	density       []float64 // 1 / width
	radius        float64   // from a cell's centre to beyond its corners
	verdicts      []atomic.Int32
}

const (
	// unjudged is what Cells.verdicts are stored relative to. Until then a cell counts its visits down from zero.
	unjudged = Mixed - 1
	// patience is how many points a cell sees before it is judged, which costs about as much as searching for them.
	patience = 2
)

// NewCells returns a grid that covers the finite rows of x, with a margin.
func NewCells(x ml.Matrix) *Cells {
	sides := []int{1: 4096, 2: 256, 3: 64}
	if x.Cols >= len(sides) {
		return &Cells{}
	}
	c, count := &Cells{side: sides[x.Cols]}, 1
	for d := range x.Cols {
		lo, hi := stats.Range(x.Column(d))
		width := 1.25 * (hi - lo) / float64(c.side)
		if !(width > max(1e-100, 1e-9*math.Abs(lo)) && width < 1e100) { // rounding would blur the cells
			return &Cells{}
		}
		c.origin, c.width = append(c.origin, lo-(hi-lo)/8), append(c.width, width)
		c.density = append(c.density, 1/width)
		c.radius, count = math.Hypot(c.radius, 0.501*width), count*c.side
	}
	c.verdicts = make([]atomic.Int32, count)
	return c
}

// None reports whether there are no cells.
func (c *Cells) None() bool { return c.side == 0 }

// Verdict returns the verdict on a point's cell. Once a cell proves busy, it asks judge, which must
// return Mixed, or a number from 0 up that holds for all points within radius of centre.
func (c *Cells) Verdict(point []float64, judge func(centre []float64, radius float64) int32) int32 {
	if c.None() {
		return Mixed
	}
	cell := 0
	for d, v := range point {
		along := (v - c.origin[d]) * c.density[d]
		if !(along >= 0 && along < float64(c.side)) {
			return Mixed
		}
		cell = cell*c.side + int(along)
	}
	if stored := c.verdicts[cell].Load(); stored > 0 {
		return stored + unjudged
	} else if stored > -patience {
		c.verdicts[cell].CompareAndSwap(stored, stored-1)
		return Mixed
	}
	centre := make([]float64, len(point))
	for d, rest := len(centre)-1, cell; d >= 0; d, rest = d-1, rest/c.side {
		centre[d] = c.origin[d] + (float64(rest%c.side)+0.5)*c.width[d]
	}
	verdict := judge(centre, c.radius)
	c.verdicts[cell].Store(verdict - unjudged)
	return verdict
}
