package quantity

import (
	"math"
	"regexp"
	"slices"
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

// unit is a scale of measurement. In its standard unit, v is (v − zero) × size.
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
		{"tenths of °C", Celsius, 0, 0.1, spelt(tenthOf + `(` + c + `|deg|degrees?)|` + c + `?tenths|` + c + `x10`)},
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

// Units lists the values of Options.Units. Their usual other spellings, such as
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

var unitSigns = strings.NewReplacer("°", " deg ", "º", " deg ", "℃", " deg c", "℉", " deg f", "×", " x", "*", " x", "Δ", "delta ", "∆", "delta ")

// unitWords is nameWords, but keeps the signs that tell of a unit.
func unitWords(text string) []string { return nameWords(unitSigns.Replace(text)) }

// toStandard converts v, and drops the noise that this leaves in its last digits.
func (u *unit) toStandard(v float64) float64 {
	if v = (v - u.zero) * u.size; math.Abs(v) < 1e5 {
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
	case q.Role == Depth || q.Role == BottomDepth:
		return unitMetres
	case q.Role == Conductivity:
		return unitConductivity
	}
	return ""
}

// title is a column's name, split into what it measures and the unit that ends it.
type title struct {
	stem, unit []string
	bracketed  bool
}

// Sea-Bird's names run a sensor's number and its unit together.
var (
	seaBirdTemperature  = regexp.MustCompile(`^(t[014]|tv2|potemp[01])(90|68)([CFcf]?)$`)
	seaBirdConductivity = regexp.MustCompile(`(?i)^c(?:ond)?[01]_?([mu]?S[/_]c?m)$`)
	seaBirdDepth        = regexp.MustCompile(`^dep[SF]([MF])$`)
)

func splitTitle(name string) title {
	if m := seaBirdTemperature.FindStringSubmatch(name); m != nil && (m[3] != "" || m[2] == "68") {
		stem := "temperature"
		if m[1][0] == 'p' {
			stem = "theta"
		}
		return title{[]string{stem}, unitWords("its" + m[2] + " " + m[3]), true}
	}
	if m := seaBirdConductivity.FindStringSubmatch(name); m != nil {
		return title{[]string{"conductivity"}, unitWords(m[1]), true}
	}
	if m := seaBirdDepth.FindStringSubmatch(name); m != nil {
		return title{[]string{"depth"}, []string{strings.Replace(strings.ToLower(m[1]), "f", "ft", 1)}, true}
	}
	const longestUnit = 6 // words
	words := unitWords(name)
	if open := strings.IndexAny(name, "([（"); open > 0 {
		if inside := unitWords(name[open:]); findUnit(inside, "") != nil {
			return title{unitWords(name[:open]), inside, true}
		}
	}
	for from := max(1, len(words)-longestUnit); from < len(words); from++ {
		// The 01 of T_01_C is a month, not a tenth.
		if findUnit(words[from:], "") != nil && words[from] != "01" && words[from] != "110" {
			return title{stem: words[:from], unit: words[from:]}
		}
	}
	return title{stem: words}
}

// Words in a title that say what it measures.
var (
	temperatureWord = regexp.MustCompile(`^((air|water|max|min|mean|avg)?temp(erature|érature|eratur|eratura)?(max|min|mean|avg)?\d*|t(max|min|mean|avg|obs)\d*|sst|theta|dew|dewpoint|.*気温|水温)$`)
	temperatureSign = regexp.MustCompile(`^(t|ta|tas|tg|tn|tx|tmp|t2m|tasmax|tasmin|dt|ssta|t\d+)$`)
	rainWord        = regexp.MustCompile(`^(prcp|precip|precipitation|prec|rain|rainfall|snow|snowfall|snwd|降水量)\d*$`)
	rainSign        = regexp.MustCompile(`^(p|pr|ppt|rr|p\d+)$`)
)

const differenceWords = "anomaly|anomalies|anom|ssta|difference|diff|delta|dt|d|minus|departure|change|trend|warming|rise|increase|" +
	"range|dtr|amplitude|spread|gradient|offset|bias|residual|error|err|rmse|mae|uncertainty|accuracy|precision|" +
	"sd|se|std|stdev|stddev|deviation|gdd|hdd|cdd|htdd|cldd|days|sum"

// measures returns the standard unit of what the title's stem names, or "".
// A sign such as T or P counts only if the unit is stated beyond doubt.
func (t title) measures(stated bool) string {
	has := func(word, sign *regexp.Regexp) bool {
		return slices.ContainsFunc(t.stem, func(w string) bool { return word.MatchString(w) || stated && sign.MatchString(w) })
	}
	switch {
	case has(temperatureWord, temperatureSign):
		return Celsius
	case has(rainWord, rainSign):
		return Millimetres
	case !stated && len(strings.Join(t.stem, "")) <= 2:
		return ""
	}
	return standardUnit(wordsQuantity(t.stem, nil))
}

func (t title) isDifference() bool {
	return slices.ContainsFunc(t.stem, func(w string) bool { return phrase.OneOf(w, differenceWords) })
}

// UnstatedUnit is the Unit of a column that could be in any of several, and is left as it is.
const UnstatedUnit = "unstated"
