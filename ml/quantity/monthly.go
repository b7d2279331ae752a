package quantity

import (
	"slices"
	"strings"
	"unicode"

	"ecotone/ml/internal/phrase"
)

// Monthly is what a run of twelve monthly columns measures.
type Monthly string

// What monthly columns can be guessed to measure.
const (
	AirTemperature Monthly = "temperature"
	Precipitation  Monthly = "precipitation"
)

// TenthsOfCelsius is the unit in which archives often keep temperatures.
const TenthsOfCelsius = "tenths of °C"

// MillimetresADay is the unit of a month's mean daily precipitation.
const MillimetresADay = "mm/day"

// GuessMonthly says what twelve monthly columns measure, and in which unit, from the name that they share, the unit
// that they have been read in, if any, and the range of their values. It returns "" for both unless these leave
// no doubt, and "" for the unit of precipitation that states none.
func GuessMonthly(stem, readIn string, lo, hi float64) (measures Monthly, unit string) {
	letters := func(text string) []string {
		words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
		return slices.DeleteFunc(words, func(w string) bool { return phrase.OneOf(w, "mean|avg|m|month|mon|per") })
	}
	words := letters(stem)
	at := slices.IndexFunc(words, func(w string) bool { return phrase.OneOf(w, rainNames+"|"+heatNames) })
	if at < 0 {
		return "", ""
	}
	name := words[at]
	written := strings.Join(slices.Delete(words, at, at+1), " ")
	if _, isUnit := ParseUnit(written); readIn != "" && (isUnit || written == "") {
		written = strings.Join(letters(readIn), " ") // the values may have been converted from what the name says
	}
	if phrase.OneOf(name, rainNames) {
		unit, known := rainUnits[written]
		if !known || lo < 0 {
			return "", ""
		}
		return Precipitation, unit
	}
	scale, _ := ParseUnit(written)
	switch inCelsius := scale.Name == Celsius || written == "c"; {
	case written != "" && !inCelsius:
	case hi <= 45:
		return AirTemperature, Celsius
	case lo > 190 && hi < 320: // kelvin, or the tropics in tenths
	case hi > 120 && hi < 450:
		return AirTemperature, TenthsOfCelsius
	}
	return "", ""
}

const (
	rainNames = "p|pr|pre|prec|precip|precipitation|prcp|ppt|rain|rainfall"
	heatNames = "t|ta|tas|tavg|tmean|tmp|temp|temperature"
)

// rainUnits has the units of monthly precipitation, by the words that spell them.
var rainUnits = map[string]string{
	"": "", "mm": Millimetres, "in": "inches", "inch": "inches", "inches": "inches",
	"kg":   Millimetres, // per square metre
	"mm d": MillimetresADay, "mm day": MillimetresADay,
}
