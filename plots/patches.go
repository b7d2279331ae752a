package plots

import (
	"math"

	"ecotone/ml/shape"
)

// patches is a disc around each of some sites of a map.
type patches struct {
	radius float64
	sites  map[square][]shape.Point // by the square, as wide as the radius, in which they lie
}

// square is the column and the row of a square of a lattice.
type square struct{ column, row int }

func squareAt(x, y, side float64) square {
	return square{int(math.Floor(x / side)), int(math.Floor(y / side))}
}

// patchesAround returns the patches of the marked sites. One stands for any that are too close to it to tell apart.
func (w *World) patchesAround(marked []bool) patches {
	p := patches{radius: w.extent() / 50, sites: map[square][]shape.Point{}}
	if !(p.radius > 0) {
		return p
	}
	taken := map[square]bool{}
	for i, on := range marked {
		x, y := w.xs[i], w.ys[i]
		if !on || math.IsNaN(x+y) {
			continue
		}
		if spot := squareAt(x, y, p.radius/20); !taken[spot] {
			taken[spot] = true
			home := squareAt(x, y, p.radius)
			p.sites[home] = append(p.sites[home], shape.Point{x, y})
		}
	}
	return p
}

// cover reports whether a point lies in any patch.
func (p patches) cover(x, y float64) bool {
	home := squareAt(x, y, p.radius)
	for _, east := range [...]int{0, -1, 1} {
		for _, north := range [...]int{0, -1, 1} {
			for _, site := range p.sites[square{home.column + east, home.row + north}] {
				if dx, dy := site[0]-x, site[1]-y; dx*dx+dy*dy <= p.radius*p.radius {
					return true
				}
			}
		}
	}
	return false
}
