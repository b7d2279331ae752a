package quantity

import (
	"regexp"
	"slices"
	"sync"
)

// temperatureName matches the bare name of an air temperature with one of the qualifiers, or one of the codes.
func temperatureName(qualifiers, codes string) func() *regexp.Regexp {
	const air, unit = `(air)?(t|ta|tas|tmp|temp|temperature)(2m)?`, `(deg)?(c|f|k|celsius|fahrenheit|kelvin|tenths)?`
	return sync.OnceValue(func() *regexp.Regexp { // compiling takes long enough to show in the start of every command
		return regexp.MustCompile(`^(daily)?(` + air + `(` + qualifiers + `)|(` + qualifiers + `)(daily)?` + air + `|` +
			codes + `)` + unit + `$`)
	})
}

var (
	meanName  = temperatureName("mean|avg|ave|average", "tg|tm|tmk|tav|tre200d0|ths200d0|平均気温")
	minName   = temperatureName("min|minimum|low", "tn|tre200dn|ths200dn|最低気温")
	maxName   = temperatureName("max|maximum|high", "tx|tre200dx|ths200dx|最高気温")
	plainName = temperatureName("", "tre200h0|tre200s0|気温")
)

// Thermometers are a series's columns of air temperature.
type Thermometers struct{ Mean, Min, Max int }

// Thermometers returns the columns of the day's mean, lowest and highest temperature.
func (s Series) Thermometers() Thermometers {
	t := Thermometers{
		Mean: either(s.named(meanName()), s.named(plainName())),
		Min:  s.named(minName()),
		Max:  s.named(maxName()),
	}
	if t.Mean < 0 && (t.Min < 0 || t.Max < 0) {
		t.Mean = s.WithRole(Temperature)
	}
	return t
}

// IsMaxTemperature reports whether a column's name is that of the day's highest temperature.
func IsMaxTemperature(name string) bool { return maxName().MatchString(BareName(name)) }

// TemperatureScales lists the units of temperature as a recipe names them. Tenths are of °C.
func TemperatureScales() []string { return []string{"celsius", "fahrenheit", "kelvin", "tenths"} }

var tenthSign = regexp.MustCompile(`0[.,]1\b|1/10`)

// ScaleIn returns the one of TemperatureScales that the heading of a temperature mentions anywhere, or "".
func ScaleIn(heading string) string {
	if tenthSign.MatchString(heading) {
		return "tenths"
	}
	words := lowerWords(heading)
	for _, scale := range slices.Backward(TemperatureScales()) {
		u := findUnit([]string{scale}, Celsius)
		if slices.ContainsFunc(words, func(w string) bool { return findUnit([]string{w}, Celsius) == u }) {
			return scale
		}
	}
	return ""
}
