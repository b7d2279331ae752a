package quantity

import (
	"math"
	"slices"
)

// Range is the values from Low to High.
type Range struct{ Low, High float64 }

// Excludes reports whether v lies outside the range. NaN does not.
func (r Range) Excludes(v float64) bool { return v < r.Low || v > r.High }

var unlimited = Range{Low: math.Inf(-1), High: math.Inf(1)}

// setting is one place in which a quantity is measured, such as the open sea or a brine.
// A column that is mostly usual for it has no values but possible ones.
type setting struct{ usual, possible Range }

var (
	seaTemperature = setting{usual: Range{-3, 40}, possible: Range{-5, 60}}
	seaSalinity    = setting{usual: Range{-0.5, 45}, possible: Range{-0.5, 98}}
	anyDepth       = setting{usual: Range{-12000, 12000}, possible: Range{-12000, 13000}}
	// A sensor on deck reads a little less than nothing.
	downwardDepth = setting{usual: Range{-20, 12000}, possible: Range{-20, 13000}}
	upwardDepth   = setting{usual: Range{-12000, 20}, possible: downwardDepth.possible} // once it is turned over
)

// settings are those of each role that has limits, the narrowest first.
var settings = map[Role][]setting{
	Temperature:  {seaTemperature, {usual: Range{-90, 70}, possible: Range{-95, 900}}},
	Salinity:     {seaSalinity, {usual: Range{-10, 300}, possible: Range{-0.5, 500}}},
	Density:      {{usual: Range{-10, 60}, possible: Range{-50, 98}}},
	Freezing:     {{usual: Range{-15, 5}, possible: Range{-60, 5}}},
	Conductivity: {{usual: Range{-1, 100}, possible: Range{-1, 900}}},
	Latitude:     {{usual: Range{-90, 90}, possible: Range{-90, 90}}},
	Longitude:    {{usual: Range{-360, 360}, possible: Range{-720, 720}}}, // a track may run on past the date line
	Depth:        {downwardDepth, upwardDepth, anyDepth},
	BottomDepth:  {downwardDepth, upwardDepth, anyDepth},
}

// plausible reports whether the values of c can be what its name says.
func plausible(c *Column, q Quantity) bool {
	switch q.Role {
	case Year:
		return mostlyWithin(c, Range{0, 3000})
	case Date:
		return c.IsDate
	case Easting, Northing:
		return c.IsNumber
	}
	known := settings[q.Role]
	return known == nil || slices.ContainsFunc(known, func(s setting) bool { return mostlyWithin(c, s.usual) })
}

// possibleValues returns the values that a column can have, if it holds q.
func possibleValues(c *Column, q Quantity, isSeawater bool) Range {
	for _, s := range settings[q.Role] {
		if (s != seaTemperature || isSeawater) && mostlyWithin(c, s.usual) {
			return s.possible
		}
	}
	return unlimited
}

// mostlyWithin reports whether c holds numbers, nine in ten of them within r.
// Those that stand for no value count only if there are no others.
func mostlyWithin(c *Column, r Range) bool {
	inside, outside, nines := 0, 0, 0
	for row := 0; row < len(c.Values); row += 1 + len(c.Values)/sampleRows {
		switch v := c.Values[row]; {
		case math.IsNaN(v):
		case !r.Excludes(v):
			inside++
		case IsNines(v):
			nines++
		default:
			outside++
		}
	}
	return c.IsNumber && 9*outside <= inside && (inside > 0 || nines == 0)
}

// IsNines reports whether v is a run of nines, as people write where they have no value.
func IsNines(v float64) bool {
	return slices.Contains([]float64{9, 9.9, 9.99, 9.999, 99, 99.9, 99.99, 99.999, 99.9999, 999, 999.9, 999.99, 999.999},
		math.Abs(v))
}

// Extent sums up some values of a column.
type Extent struct {
	Range                 // stretched to take in 0
	LeastPositive float64 // 0 if there is none
}

// Add takes in a value. NaN changes nothing.
func (e *Extent) Add(v float64) {
	if v < e.Low {
		e.Low = v
	}
	if v > e.High {
		e.High = v
	}
	if v > 0 && (v < e.LeastPositive || e.LeastPositive == 0) {
		e.LeastPositive = v
	}
}

// ExtentOf returns the extent of some values.
func ExtentOf(values []float64) (e Extent) {
	for _, v := range values {
		e.Add(v)
	}
	return e
}
