package quantity

import (
	"strings"

	"ecotone/ml/internal/phrase"
)

// Weather is what a layer or a variable of a climate's grid holds.
type Weather int

// What its name can say of it.
const (
	UnnamedWeather Weather = iota // the name says nothing
	OtherWeather
	MeanAir // temperature, as the next two are
	LowestAir
	HighestAir
	Rainfall // with snow
)

// The words of the names of layers.
const (
	meanAirWords    = "tavg|tave|tmean|tas|tmp|temp|temperature|t2m"
	lowestAirWords  = "tmin|tasmin|tmn|tmmn|mintemp"
	highestAirWords = "tmax|tasmax|tmx|tmmx|maxtemp"
	rainfallWords   = "pr|pre|prec|precip|precipitation|prcp|ppt|rain|rainfall|prate|tp"
	// otherWeatherWords make something else of either, or name a variable that often lies beside them.
	otherWeatherWords = "bio|bioc|anomaly|anom|change|delta|diff|sd|std|stdev|stddev|range|trend|error|days|count|" +
		"soil|sea|sst|lst|skin|dew|dewpoint|water|srad|wind|vapr|pet|elev|elevation|" +
		"convective|stratiform|type|potential"
)

// WeatherIn returns what the lower-case words and numbers of a layer's name say that it holds.
func WeatherIn(words []string) Weather {
	has := func(list string) bool { return hasWord(words, list) }
	startsWith := func(letter string) bool { return len(words) == 2 && words[0] == letter } // as T01 does
	isTemperature := has(meanAirWords) || startsWith("t")
	isRain := has(rainfallWords) || startsWith("p")
	isLowest, isHighest := has("min|minimum|"+lowestAirWords), has("max|maximum|"+highestAirWords)
	switch {
	case has(otherWeatherWords), isRain && (isTemperature || isLowest || isHighest), isLowest && isHighest:
		return OtherWeather
	case isRain:
		return Rainfall
	case has(lowestAirWords), isLowest && isTemperature:
		return LowestAir
	case has(highestAirWords), isHighest && isTemperature:
		return HighestAir
	case isLowest, isHighest:
		return OtherWeather
	case isTemperature:
		return MeanAir
	}
	return UnnamedWeather
}

// WeatherOf returns what a variable holds, by its standard name, or else its name, or else its long name.
// Only the last two tell the day's extremes from its mean.
func WeatherOf(name string, s Stated) Weather {
	named, described := WeatherIn(nameWords(name)), WeatherIn(nameWords(s.LongName))
	standard := strings.ToLower(s.StandardName)
	switch {
	case standard == "air_temperature" || standard == "" && named == MeanAir && described != OtherWeather:
		for _, w := range []Weather{named, described} {
			if w == LowestAir || w == HighestAir {
				return w
			}
		}
		return MeanAir
	case phrase.OneOf(standard, "precipitation_flux|precipitation_amount|lwe_precipitation_rate|rainfall_flux|"+
		"lwe_thickness_of_precipitation_amount|thickness_of_rainfall_amount|rainfall_amount|rainfall_rate"):
		return Rainfall
	case strings.Contains(standard, "_") && WeatherIn(nameWords(standard)) != named:
		return OtherWeather
	case named == UnnamedWeather:
		return described
	case named == MeanAir && described == OtherWeather:
		return OtherWeather
	}
	return named
}
