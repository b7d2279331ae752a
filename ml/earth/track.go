package earth

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// Vector returns the place as a point of the unit sphere.
func (p Place) Vector() r3.Vec {
	sinLatitude, cosLatitude := math.Sincos(radiansPerDegree * p.Latitude)
	sinLongitude, cosLongitude := math.Sincos(radiansPerDegree * p.Longitude)
	return r3.Vec{X: cosLatitude * cosLongitude, Y: cosLatitude * sinLongitude, Z: sinLatitude}
}

// Toward returns the place at a share of the shortest way to q, which must not be the antipode.
// Its longitude is within 180° of p's.
func (p Place) Toward(q Place, share float64) Place {
	angle := p.Distance(q) / Radius
	if angle == 0 || share == 0 {
		return p
	}
	v := r3.Add(r3.Scale(math.Sin((1-share)*angle), p.Vector()), r3.Scale(math.Sin(share*angle), q.Vector()))
	const exact = 1e9 // so that a meridian is kept to, and not strayed from by rounding
	degrees := func(radians float64) float64 { return math.Round(radians/radiansPerDegree*exact) / exact }
	return Place{
		Latitude:  degrees(math.Atan2(v.Z, math.Hypot(v.X, v.Y))),
		Longitude: Projection{Meridian: p.Longitude}.Near(degrees(math.Atan2(v.Y, v.X))),
	}
}

// Track is a line on the globe, which takes the shortest way from each of its corners to the next.
type Track []Place

// Length returns the length of the track in kilometres.
func (t Track) Length() (kilometres float64) {
	for i := 1; i < len(t); i++ {
		kilometres += t[i-1].Distance(t[i])
	}
	return kilometres
}

// Places returns the corners, with each leg divided evenly into steps of at most about so many kilometres.
// Longitudes run on past the date line.
func (t Track) Places(step float64) []Place {
	places := []Place{t[0]}
	for _, corner := range t[1:] {
		from := places[len(places)-1]
		steps := math.Ceil(from.Distance(corner)/step - 1e-6)
		for i := 1.0; i <= steps; i++ {
			places = append(places, from.Toward(corner, i/steps))
		}
	}
	return places
}

// Midpoints returns the middle of each leg.
func (t Track) Midpoints() (middles []Place) {
	for i := 1; i < len(t); i++ {
		middles = append(middles, t[i-1].Toward(t[i], 0.5))
	}
	return middles
}
