// Package earth holds the geometry of places on the globe. Its subpackages
// hold what is particular to oceans, climates and seasons.
package earth

import "math"

// Radius is the Earth's mean radius in kilometres.
const Radius = 6371.0088

// Place is a position in degrees north and east.
type Place struct{ Latitude, Longitude float64 }

// Distance returns the great-circle distance to q in kilometres, by the haversine formula.
func (p Place) Distance(q Place) float64 {
	const radians = math.Pi / 180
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
