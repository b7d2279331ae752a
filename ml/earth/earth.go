// Package earth holds the geometry of places on the globe. Its subpackages
// hold what is particular to oceans, climates and seasons.
package earth

import (
	"math"
	"slices"
)

// Radius is the Earth's mean radius in kilometres.
const Radius = 6371.0088

// Place is a position in degrees north and east.
type Place struct{ Latitude, Longitude float64 }

// Distance returns the great-circle distance to q in kilometres, by the haversine formula.
func (p Place) Distance(q Place) float64 {
	const radians = radiansPerDegree
	north, east := math.Sin((q.Latitude-p.Latitude)*radians/2), math.Sin((q.Longitude-p.Longitude)*radians/2)
	h := north*north + math.Cos(p.Latitude*radians)*math.Cos(q.Latitude*radians)*east*east
	return 2 * Radius * math.Asin(math.Sqrt(min(h, 1)))
}

// WrapLongitude returns the same meridian within [-180, 180).
func WrapLongitude(degrees float64) float64 { return degrees - 360*math.Floor((degrees+180)/360) }

// Block returns the south-west corner of the block of the given size, in degrees, that holds p.
func (p Place) Block(size float64) Place {
	return Place{Latitude: size * math.Floor(p.Latitude/size), Longitude: size * math.Floor(WrapLongitude(p.Longitude)/size)}
}

// Gather returns the same meridians on a stretch that the date line does not cut: within ±180°, unless running on
// east of 180° makes the stretch much shorter. NaN stays so.
func Gather(longitudes []float64) []float64 {
	gathered := make([]float64, len(longitudes))
	var taken [360]bool // each degree from 180°W
	for i, longitude := range longitudes {
		gathered[i] = WrapLongitude(longitude)
		if !math.IsNaN(gathered[i]) {
			taken[min(max(int(gathered[i]+180), 0), 359)] = true
		}
	}
	west := westEdge(taken)
	for i, longitude := range gathered {
		if longitude < west {
			gathered[i] += 360
		}
	}
	return gathered
}

// westEdge returns the longitude at which a map should be cut: in the widest run of degrees that are not taken.
func westEdge(taken [360]bool) float64 {
	const worthwhile = 30 // degrees saved, for which a map of the world gives up its usual edges
	first := slices.Index(taken[:], true)
	last, widest, edge := first, 0, 0
	for degree := first + 1; degree < len(taken); degree++ {
		if !taken[degree] {
			continue
		}
		if degree-last > widest {
			widest, edge = degree-last, degree
		}
		last = degree
	}
	if acrossDateLine := first + 360 - last; widest < acrossDateLine+worthwhile {
		return -180
	}
	return float64(edge) - 180.5
}
