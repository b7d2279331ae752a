package seawater

import "math"

// Sigma returns potential density minus 1000 kg/m³. A referencePressure of 0,
// 2000 or 4000 dbar gives σ0, σ2 or σ4.
func Sigma(sr, ct, referencePressure float64) float64 {
	v := specificVolume.inTemperature(offsetSalinity(sr), referencePressure/pressureScale)
	return 1/v.at(ct/temperatureScale) - 1000
}

func offsetSalinity(sr float64) float64 { return reducedSalinity(max(sr, 0) + 24) }

// standardEnthalpy is ∫v dP, in J/kg, for an ocean at practical salinity 35 and
// conservative temperature 0, as a polynomial in p / pressureScale.
var standardEnthalpy = func() (h polynomial) {
	x := offsetSalinity(ReferenceSalinity(35))
	for _, t := range specificVolume {
		if t.j > 0 {
			continue
		}
		for k, c := range t.c[:len(h)-1] { // the last is 0
			h[k+1] += c * math.Pow(x, float64(t.i)) * pressureScale * pascalsPerDbar / float64(k+1)
		}
	}
	return h
}()

// gravityGradient is the relative increase of gravity with each metre of depth.
const gravityGradient = 2.26e-7

// surfaceGravity is in m/s².
func surfaceGravity(latitude float64) float64 {
	sin := math.Sin(latitude * math.Pi / 180)
	return 9.780327 * (1 + (5.2792e-3+2.32e-5*sin*sin)*sin*sin)
}

// DepthFromPressure returns the depth in metres, positive down, of a pressure at
// a latitude in degrees. It is the d at which g (d + γd²/2) is the standard
// ocean's enthalpy (IOC, SCOR and IAPSO 2010, section 3.32).
func DepthFromPressure(p, latitude float64) float64 {
	height := standardEnthalpy.at(p/pressureScale) / surfaceGravity(latitude)
	return 2 * height / (1 + math.Sqrt(1+2*gravityGradient*height))
}

// PressureFromDepth is the inverse of [DepthFromPressure].
func PressureFromDepth(depth, latitude float64) float64 {
	enthalpy := surfaceGravity(latitude) * depth * (1 + gravityGradient*depth/2)
	return pressureScale * standardEnthalpy.solve(enthalpy, depth/pressureScale)
}
