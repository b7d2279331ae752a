package shape

import "slices"

// Hull returns the smallest convex polygon around the points, anticlockwise (Andrew 1979).
func Hull(points []Point) Polygon {
	points = slices.Compact(slices.SortedFunc(slices.Values(points), func(a, b Point) int { return slices.Compare(a[:], b[:]) }))
	if len(points) < 3 {
		return points
	}
	var hull Polygon
	for range 2 { // the lower side, then the upper
		start := len(hull)
		for _, p := range points {
			for n := len(hull); n >= start+2 && !turnsLeft(hull[n-2], hull[n-1], p); n-- {
				hull = hull[:n-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:len(hull)-1]
		slices.Reverse(points)
	}
	return hull
}

func turnsLeft(a, b, c Point) bool { return (b[0]-a[0])*(c[1]-a[1]) > (b[1]-a[1])*(c[0]-a[0]) }
