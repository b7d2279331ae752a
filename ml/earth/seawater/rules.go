package seawater

import (
	"slices"
	"strings"

	"ecotone/ml/quantity"
)

var (
	inSitu       = quantity.Quantity{Role: quantity.Temperature, Kind: quantity.InSitu}
	potential    = quantity.Quantity{Role: quantity.Temperature, Kind: quantity.Potential}
	conservative = quantity.Quantity{Role: quantity.Temperature, Kind: quantity.Conservative}
	practical    = quantity.Quantity{Role: quantity.Salinity, Kind: quantity.Practical}
	absolute     = quantity.Quantity{Role: quantity.Salinity, Kind: quantity.Absolute}
	reference    = quantity.Quantity{Role: quantity.Salinity, Kind: quantity.Reference}
	spiciness    = quantity.Quantity{Role: quantity.Spiciness}
	sigma0       = quantity.Quantity{Role: quantity.Density, Kind: quantity.Sigma0}
	sigma2       = quantity.Quantity{Role: quantity.Density, Kind: quantity.Sigma2}
	sigma4       = quantity.Quantity{Role: quantity.Density, Kind: quantity.Sigma4}
	pressure     = quantity.Quantity{Role: quantity.Depth, Kind: quantity.Pressure}
	depth        = quantity.Quantity{Role: quantity.Depth}
	latitude     = quantity.Quantity{Role: quantity.Latitude}
	freezing     = quantity.Quantity{Role: quantity.Freezing}
	conductivity = quantity.Quantity{Role: quantity.Conductivity}
)

// Derivable returns the quantities that [Convert] can compute from others.
func Derivable() []quantity.Quantity {
	return []quantity.Quantity{
		potential, conservative, inSitu, sigma0, sigma2, sigma4, practical, reference, depth, pressure, freezing, spiciness,
	}
}

// ColumnName returns a name for a column of q, which [table.Guess] reads back as
// q if q is derivable.
func ColumnName(q quantity.Quantity) string {
	name, ok := map[quantity.Quantity]string{
		inSitu: "Temperature_C", potential: "Theta_C", conservative: "CT_C", freezing: "Freezing_C",
		practical: "Salinity_PSU", reference: "SR_g_kg", conductivity: "Conductivity_mS_cm",
		depth: "Depth_m", pressure: "Pressure_dbar", spiciness: "Spiciness0",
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
	result  quantity.Quantity
	from    []quantity.Quantity
	formula formula
	cost    int    // of a route, the sum over its rules
	caveat  string // what it assumes, for a Note
}

// forColumn returns the rule's formula for one pass down a column, in which it may remember the row above.
func (r *rule) forColumn() formula {
	if r.result == potential && slices.Contains(r.from, inSitu) {
		return potentialAlongIsobars()
	}
	return r.formula
}

// The costs of rules. Any number of exact steps is preferred to an assumption.
const (
	exact   = 1
	assumed = 100
)

// MidLatitude has the mean of gravity at the equator and the poles, which is
// within 0.27% of both.
const MidLatitude = 45

var rules = []rule{
	{absolute, of(reference), unary(same), exact, ""},
	{absolute, of(practical), unary(ReferenceSalinity), exact, ""},
	{reference, of(practical), unary(ReferenceSalinity), exact, ""},
	{practical, of(reference), unary(PracticalSalinity), exact, ""},
	{practical, of(absolute), unary(PracticalSalinity), assumed, "taking absolute salinity as reference salinity"},
	{practical, of(conductivity, inSitu, pressure), SalinityFromConductivity, exact, ""},
	{potential, of(absolute, inSitu, pressure), PotentialFromInSitu, exact, ""},
	{potential, of(absolute, conservative), binary(PotentialFromConservative), exact, ""},
	{conservative, of(absolute, potential), binary(ConservativeFromPotential), exact, ""},
	{inSitu, of(absolute, potential, pressure), InSituFromPotential, exact, ""},
	sigmaRule(sigma0, 0), sigmaRule(sigma2, 2000), sigmaRule(sigma4, 4000),
	{spiciness, of(absolute, conservative), binary(Spiciness), exact, ""},
	{freezing, of(absolute, pressure), binary(FreezingPoint), exact, ""},
	{depth, of(pressure, latitude), binary(DepthFromPressure), exact, ""},
	{pressure, of(depth, latitude), binary(PressureFromDepth), exact, ""},
	midLatitudeRule(depth, pressure, DepthFromPressure), midLatitudeRule(pressure, depth, PressureFromDepth),
}

func sigmaRule(result quantity.Quantity, referencePressure float64) rule {
	return rule{result, of(absolute, conservative), func(sr, ct, _ float64) float64 { return Sigma(sr, ct, referencePressure) }, exact, ""}
}

func midLatitudeRule(result, from quantity.Quantity, f func(v, latitude float64) float64) rule {
	return rule{result, of(from), func(v, _, _ float64) float64 { return f(v, MidLatitude) }, assumed, "at 45° since there is no latitude"}
}

func same(v float64) float64 { return v }

func of(quantities ...quantity.Quantity) []quantity.Quantity { return quantities }

func unary(f func(a float64) float64) formula { return func(a, _, _ float64) float64 { return f(a) } }

func binary(f func(a, b float64) float64) formula {
	return func(a, b, _ float64) float64 { return f(a, b) }
}
