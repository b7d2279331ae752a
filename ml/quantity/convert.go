package quantity

import (
	"errors"
	"fmt"
	"math"
	"strings"
)

// Unit is a scale of measurement.
type Unit struct {
	Name string // its spelling among Units, such as "°F", or else as it was written

	dimension  dimension
	ratio      dimension // what a pure number such as mg/kg compares; zero for one that does not say, such as ppm
	zero, size float64   // in SI, and in °C for a temperature, v is (v − zero) × size
	listed     *unit     // nil unless it is among Units
}

// ParseUnit returns the unit that text spells in any usual way: one of [Units], or symbols and words with
// prefixes and powers, such as "hPa", "µmol/kg", "mg kg-1" or "metres per second". A bare "tenths" is of °C.
func ParseUnit(text string) (Unit, bool) { return parseUnit(text, "") }

// parseUnit is ParseUnit. Of two listed units that text could be, it prefers the one with the given standard.
func parseUnit(text, standard string) (Unit, bool) {
	u, ok := parseSymbols(text)
	listed := findUnit(withoutBlanks(unitWords(text)), standard)
	if listed == nil {
		return u, ok
	}
	base, _ := parseSymbols(listed.standard)
	// Listed units are matched without case or signs, which would make lengths of mM, m/m and km².
	// But ms/cm holds no time, nor degrees Celsius an angle.
	if ok && u.dimension != base.dimension && u.dimension[duration] == 0 && u.dimension[angle] == 0 {
		return u, true
	}
	u = base
	u.Name = listed.name
	u.zero = listed.zero
	u.size *= listed.size
	u.listed = listed
	return u, true
}

// Convert returns the function that takes a value from one unit to another. It fails if they do not measure
// the same thing, or if one is unknown and they are not spelt alike.
func Convert(from, to string) (func(float64) float64, error) {
	same := func(v float64) float64 { return v }
	if strings.TrimSpace(from) == strings.TrimSpace(to) {
		return same, nil
	}
	a, b, err := parseBoth(from, to)
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot convert from %q to %q: %w", from, to, err)
	case a.zero == b.zero && a.size == b.size:
		return same, nil
	case a.listed != nil && a.listed.standard == b.Name: // exactly as a file is converted when it is read
		return a.listed.toStandard, nil
	case a.size < b.size: // dividing by 1000 is exact where multiplying by 0.001 is not
		divisor := roundFactor(b.size / a.size)
		return func(v float64) float64 { return (v-a.zero)/divisor + b.zero }, nil
	}
	factor := roundFactor(a.size / b.size)
	return func(v float64) float64 { return (v-a.zero)*factor + b.zero }, nil
}

// parseBoth returns two units that measure the same thing.
func parseBoth(from, to string) (a, b Unit, err error) {
	a, knowsFrom := parseUnit(from, standardOf(to))
	b, knowsTo := parseUnit(to, standardOf(from))
	switch {
	case !knowsFrom:
		return a, b, fmt.Errorf("%q is not a known unit", from)
	case !knowsTo:
		return a, b, fmt.Errorf("%q is not a known unit", to)
	case a.dimension != b.dimension, a.ratio != b.ratio && a.ratio != dimension{} && b.ratio != dimension{}:
		return a, b, errors.New("they measure different things")
	}
	return a, b, nil
}

// standardOf returns the standard unit of one that is listed, or "".
func standardOf(text string) string {
	if u := findUnit(withoutBlanks(unitWords(text)), ""); u != nil {
		return u.standard
	}
	return ""
}

// roundFactor drops the noise that dividing two sizes leaves, as in 999.9999999999999.
func roundFactor(factor float64) float64 {
	if whole := math.Round(factor); math.Abs(factor-whole) < 1e-14*factor {
		return whole
	}
	return factor
}
