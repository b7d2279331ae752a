package geotiff

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
)

// monthlyUnit is the unit of the layers of a year.
type monthlyUnit struct {
	name    string
	why     string                                    // how it is known, or else why it cannot be used
	convert func(v float64, month time.Month) float64 // to the standard unit; nil if it cannot be used
}

func scaledUnit(name, why string, size, zero float64) monthlyUnit {
	return monthlyUnit{name, why, func(v float64, _ time.Month) float64 { return v*size - zero }}
}

func (s *stack) unitOf(ctx context.Context, what quantity.Monthly, y *year) (monthlyUnit, error) {
	var bands []*band
	for _, month := range slices.Sorted(maps.Keys(y.layers)) {
		bands = append(bands, s.layers[y.layers[month]].terms[0].band)
	}
	first := bands[0]
	switch {
	case slices.ContainsFunc(bands, func(b *band) bool { return b.unit != first.unit }):
		return monthlyUnit{why: "they are in different units"}, nil
	case first.unit != "":
		return statedUnit(what, first.unit), nil
	case what == quantity.Precipitation:
		return guessRainUnit(y.pattern, first), nil
	}
	var seen quantity.Extent
	for _, b := range []*band{first, bands[len(bands)/2]} { // of winter and of summer
		values, err := b.sample(ctx, s.cache)
		if err != nil {
			return monthlyUnit{}, err
		}
		for _, v := range values {
			if v > -999 { // no such value is a temperature, but a file may not have said that it means none
				seen.Add(v)
			}
		}
	}
	return guessTemperatureUnit(seen, first.isWhole()), nil
}

// isWhole reports whether the band's values are integers, as they are stored.
func (b *band) isWhole() bool { return b.image.sample.format != formatFloat && b.scale == 1 }

// statedUnit returns a unit that a file gives.
func statedUnit(what quantity.Monthly, name string) monthlyUnit {
	const why = "as the file states"
	toCelsius, err := quantity.Convert(name, quantity.Celsius)
	rain, isRain := quantity.ParseRain(name)
	switch {
	case what == quantity.AirTemperature && err == nil:
		return monthlyUnit{name, why, func(v float64, _ time.Month) float64 { return toCelsius(v) }}
	case what == quantity.Precipitation && isRain && rain.Per == quantity.PerDay:
		inMonth := func(v float64, month time.Month) float64 { return v * rain.Millimetres * daysIn(month) }
		return monthlyUnit{name, why, inMonth}
	case what == quantity.Precipitation && isRain:
		return scaledUnit(name, why, rain.Millimetres, 0)
	}
	return monthlyUnit{why: fmt.Sprintf("their unit is %q", phrase.Excerpt(name))}
}

// daysIn returns the mean length of a month.
func daysIn(month time.Month) float64 {
	return [...]float64{31, 28.25, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}[month-1]
}

// guessTemperatureUnit goes by the range of some values. Whole numbers in the hundreds are tenths of °C, as in
// WorldClim 1 and CHELSA 1, and those in the thousands are tenths of a kelvin, as in CHELSA 2.
func guessTemperatureUnit(seen quantity.Extent, whole bool) monthlyUnit {
	const why, zero = "to judge by the values", 273.15
	switch {
	case seen.Low >= -90 && seen.High <= 52:
		return scaledUnit(quantity.Celsius, why, 1, 0)
	case !whole && seen.Low == 0 && seen.LeastPositive > 190 && seen.High < 325:
		return scaledUnit("kelvin", why, 1, zero)
	case seen.Low == 0 && seen.LeastPositive > 1900 && seen.High < 3250:
		return scaledUnit("tenths of a kelvin", why, 0.1, zero)
	case seen.High > 120 && seen.High < 520, seen.Low < -90 && seen.High < 520:
		return scaledUnit(quantity.TenthsOfCelsius, why, 0.1, 0)
	}
	return monthlyUnit{why: fmt.Sprintf("they state no unit, and values up to %.4g leave it in doubt", seen.High)}
}

// guessRainUnit takes precipitation to be in mm, but in CHELSA 2. Its single months are in hundredths of a mm,
// and its climatologies in tenths, with a scale that is often lost when they are cut.
func guessRainUnit(words []string, b *band) monthlyUnit {
	name := " " + strings.Join(words, " ") + " "
	years := len(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !isYear(word) }))
	isUnscaled := strings.Contains(name, " chelsa ") && strings.Contains(name, " v 2 ") && b.scale == 1
	switch {
	case isUnscaled && years == 1:
		return scaledUnit("hundredths of a mm", "as is usual for CHELSA 2", 0.01, 0)
	case isUnscaled && b.isWhole():
		return scaledUnit("tenths of a mm", "as is usual for CHELSA 2", 0.1, 0)
	}
	return scaledUnit(quantity.Millimetres, "since no unit is stated", 1, 0)
}
