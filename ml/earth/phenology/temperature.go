package phenology

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/stats"
	"ecotone/ml/table"
)

// MeanTemperature names the daily mean temperature, whatever a file calls it.
const MeanTemperature = "Tmean"

// thermometers are a table's columns of temperature. Any may be absent.
type thermometers struct{ mean, min, max *table.Column }

func (s source) thermometers() thermometers {
	t := s.guess.Thermometers()
	return thermometers{mean: s.column(t.Mean), min: s.column(t.Min), max: s.column(t.Max)}
}

func (t thermometers) giveMean() bool { return t.mean != nil || t.min != nil && t.max != nil }

// celsius is the Options.Unit of values that need no conversion.
const celsius = "celsius"

// Units lists the values of Options.Unit. Tenths are of °C.
func Units() []string { return quantity.TemperatureScales() }

// statedUnit returns the one of Units that a column's heading gives, or "".
func statedUnit(c *table.Column) string {
	if c.StatedUnit != "" || c.Unit == quantity.Celsius { // either overrules the name
		return quantity.ScaleIn(cmp.Or(c.StatedUnit, c.Unit))
	}
	return quantity.ScaleIn(c.Name + " " + c.Unit)
}

// scale is one of Units.
type scale struct {
	name, title string
	toCelsius   func(float64) float64
}

// scales returns each of Units.
func scales() ([]scale, error) {
	all := []scale{{name: celsius, title: quantity.Celsius, toCelsius: func(v float64) float64 { return v }}}
	for _, name := range Units() {
		if name == celsius {
			continue
		}
		convert, err := quantity.Convert(name, quantity.Celsius)
		if err != nil {
			return nil, err
		}
		unit, _ := quantity.ParseUnit(name) // Convert has just read it
		all = append(all, scale{name: name, title: unit.Name, toCelsius: func(v float64) float64 { return tidy(convert(v)) }})
	}
	return all, nil
}

// The limits of air temperature on Earth, in °C.
const coldest, hottest = -90, 60

// scaleOf returns the named one of Units.
func scaleOf(unit string) (scale, error) {
	all, err := scales()
	if err != nil {
		return scale{}, err
	}
	given, err := names.Pick("unit", unit, all, func(s scale) string { return s.name })
	if err != nil {
		return scale{}, &KeyError{Key: "unit", Err: err}
	}
	return given, nil
}

// UnitTitle returns the symbol of one of Units.
func UnitTitle(unit string) string {
	s, _ := scaleOf(unit) // an unknown unit has none
	return s.title
}

// degree returns the size of one of the scale's steps, in °C.
func (s scale) degree() float64 { return (s.toCelsius(100) - s.toCelsius(0)) / 100 }

// fromCelsius undoes toCelsius.
func (s scale) fromCelsius(t float64) float64 { return (t - s.toCelsius(0)) / s.degree() }

// blankOutliers blanks and counts the values that stand for no reading: a run of nines, such as −99, that lies
// clear of all other values, and any value that lies far beyond most of them.
func blankOutliers(values []float64, unit scale) (blanked int) {
	const clearance, far = 12, 35 // °C
	isNines := func(v float64) bool { return math.Abs(v) >= 99 && quantity.IsNines(v) }
	isSuspect := func(v float64) bool { return isNines(v) || !(math.Abs(v) < 999) }
	others := slices.DeleteFunc(slices.Clone(values), isSuspect)
	if len(others) == 0 {
		return 0
	}
	sample := stats.NewSample(others)
	least, most := slices.Min(others), slices.Max(others)
	low, high := sample.Quantile(0.2), sample.Quantile(0.8)
	reach := max(far/unit.degree(), 1.5*(high-low))
	for i, v := range values {
		apart := max(least-v, v-most) > clearance/unit.degree()
		if isNines(v) && apart || max(low-v, v-high) > reach {
			values[i] = math.NaN()
			blanked++
		}
	}
	return blanked
}

// toCelsius converts a column's values in place, and blanks and counts those that no air has.
// It refuses values that look like another unit.
func toCelsius(values []float64, column string, given scale, warmest float64) (blanked int, err error) {
	all, err := scales()
	if err != nil {
		return 0, err
	}
	known := slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !(math.Abs(v) < 999) }) // fill values say nothing
	if len(known) > 0 {
		sample := stats.NewSample(known)
		lo, hi := sample.Quantile(0.02), sample.Quantile(0.98)
		fits := func(s scale) bool { return s.toCelsius(lo) >= coldest && s.toCelsius(hi) <= warmest }
		if !fits(given) {
			runs := fmt.Sprintf("%s runs from %.4g to %.4g", column, lo, hi)
			if i := slices.IndexFunc(all, fits); i >= 0 {
				return 0, keyErrorf("unit", "%s, which looks like %s rather than %s: set unit = %q, or whichever is right",
					runs, all[i].title, given.title, all[i].name)
			}
			return 0, keyErrorf("unit", "%s, which is no air temperature in any unit", runs)
		}
	}
	for i, v := range values {
		values[i] = given.toCelsius(v)
		if values[i] < coldest || values[i] > hottest {
			values[i] = math.NaN()
			blanked++
		}
	}
	return blanked, nil
}

// tidy drops the noise that arithmetic leaves in the last digits of a reading.
func tidy(v float64) float64 { return math.Round(v*1e6) / 1e6 }
