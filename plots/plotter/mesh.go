package plotter

import (
	"math"
	"slices"
	"sort"

	stock "gonum.org/v1/plot/plotter"
)

// Mesh is a field at the nodes of a grid, on which contours are traced.
type Mesh struct {
	xs, ys []float64
	values []float64 // column by column
}

// NewMesh samples a field where some verticals and horizontals cross. Column returns its values along the vertical at
// x, NaN where there are none.
func NewMesh(xs, ys []float64, column func(x float64) func(y float64) float64) Mesh {
	m := Mesh{xs: xs, ys: ys, values: make([]float64, 0, len(xs)*len(ys))}
	for _, x := range xs {
		at := column(x)
		for _, y := range ys {
			m.values = append(m.values, at(y))
		}
	}
	return m
}

// edge is a side of a square of a mesh, as the indices of its two nodes, the lower first.
type edge [2]int

// links says, for one level, by which edge a line leaves the square that it enters by each.
type links struct {
	next  map[edge]edge
	order []edge // the keys of next, as they were found
}

// Trace returns the lines at some ascending levels, by marching squares. A square with an unknown corner has none.
func (m Mesh) Trace(levels []float64) []Isoline {
	found := make([]links, len(levels))
	for k := range found {
		found[k].next = map[edge]edge{}
	}
	ny := len(m.ys)
	for i := range len(m.xs) - 1 {
		for j := range ny - 1 {
			corners := [4]int{i*ny + j, (i+1)*ny + j, (i+1)*ny + j + 1, i*ny + j + 1}
			a, b, c, d := m.values[corners[0]], m.values[corners[1]], m.values[corners[2]], m.values[corners[3]]
			if math.IsNaN(a + b + c + d) {
				continue
			}
			highest := max(a, b, c, d)
			for k := sort.SearchFloat64s(levels, min(a, b, c, d)); k < len(levels) && levels[k] <= highest; k++ {
				m.cross(&found[k], corners, levels[k])
			}
		}
	}
	lines := make([]Isoline, len(levels))
	for k, level := range levels {
		lines[k] = Isoline{Level: level, Label: LevelLabel(level), Paths: m.join(found[k], level)}
	}
	return lines
}

// cross links each side of a square on which the values rise through a level to the next on which they fall.
func (m Mesh) cross(l *links, corners [4]int, level float64) {
	isBelow := func(corner int) bool { return m.values[corners[corner%4]] < level }
	side := func(corner int) edge {
		from, to := corners[corner%4], corners[(corner+1)%4]
		return edge{min(from, to), max(from, to)}
	}
	for rise := range corners {
		if !isBelow(rise) || isBelow(rise+1) {
			continue
		}
		fall := rise + 1
		for !isBelow(fall + 1) {
			fall++
		}
		l.next[side(rise)] = side(fall)
		l.order = append(l.order, side(rise))
	}
}

// join follows the links into whole paths: first those with ends, and then the rings.
func (m Mesh) join(l links, level float64) (paths []stock.XYs) {
	entered := map[edge]bool{}
	for _, to := range l.next {
		entered[to] = true
	}
	ends := slices.DeleteFunc(slices.Clone(l.order), func(e edge) bool { return entered[e] })
	for _, at := range slices.Concat(ends, l.order) {
		path := stock.XYs{m.crossing(at, level)}
		for next, more := l.next[at]; more; next, more = l.next[at] {
			delete(l.next, at)
			at = next
			path = append(path, m.crossing(at, level))
		}
		if len(path) > 1 {
			paths = append(paths, path)
		}
	}
	return paths
}

// crossing returns the point of an edge at which the field has a value.
func (m Mesh) crossing(e edge, level float64) stock.XY {
	share, ny := (level-m.values[e[0]])/(m.values[e[1]]-m.values[e[0]]), len(m.ys)
	between := func(from, to float64) float64 { return from + share*(to-from) }
	return stock.XY{X: between(m.xs[e[0]/ny], m.xs[e[1]/ny]), Y: between(m.ys[e[0]%ny], m.ys[e[1]%ny])}
}
