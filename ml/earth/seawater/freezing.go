package seawater

import (
	"math/cmplx"
)

// FreezingPoint returns the in-situ temperature at which air-free seawater
// freezes: where its water has the chemical potential of ice.
func FreezingPoint(sr, p float64) float64 {
	x := reducedSalinity(sr)
	water := waterPotential.inTemperature(x, p/pressureScale)
	water[0] -= gibbsLog0 * x * x / 2
	water[1] -= gibbsLog1 * x * x / 2
	waterSlope := water.derivative()
	guess := -0.055*max(sr, 0) - 8e-4*p
	return temperatureScale * newton(guess/temperatureScale, func(y float64) float64 {
		ice, iceSlope := iceGibbs(y*temperatureScale, p)
		return (water.at(y) - ice) / (waterSlope.at(y) - iceSlope*temperatureScale)
	})
}

// waterPotential is g − SA ∂g/∂SA, which scales each term in x^i by 1 − i/2.
var waterPotential = func() (s series) {
	for _, t := range gibbs {
		for k := range t.c {
			t.c[k] *= 1 - float64(t.i)/2
		}
		s = append(s, t)
	}
	return s
}()

// iceGibbs returns the specific Gibbs energy of ice Ih in J/kg, and its
// derivative by temperature (IOC, SCOR and IAPSO 2010, appendix I).
func iceGibbs(t, p float64) (g, slope float64) {
	const (
		tripleKelvins = 273.16
		triplePascals = 611.657
		entropy       = -3327.33756492168 // J/(kg K) at 0 K
	)
	pi, tau := p*pascalsPerDbar/triplePascals, (t+zeroCelsius)/tripleKelvins
	cold := polynomial{-632020.233335886, 0.655022213658955, -1.89369929326131e-8, 3.39746123271053e-15, -5.56464869058991e-22}
	g, slope = cold.at(pi)-entropy*tripleKelvins*tau, -entropy
	cPi, cTau := complex(pi, 0), complex(tau, 0)
	for k, r := range [2]complex128{
		44.7050716285388 + 65.6876847463481i,
		-72.597457432922 - 78.100842711287i + cPi*(-5.57107698030123e-5+4.64578634580806e-5i+cPi*(2.34801409215913e-11-2.85651142904972e-11i)),
	} {
		tk := iceTemperatures[k]
		below, above, ratio := cmplx.Log(tk-cTau), cmplx.Log(tk+cTau), cTau/tk
		g += tripleKelvins * real(r*((tk-cTau)*below+(tk+cTau)*above-2*tk*iceLogarithms[k]-cTau*ratio))
		slope += real(r * (above - below - 2*ratio))
	}
	return g, slope
}

var (
	iceTemperatures = [2]complex128{0.0368017112855051 + 0.0510878114959572i, 0.337315741065416 + 0.335449415919309i}
	iceLogarithms   = [2]complex128{cmplx.Log(iceTemperatures[0]), cmplx.Log(iceTemperatures[1])}
)
