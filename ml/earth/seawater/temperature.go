// Package seawater computes the properties of seawater by TEOS-10 (IOC, SCOR
// and IAPSO 2010) and PSS-78, and plans conversions between a table's quantities.
//
// Throughout, sp is practical salinity and sr is reference salinity, or absolute
// salinity if it is known, in g/kg. The temperatures t (in-situ), pt (potential,
// at the surface) and ct (conservative) are in °C on ITS-90. Sea pressure p is in
// dbar, 0 at the surface. A negative salinity counts as 0, and NaN gives NaN.
package seawater

import "math"

const (
	salinityScale    = 40 * gramsPerUnit // g/kg
	temperatureScale = 40.0              // °C
	pressureScale    = 1e4               // dbar
	pascalsPerDbar   = 1e4
	zeroCelsius      = 273.15           // K
	heatCapacity     = 3991.86795711963 // J/(kg K); defines conservative temperature
)

func reducedSalinity(sr float64) float64 { return math.Sqrt(max(sr, 0) / salinityScale) }

// PotentialFromInSitu returns the temperature that water would have if raised
// to the surface with no exchange of heat or salt.
func PotentialFromInSitu(sr, t, p float64) float64 {
	from := negativeEntropy.atPressure(p / pressureScale)
	return adiabatic(sr, t, &from, &surfaceEntropy)
}

// potentialAlongIsobars returns PotentialFromInSitu for one goroutine. It is quicker while p stays the same.
func potentialAlongIsobars() formula {
	from, last := surfaceEntropy, 0.0
	return func(sr, t, p float64) float64 {
		if p != last {
			from, last = negativeEntropy.atPressure(p/pressureScale), p
		}
		return adiabatic(sr, t, &from, &surfaceEntropy)
	}
}

// InSituFromPotential is the inverse of [PotentialFromInSitu].
func InSituFromPotential(sr, pt, p float64) float64 {
	to := negativeEntropy.atPressure(p / pressureScale)
	return adiabatic(sr, pt, &surfaceEntropy, &to)
}

// negativeEntropy is ∂g/∂y, without the terms in ln x.
var (
	negativeEntropy = gibbs.byTemperature()
	surfaceEntropy  = negativeEntropy.atPressure(0)
)

// adiabatic returns the temperature on one isobar that keeps the entropy of water at t on another.
// The terms in ln x are equal on both sides.
func adiabatic(sr, t float64, from, to *isobar) float64 {
	x, y := reducedSalinity(sr), t/temperatureScale
	before, after := negativeEntropy.on(from, x), negativeEntropy.on(to, x)
	return temperatureScale * after.solve(before.at(y), y)
}

// ConservativeFromPotential returns potential enthalpy over a fixed heat capacity.
func ConservativeFromPotential(sr, pt float64) float64 {
	h := surfaceEnthalpy(sr)
	return h.at(pt/temperatureScale) / heatCapacity
}

// PotentialFromConservative is the inverse of [ConservativeFromPotential].
func PotentialFromConservative(sr, ct float64) float64 {
	h := surfaceEnthalpy(sr)
	return temperatureScale * h.solve(ct*heatCapacity, ct/temperatureScale)
}

// ConservativeFromInSitu returns the conservative temperature of water at t and p.
func ConservativeFromInSitu(sr, t, p float64) float64 {
	return ConservativeFromPotential(sr, PotentialFromInSitu(sr, t, p))
}

// InSituFromConservative is the inverse of [ConservativeFromInSitu].
func InSituFromConservative(sr, ct, p float64) float64 {
	return InSituFromPotential(sr, PotentialFromConservative(sr, ct), p)
}

// surfaceEnthalpy returns h = g − T ∂g/∂T at p = 0, in J/kg, as a polynomial in y.
func surfaceEnthalpy(sr float64) polynomial {
	x := reducedSalinity(sr)
	g := gibbs.inTemperature(x, 0)
	if x > 0 {
		weight := x * x * math.Log(x)
		g[0] += gibbsLog0 * weight
		g[1] += gibbsLog1 * weight
	}
	h := g.derivative()
	for n := range h {
		h[n] = float64(1-n)*g[n] - zeroCelsius/temperatureScale*h[n]
	}
	return h
}
