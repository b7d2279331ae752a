package seawater

import (
	"strings"

	"ecotone/ml/table"
)

var (
	inSitu       = table.Quantity{Role: table.Temperature, Kind: table.InSitu}
	potential    = table.Quantity{Role: table.Temperature, Kind: table.Potential}
	conservative = table.Quantity{Role: table.Temperature, Kind: table.Conservative}
	practical    = table.Quantity{Role: table.Salinity, Kind: table.Practical}
	absolute     = table.Quantity{Role: table.Salinity, Kind: table.Absolute}
	sigma0       = table.Quantity{Role: table.Density, Kind: table.Sigma0}
	sigma2       = table.Quantity{Role: table.Density, Kind: table.Sigma2}
	sigma4       = table.Quantity{Role: table.Density, Kind: table.Sigma4}
	pressure     = table.Quantity{Role: table.Depth, Kind: table.Pressure}
	depth        = table.Quantity{Role: table.Depth}
	latitude     = table.Quantity{Role: table.Latitude}
	freezing     = table.Quantity{Role: table.Freezing}
	conductivity = table.Quantity{Role: table.Conductivity}
)

// Derivable returns the quantities that [Convert] can compute from others.
func Derivable() []table.Quantity {
	return []table.Quantity{potential, conservative, inSitu, sigma0, sigma2, sigma4, practical, absolute, depth, pressure, freezing}
}

// ColumnName returns a name for a column of q, which [table.Guess] reads back as
// q if q is derivable. Computed absolute salinity is reference salinity, so SR.
func ColumnName(q table.Quantity) string {
	name, ok := map[table.Quantity]string{
		inSitu: "Temperature_C", potential: "Theta_C", conservative: "CT_C", freezing: "Freezing_C",
		practical: "Salinity_PSU", absolute: "SR_g_kg", conductivity: "Conductivity_mS_cm",
		depth: "Depth_m", pressure: "Pressure_dbar",
	}[q]
	if !ok {
		name = strings.ReplaceAll(q.String(), " ", "_")
		name = strings.ToUpper(name[:1]) + name[1:]
	}
	return name
}

// formula is a function of up to three quantities; it ignores any spare arguments.
type formula func(a, b, c float64) float64

// rule computes one quantity from others.
type rule struct {
	result  table.Quantity
	from    []table.Quantity
	formula formula
	cost    int    // of a route, the sum over its rules
	caveat  string // what it assumes, for a Note
}

// The costs of rules. Any number of exact steps is preferred to an assumption.
const (
	exact   = 1
	assumed = 100
)

// midLatitude has the mean of gravity at the equator and the poles, which is
// within 0.27% of both.
const midLatitude = 45

var rules = []rule{
	{absolute, of(practical), unary(ReferenceSalinity), exact, ""},
	{practical, of(absolute), unary(PracticalSalinity), assumed, "taking absolute salinity as reference salinity"},
	{practical, of(conductivity, inSitu, pressure), SalinityFromConductivity, exact, ""},
	{potential, of(absolute, inSitu, pressure), PotentialFromInSitu, exact, ""},
	{potential, of(absolute, conservative), binary(PotentialFromConservative), exact, ""},
	{conservative, of(absolute, potential), binary(ConservativeFromPotential), exact, ""},
	{inSitu, of(absolute, potential, pressure), InSituFromPotential, exact, ""},
	sigmaRule(sigma0, 0), sigmaRule(sigma2, 2000), sigmaRule(sigma4, 4000),
	{freezing, of(absolute, pressure), binary(FreezingPoint), exact, ""},
	{depth, of(pressure, latitude), binary(DepthFromPressure), exact, ""},
	{pressure, of(depth, latitude), binary(PressureFromDepth), exact, ""},
	midLatitudeRule(depth, pressure, DepthFromPressure), midLatitudeRule(pressure, depth, PressureFromDepth),
}

func sigmaRule(result table.Quantity, referencePressure float64) rule {
	return rule{result, of(absolute, conservative), func(sr, ct, _ float64) float64 { return Sigma(sr, ct, referencePressure) }, exact, ""}
}

func midLatitudeRule(result, from table.Quantity, f func(v, latitude float64) float64) rule {
	return rule{result, of(from), func(v, _, _ float64) float64 { return f(v, midLatitude) }, assumed, "at 45° since there is no latitude"}
}

func of(quantities ...table.Quantity) []table.Quantity { return quantities }

func unary(f func(a float64) float64) formula { return func(a, _, _ float64) float64 { return f(a) } }

func binary(f func(a, b float64) float64) formula {
	return func(a, b, _ float64) float64 { return f(a, b) }
}
