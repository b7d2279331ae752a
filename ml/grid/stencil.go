package grid

import (
	"math"

	"ecotone/ml/earth"
)

// stencil is the four cells around a place, each with its weight in a bilinear interpolation.
// The first is the one that holds the place.
type stencil [4]struct {
	x, y   int
	weight float64
}

// neighbours is the cell along one axis that holds a coordinate, the next on that side, and the latter's weight.
type neighbours struct {
	own, other int
	weight     float64
}

func newStencil(x, y neighbours) stencil {
	return stencil{
		{x.own, y.own, (1 - x.weight) * (1 - y.weight)},
		{x.other, y.own, x.weight * (1 - y.weight)},
		{x.own, y.other, (1 - x.weight) * y.weight},
		{x.other, y.other, x.weight * y.weight},
	}
}

// blend interpolates between those of the stencil's values that are known. It is NaN if the first is not, so that
// neither land nor the sea floor is painted over.
func (s *stencil) blend(values []float64) float64 {
	sum, weights := 0.0, 0.0
	for i, cell := range s {
		if i == 0 || !math.IsNaN(values[i]) {
			sum += cell.weight * values[i]
			weights += cell.weight
		}
	}
	return sum / weights
}

// stencilAt returns the cells around a place, or false off the grid. The locator is nil for a Geographic grid.
func (g *Geometry) stencilAt(at earth.Place, locator *Locator) (stencil, bool) {
	if locator == nil {
		x, y := g.X.FindLongitude(at.Longitude), g.Y.Find(at.Latitude)
		if x < 0 || y < 0 {
			return stencil{}, false
		}
		longitude := earth.Projection{Meridian: g.X.Values[x]}.Near(at.Longitude)
		return newStencil(g.X.around(x, longitude, g.isRound()), g.Y.around(y, at.Latitude, false)), true
	}
	cell, dx, dy := locator.Find(at)
	beside := func(own, length int, offset float64) neighbours {
		other := min(max(own+int(math.Copysign(1, offset)), 0), length-1)
		return neighbours{own, other, min(math.Abs(offset), 0.99)}
	}
	width := g.X.Len()
	return newStencil(beside(cell%width, width, dx), beside(cell/width, g.Y.Len(), dy)), cell >= 0
}

// isRound reports whether the last column of a Geographic grid lies beside its first.
func (g *Geometry) isRound() bool {
	return math.Abs(math.Abs(g.X.Edges[g.X.Len()]-g.X.Edges[0])-360) < g.X.width(0)/2
}

// around returns the neighbours of a coordinate that lies in a cell. A round axis is one of all longitudes.
func (a Axis) around(cell int, v float64, round bool) neighbours {
	n := a.Len()
	offset, other := v-a.Values[cell], cell-1
	if (offset > 0) == (a.Values[n-1] > a.Values[0]) {
		other = cell + 1
	}
	if !round && (other < 0 || other == n) {
		return neighbours{own: cell, other: cell}
	}
	other = (other + n) % n
	return neighbours{cell, other, math.Abs(offset / math.Remainder(a.Values[other]-a.Values[cell], 360))}
}
