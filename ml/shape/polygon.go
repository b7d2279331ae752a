// Package shape holds the polygons that people draw on a figure.
package shape

import "math"

// Point is an x and a y.
type Point = [2]float64

// Polygon is corners in order. The last joins the first.
type Polygon []Point

// Box returns the rectangle with two opposite corners.
func Box(a, b Point) Polygon { return Polygon{a, {b[0], a[1]}, b, {a[0], b[1]}} }

// Contains reports whether a point is inside, by the even–odd rule. NaN is never inside.
func (p Polygon) Contains(x, y float64) bool {
	inside := false
	for i, a := range p {
		b := p[(i+1)%len(p)]
		if a[1] > y != (b[1] > y) && x < a[0]+(y-a[1])*(b[0]-a[0])/(b[1]-a[1]) {
			inside = !inside
		}
	}
	return inside
}

// Holds returns, for each point, whether the polygon contains it.
func (p Polygon) Holds(xs, ys []float64) []bool {
	lo, hi := Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}
	for _, c := range p {
		lo, hi = Point{min(lo[0], c[0]), min(lo[1], c[1])}, Point{max(hi[0], c[0]), max(hi[1], c[1])}
	}
	inside := make([]bool, len(xs))
	for i, x := range xs {
		y := ys[i]
		inside[i] = x >= lo[0] && x <= hi[0] && y >= lo[1] && y <= hi[1] && p.Contains(x, y)
	}
	return inside
}

// Area returns the area inside a polygon that does not cross itself.
func (p Polygon) Area() float64 {
	twice := 0.0
	for i, a := range p {
		b := p[(i+1)%len(p)]
		twice += (a[0]-p[0][0])*(b[1]-p[0][1]) - (b[0]-p[0][0])*(a[1]-p[0][1])
	}
	return math.Abs(twice) / 2
}

// Simplified returns the polygon with at most n corners, dropping each time the one
// that spans the least area (Visvalingam and Whyatt, 1993). The units of the axes do not matter.
func (p Polygon) Simplified(n int) Polygon {
	p = append(Polygon(nil), p...)
	for len(p) > max(n, 3) {
		drop, least := 0, math.Inf(1)
		for i := range p {
			if area := (Polygon{p[(i+len(p)-1)%len(p)], p[i], p[(i+1)%len(p)]}).Area(); area < least {
				drop, least = i, area
			}
		}
		p = append(p[:drop], p[drop+1:]...)
	}
	return p
}

// Midpoints returns the middle of the edge that follows each corner.
func (p Polygon) Midpoints() Polygon {
	middles := make(Polygon, len(p))
	for i, a := range p {
		b := p[(i+1)%len(p)]
		middles[i] = Point{(a[0] + b[0]) / 2, (a[1] + b[1]) / 2}
	}
	return middles
}
