package quantity

import "fmt"

// Unit is a scale of measurement.
type Unit struct {
	Name      string // its usual spelling, such as "°F"
	Dimension string // such as "temperature"; only units of one dimension convert

	zero, size float64 // in the dimension's base unit, v is (v − zero) × size
}

// ParseUnit returns the unit that text spells in any usual way. A bare "tenths" is tenths of °C.
func ParseUnit(text string) (Unit, bool) {
	u := findUnit(withoutBlanks(unitWords(text)), "")
	if u == nil {
		return Unit{}, false
	}
	return Unit{Name: u.name, Dimension: u.standard, zero: u.zero, size: u.size}, true
}

// Convert returns the function that takes a value from one unit to another.
func Convert(from, to string) (func(float64) float64, error) {
	a, knowsFrom := ParseUnit(from)
	b, knowsTo := ParseUnit(to)
	if !knowsFrom || !knowsTo || a.Dimension != b.Dimension {
		return nil, fmt.Errorf("cannot convert from %q to %q", from, to)
	}
	return func(v float64) float64 { return (v-a.zero)*a.size/b.size + b.zero }, nil
}
