// Package ocean turns hydrographic casts into sections.
package ocean

import "math"

// DepthFromPressure returns the depth in metres, positive down, of a sea
// pressure in decibars at a latitude in degrees (Fofonoff and Millard, 1983).
func DepthFromPressure(pressure, latitude float64) float64 {
	x := math.Pow(math.Sin(latitude*math.Pi/180), 2)
	gravity := 9.780318*(1+(5.2788e-3+2.36e-5*x)*x) + 1.092e-6*pressure
	return (((-1.82e-15*pressure+2.279e-10)*pressure-2.2512e-5)*pressure + 9.72659) * pressure / gravity
}
