package seawater

import "math"

// OxygenSolubility returns the oxygen, in µmol/kg, of water in equilibrium with moist air at one atmosphere.
// It is the fit of Garcia and Gordon (1992) to the data of Benson and Krause (1984).
func OxygenSolubility(sp, pt float64) float64 {
	pt *= 1.00024 // the fit is on IPTS-68
	y := math.Log((298.15 - pt) / (zeroCelsius + pt))
	fresh := polynomial{5.80871, 3.20291, 4.17887, 5.10006, -9.86643e-2, 3.80369}
	salt := polynomial{-7.01577e-3, -7.70028e-3, -1.13864e-2, -9.51519e-3}
	return math.Exp(fresh.at(y) + sp*(salt.at(y)-2.75915e-7*sp))
}
