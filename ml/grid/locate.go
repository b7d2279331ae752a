package grid

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"ecotone/ml/earth"
)

// Locator finds places among the cells of a grid that is not Geographic, but has a latitude and a longitude for each.
// It is safe for concurrent use.
type Locator struct {
	width, height int
	centres       []r3.Vec // on the unit sphere; NaN for a cell that has no place
	cellSize      float64  // the usual side of a cell, in degrees
	// Buckets divide the globe into squares of side degrees. Those of bucket b are cells[starts[b]:starts[b+1]].
	side          float64
	rows, columns int
	starts, cells []int32
}

// newMesh returns a Locator that has the centres of a window's cells, and no buckets.
func (g *Geometry) newMesh(w Window) *Locator {
	l := &Locator{width: w.Width, height: w.Height, centres: make([]r3.Vec, w.Cells())}
	for i := range l.centres {
		l.centres[i] = g.placeIn(w, i).Vector()
	}
	return l
}

// placeIn returns the place of a window's ith cell.
func (g *Geometry) placeIn(w Window, i int) earth.Place {
	cell := (w.Y+i/w.Width*w.Step)*g.X.Len() + w.X + i%w.Width*w.Step
	return earth.Place{Latitude: g.Latitude[cell], Longitude: g.Longitude[cell]}
}

// steps returns the vectors from a cell to the next along each axis: the mean of the steps to it and from it.
// Models leave land unplaced, so either may be missing.
func (l *Locator) steps(i int) (across, up r3.Vec) {
	step := func(stride int, hasBefore, hasAfter bool) r3.Vec {
		before, after := i, i
		if hasBefore && !math.IsNaN(l.centres[i-stride].X) {
			before -= stride
		}
		if hasAfter && !math.IsNaN(l.centres[i+stride].X) {
			after += stride
		}
		return r3.Scale(1/float64(max((after-before)/stride, 1)), r3.Sub(l.centres[after], l.centres[before]))
	}
	x, y := i%l.width, i/l.width
	return step(1, x > 0, x < l.width-1), step(l.width, y > 0, y < l.height-1)
}

// NewLocator indexes the cells of a window.
func (g *Geometry) NewLocator(w Window) *Locator {
	const finest, farthest = 0.25, 30 // degrees: of a bucket's side, and of a cell's reach
	l := g.newMesh(w)
	reaches := make([]float64, len(l.centres))
	sum, count := 0.0, 1.0
	for i := range reaches {
		across, up := l.steps(i)
		diagonal := max(r3.Norm(r3.Add(across, up)), r3.Norm(r3.Sub(across, up)))
		reaches[i] = min(0.55*diagonal/radiansPerDegree, farthest)
		if reaches[i] > 0 && !math.IsNaN(l.centres[i].X) {
			sum += reaches[i]
			count++
		} else {
			reaches[i] = 0
		}
	}
	l.cellSize = sum / count / (0.55 * math.Sqrt2)
	l.rows = int(math.Ceil(180 / max(sum/count, finest)))
	l.columns = 2 * l.rows
	l.side = 180 / float64(l.rows)

	l.starts = make([]int32, l.rows*l.columns+1)
	for i, reach := range reaches {
		l.bucketsAround(g.placeIn(w, i), reach, func(bucket int) { l.starts[bucket]++ })
	}
	for bucket := 1; bucket < len(l.starts); bucket++ {
		l.starts[bucket] += l.starts[bucket-1]
	}
	l.cells = make([]int32, l.starts[len(l.starts)-1])
	for i, reach := range reaches { // each bucket fills from its end, which so becomes its start
		l.bucketsAround(g.placeIn(w, i), reach, func(bucket int) {
			l.starts[bucket]--
			l.cells[l.starts[bucket]] = int32(i)
		})
	}
	return l
}

func (l *Locator) row(latitude float64) int { return min(max(int((latitude+90)/l.side), 0), l.rows-1) }

func (l *Locator) column(longitude float64) int {
	return min(int((earth.WrapLongitude(longitude)+180)/l.side), l.columns-1)
}

// bucketsAround visits the buckets within some degrees of a place.
func (l *Locator) bucketsAround(at earth.Place, reach float64, visit func(bucket int)) {
	if reach == 0 {
		return
	}
	first, count := 0, l.columns
	if poleward := math.Abs(at.Latitude) + reach; poleward < 90 {
		sideways := min(reach/math.Cos(poleward*radiansPerDegree), 180)
		first = l.column(at.Longitude - sideways)
		count = min(int(2*sideways/l.side)+2, l.columns)
	}
	for row := l.row(at.Latitude - reach); row <= l.row(at.Latitude+reach); row++ {
		for column := first; column < first+count; column++ {
			visit(row*l.columns + column%l.columns)
		}
	}
}

// Find returns the index in the window of the cell whose centre is nearest to a place, or -1 if that is off the grid.
// The place lies dx and dy of a cell from that centre, along the two axes.
func (l *Locator) Find(at earth.Place) (cell int, dx, dy float64) {
	if sum := at.Latitude + at.Longitude; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return -1, 0, 0
	}
	point := at.Vector()
	bucket := l.row(at.Latitude)*l.columns + l.column(at.Longitude)
	cell, nearness := -1, -2.0
	for _, i := range l.cells[l.starts[bucket]:l.starts[bucket+1]] {
		if cosine := r3.Dot(point, l.centres[i]); cosine > nearness {
			cell, nearness = int(i), cosine
		}
	}
	if cell < 0 {
		return -1, 0, 0
	}
	across, up := l.steps(cell)
	offset := r3.Sub(point, l.centres[cell])
	aa, au, uu := r3.Norm2(across), r3.Dot(across, up), r3.Norm2(up)
	oa, ou := r3.Dot(offset, across), r3.Dot(offset, up)
	determinant := aa*uu - au*au
	dx, dy = (oa*uu-ou*au)/determinant, (ou*aa-oa*au)/determinant
	if !takesIn(cell%l.width, l.width, dx) || !takesIn(cell/l.width, l.height, dy) {
		return -1, 0, 0
	}
	return cell, dx, dy
}

// takesIn reports whether a cell at an index along an axis takes in an offset. One at the end stops at its edge,
// with a little to spare for the seam of a global grid. Elsewhere a skewed cell is nearest to points beyond its own.
func takesIn(index, length int, offset float64) bool {
	if index == 0 && offset < 0 || index == length-1 && offset > 0 {
		return math.Abs(offset) <= 0.56
	}
	return math.Abs(offset) <= 1
}
