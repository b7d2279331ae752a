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

// GuessMonthly says what twelve monthly columns measure, and in which of [Units], from the name that they
// share and the range of their values. It returns "" for both unless these leave no doubt.
func GuessMonthly(stem string, lo, hi float64) (measures Monthly, unit string) {
	words := strings.FieldsFunc(strings.ToLower(stem), func(r rune) bool { return !unicode.IsLetter(r) })
	words = slices.DeleteFunc(words, func(w string) bool { return phrase.OneOf(w, "c|degc|mm|mean|avg|m|month") })
	switch name := strings.Join(words, " "); {
	case phrase.OneOf(name, "p|pr|pre|prec|precip|precipitation|prcp|ppt|rain|rainfall") && lo >= 0:
		return Precipitation, Millimetres
	case !phrase.OneOf(name, "t|ta|tas|tavg|tmean|tmp|temp|temperature"):
	case hi <= 45:
		return AirTemperature, Celsius
	case lo > 190 && hi < 320: // kelvin, or the tropics in tenths
	case hi > 120 && hi < 450:
		return AirTemperature, TenthsOfCelsius
	}
	return "", ""
}
