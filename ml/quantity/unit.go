package quantity

import (
	"math"
	"regexp"
	"strings"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/names"
)

// The standard units, to which columns are converted.
const (
	Celsius          = "°C"
	unitMetres       = "m"
	unitDecibars     = "dbar"
	unitConductivity = "mS/cm"
	Millimetres      = "mm"
)

// unit is one of the listed units, from which a column is converted as it is read.
// In its standard unit, v is (v − zero) × size.
type unit struct {
	name, standard string
	zero, size     float64
	spellings      *regexp.Regexp // of its unitWords, run together
}

// t90PerT68 is exact to 0.001 °C in the ocean's range (Saunders 1990).
const t90PerT68 = 1 / 1.00024

var knownUnits = func() []unit {
	const (
		deg     = `(deg|degs|degree|degrees)?`
		c       = `(` + deg + `(c|celsius|centigrade)` + deg + `)`
		f       = `(` + deg + `(f|fahrenheit)` + deg + `)`
		mm      = `(mm|millimet(re|er)s?)`
		water   = `((salt|fresh)water)?`
		t90     = `(its90)?`
		t68     = `(ip?ts68|ipts1968)`
		tenthOf = `(tenths?(of)?a?|01|110)`
	)
	spelt := func(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(` + pattern + `)$`) }
	return []unit{
		{Celsius, Celsius, 0, 1, spelt(t90 + c + t90 + `|its90`)},
		{"°F", Celsius, 32, 1 / 1.8, spelt(t90 + f + t90)},
		{"kelvin", Celsius, 273.15, 1, spelt(deg + `(k|kelvins?)`)},
		{TenthsOfCelsius, Celsius, 0, 0.1, spelt(tenthOf + `(` + c + `|deg|degrees?)|` + c + `?tenths|` + c + `x10`)},
		{"tenths of °F", Celsius, 320, 0.1 / 1.8, spelt(tenthOf + f + `|` + f + `(tenths|x10)`)},
		{"°C (IPTS-68)", Celsius, 0, t90PerT68, spelt(c + `?` + t68 + c + `?`)},
		{"°F (IPTS-68)", Celsius, 32, t90PerT68 / 1.8, spelt(t68 + f + `|` + f + t68)},
		{unitMetres, unitMetres, 0, 1, spelt(water + `(m|met(re|er)s?)`)},
		{"feet", unitMetres, 0, 0.3048, spelt(water + `(ft|feet|foot)`)},
		{"fathoms", unitMetres, 0, 1.8288, spelt(`fathoms?`)},
		{"km", unitMetres, 0, 1000, spelt(`km|kilomet(re|er)s?`)},
		{unitDecibars, unitDecibars, 0, 1, spelt(`db|(dbar|decibar)s?(10000pascals)?`)},
		{unitConductivity, unitConductivity, 0, 1, spelt(`(ms|mmhos?|millisiemens)(per)?(cm1?|centimet(re|er))`)},
		{"S/m", unitConductivity, 0, 10, spelt(`(s|mhos?|siemens)(per)?(m1?|met(re|er))`)},
		{"µS/cm", unitConductivity, 0, 0.001, spelt(`([uµμ]s|microsiemens)(per)?(cm1?|centimet(re|er))`)},
		{Millimetres, Millimetres, 0, 1, spelt(mm)},
		{"inches", Millimetres, 0, 25.4, spelt(`in|inch|inches`)},
		{"tenths of mm", Millimetres, 0, 0.1, spelt(tenthOf + mm + `|` + mm + `?tenths|` + mm + `x10`)},
	}
}()

// Units lists the units that a column can be converted from as it is read. Their usual other spellings, such as
// degF or ft, are valid too.
func Units() []string { return names.Of(knownUnits, func(u unit) string { return u.name }) }

// findUnit returns the unit that words spell, or nil. Of two, as for "tenths",
// it prefers the one with the given standard.
func findUnit(words []string, standard string) (found *unit) {
	text := strings.Join(words, "")
	for i := range knownUnits {
		if u := &knownUnits[i]; (found == nil || u.standard == standard) && u.spellings.MatchString(text) {
			found = u
		}
	}
	return found
}

// unitFor returns the unit that text spells, or nil. It is a listed one, which may have another standard,
// or else any other length, pressure or conductivity that can be brought to the given standard.
func unitFor(text, standard string) *unit {
	listed := findUnit(withoutBlanks(unitWords(text)), standard)
	if listed != nil && listed.standard == standard || !phrase.OneOf(standard, "m|dbar|mS/cm") {
		return listed
	}
	from, to, err := parseBoth(text, standard)
	if err != nil {
		return listed
	}
	size := from.size / to.size
	if math.Abs(size-1) < 1e-12 {
		return findUnit(unitWords(standard), standard)
	}
	return &unit{name: from.Name, standard: standard, size: size}
}

// isForeign reports whether text spells a pure number, such as %, which no length or temperature is in.
func isForeign(text string) bool { return strings.ContainsAny(text, "%‰") }

func isGramsPerKilogram(text string) bool {
	u, ok := parseSymbols(text)
	return ok && u.dimension == dimension{} && u.ratio == dimension{mass: 1} && math.Abs(u.size-1e-3) < 1e-12
}

// suitsSalinity reports whether a salinity in the unit is about 35 in the sea. One that is unknown may be.
func suitsSalinity(text string) bool {
	u, ok := parseSymbols(text)
	return !ok || u.dimension == dimension{practicalSalinity: 1} || isGramsPerKilogram(text) ||
		u.dimension == dimension{} && u.ratio == dimension{} && (u.size == 1 || u.size == 1e-3)
}

var unitSigns = strings.NewReplacer("°", " deg ", "º", " deg ", "℃", " deg c", "℉", " deg f", "×", " x", "*", " x",
	"Δ", "delta ", "∆", "delta ")

// unitWords is nameWords, but keeps the signs that tell of a unit.
func unitWords(text string) []string { return nameWords(unitSigns.Replace(text)) }

// toStandard converts v, and drops the noise that this leaves in its last digits.
func (u *unit) toStandard(v float64) float64 {
	v = (v - u.zero) * u.size
	if math.Abs(v) < 1e5 {
		return math.Round(v*1e10) / 1e10
	} else if math.IsInf(v, 0) {
		return math.NaN()
	}
	return v
}

// standardUnit returns the unit of a role's values, or "" if it has none to convert.
func standardUnit(q Quantity) string {
	switch {
	case q.Role == Temperature || q.Role == Freezing:
		return Celsius
	case q.Kind == Pressure:
		return unitDecibars
	case q.Role == Depth || q.Role == BottomDepth || q.Role == Easting || q.Role == Northing:
		return unitMetres
	case q.Role == Conductivity:
		return unitConductivity
	}
	return ""
}

// UnstatedUnit is the Unit of a column that could be in any of several, and is left as it is.
const UnstatedUnit = "unstated"
