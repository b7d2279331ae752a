package seawater

import "math"

// gramsPerUnit is the g/kg of sea salt in a unit of practical salinity.
const gramsPerUnit = 35.16504 / 35

// ReferenceSalinity returns the absolute salinity of water of standard composition.
func ReferenceSalinity(sp float64) float64 { return sp * gramsPerUnit }

// PracticalSalinity is the inverse of [ReferenceSalinity].
func PracticalSalinity(sr float64) float64 { return sr / gramsPerUnit }

// SalinityFromConductivity returns practical salinity from conductivity in mS/cm,
// by PSS-78 (Fofonoff and Millard 1983). Below 2 it uses the extension of Hill et
// al. (1986), scaled to meet PSS-78 there (IOC, SCOR and IAPSO 2010, appendix E).
func SalinityFromConductivity(conductivity, t, p float64) float64 {
	const standard = 42.914 // mS/cm at salinity 35 and 15 °C
	t *= 1.00024            // PSS-78 is defined on IPTS-68
	ratio := max(conductivity, 0) / standard
	byTemperature := polynomial{0.6766097, 2.00564e-2, 1.104259e-4, -6.9698e-7, 1.0031e-9}
	byPressure := 1 + p*(2.070e-5+p*(-6.370e-10+p*3.989e-15))/(1+t*(3.426e-2+t*4.464e-4)+ratio*(0.4215-3.107e-3*t))
	root := math.Sqrt(ratio / (byPressure * byTemperature.at(t)))

	a := polynomial{0.0080, -0.1692, 25.3851, 14.0941, -7.0261, 2.7081}
	b := polynomial{0.0005, -0.0056, -0.0066, -0.0375, 0.0636, -0.0144}
	warmth := (t - 15) / (1 + 0.0162*(t-15))
	var scale polynomial
	for n := range scale {
		scale[n] = a[n] + warmth*b[n]
	}
	if sp := scale.at(root); sp >= 2 {
		return sp
	}
	hill := func(root float64) float64 {
		x, y := 400*root*root, 10*root
		return scale.at(root) - a[0]/(1+x*(1.5+x)) - warmth*b[0]/(1+y*(1+y*(1+y)))
	}
	return max(0, 2*hill(root)/hill(scale.solve(2, 0.27)))
}
