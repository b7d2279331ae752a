package earth

import "math"

// Projection lays the globe flat, once, within 180° of a meridian. Parallels are level lines, along which the
// meridians are evenly spaced. Both coordinates are in degrees of the equator, and on the equator x is the longitude.
//
// The zero value is the plain map, on which x is longitude and y is latitude.
type Projection struct {
	// EqualArea chooses Equal Earth (Šavrič, Patterson and Jenny 2019, doi:10.1080/13658816.2018.1504949).
	EqualArea bool
	Meridian  float64
}

const radiansPerDegree = math.Pi / 180

// The coefficients of Equal Earth's polynomial, the sine of its parametric latitude at the pole, and the degrees
// of the equator in one radius of its globe.
const (
	equalA1, equalA2, equalA3, equalA4 = 1.340264, -0.081106, 0.000893, 0.003796

	equalSine = 0.8660254037844386 // √3/2
	equalUnit = equalSine * equalA1 / radiansPerDegree
)

// equalHeight returns the height of a parametric latitude on the unit globe, and its derivative.
func equalHeight(t float64) (height, slope float64) {
	t2 := t * t
	t6 := t2 * t2 * t2
	height = t * (equalA1 + equalA2*t2 + t6*(equalA3+equalA4*t2))
	slope = equalA1 + 3*equalA2*t2 + t6*(7*equalA3+9*equalA4*t2)
	return height, slope
}

// Parallel is one line of latitude on a map.
type Parallel struct {
	Latitude, Y     float64
	meridian, scale float64 // scale is its length over the equator's
}

// Parallel returns the line of a latitude.
func (p Projection) Parallel(latitude float64) Parallel {
	if !p.EqualArea {
		return Parallel{Latitude: latitude, Y: latitude, scale: 1}
	}
	t := math.Asin(equalSine * math.Sin(latitude*radiansPerDegree))
	height, slope := equalHeight(t)
	return Parallel{Latitude: latitude, Y: equalUnit * height, meridian: p.Meridian, scale: math.Cos(t) * equalA1 / slope}
}

// ParallelAt returns the line at a height of the map. Beyond the poles of an equal-area map, its latitude is NaN.
func (p Projection) ParallelAt(y float64) Parallel {
	if !p.EqualArea {
		return p.Parallel(y)
	}
	const atPole = math.Pi / 3
	if top, _ := equalHeight(atPole); math.Abs(y) > equalUnit*top*(1+1e-12) {
		return p.Parallel(math.NaN())
	}
	t := y / equalUnit / equalA1
	for range 6 { // Newton's method, which has converged by then
		height, slope := equalHeight(t)
		t -= (height - y/equalUnit) / slope
	}
	return p.Parallel(math.Asin(min(max(math.Sin(t)/equalSine, -1), 1)) / radiansPerDegree)
}

// X returns where a meridian crosses the parallel.
func (p Parallel) X(longitude float64) float64 { return p.meridian + (longitude-p.meridian)*p.scale }

// Longitude is the inverse of X. It runs on past the edges of the map.
func (p Parallel) Longitude(x float64) float64 { return p.meridian + (x-p.meridian)/p.scale }

// Point returns where a place lies on the map. Its longitude is taken as it is: see Near.
func (p Projection) Point(at Place) (x, y float64) {
	parallel := p.Parallel(at.Latitude)
	return parallel.X(at.Longitude), parallel.Y
}

// Place is the inverse of Point.
func (p Projection) Place(x, y float64) Place {
	parallel := p.ParallelAt(y)
	return Place{Latitude: parallel.Latitude, Longitude: parallel.Longitude(x)}
}

// Near returns the longitude at which the map has a meridian.
func (p Projection) Near(longitude float64) float64 {
	return p.Meridian + math.Remainder(longitude-p.Meridian, 360)
}

// Shows reports whether a result of Place lies on the globe.
func (p Projection) Shows(at Place) bool {
	return math.Abs(at.Longitude-p.Meridian) <= 180 && math.Abs(at.Latitude) <= 90
}
