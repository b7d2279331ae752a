package phenology

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"sync"

	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/stats"
	"ecotone/ml/table"
)

// MeanTemperature names the daily mean temperature, whatever a file calls it.
const MeanTemperature = "Tmean"

// temperatureName matches the bare name of an air temperature with one of the qualifiers, or one of the codes.
func temperatureName(qualifiers, codes string) func() *regexp.Regexp {
	const air, unit = `(air)?(t|ta|tas|tmp|temp|temperature)(2m)?`, `(deg)?(c|f|k|celsius|fahrenheit|kelvin|tenths)?`
	return sync.OnceValue(func() *regexp.Regexp { // compiling takes long enough to show in the start of every command
		return regexp.MustCompile(`^(daily)?(` + air + `(` + qualifiers + `)|(` + qualifiers + `)(daily)?` + air + `|` + codes + `)` + unit + `$`)
	})
}

var (
	meanName  = temperatureName("mean|avg|ave|average", "tg|tm|tmk|tav|tre200d0|ths200d0|平均気温")
	minName   = temperatureName("min|minimum|low", "tn|tre200dn|ths200dn|最低気温")
	maxName   = temperatureName("max|maximum|high", "tx|tre200dx|ths200dx|最高気温")
	plainName = temperatureName("", "tre200h0|tre200s0|気温")
)

// thermometers are a table's columns of temperature. Any may be absent.
type thermometers struct{ mean, min, max *table.Column }

func (s source) thermometers() thermometers {
	t := thermometers{s.find(quantity.None, meanName()), s.find(quantity.None, minName()), s.find(quantity.None, maxName())}
	if t.mean == nil {
		t.mean = s.find(quantity.None, plainName())
	}
	if !t.giveMean() {
		t.mean = s.find(quantity.Temperature, nil)
	}
	return t
}

func (t thermometers) giveMean() bool { return t.mean != nil || t.min != nil && t.max != nil }

// unit is a scale of temperature: °C = (v − zero) / degree.
type unit struct {
	name, title  string
	zero, degree float64
	signs        []string // words that stand for it in a heading
}

var (
	celsius    = unit{"celsius", "°C", 0, 1, []string{"c", "degc", "celsius"}}
	fahrenheit = unit{"fahrenheit", "°F", 32, 1.8, []string{"f", "degf", "fahrenheit"}}
	kelvin     = unit{"kelvin", "kelvin", 273.15, 1, []string{"k", "degk", "kelvin"}}
	tenths     = unit{"tenths", "tenths of °C", 0, 10, []string{"tenths"}}
	units      = []unit{celsius, fahrenheit, kelvin, tenths}

	tenthSign = regexp.MustCompile(`0[.,]1\b|1/10`)
)

// Units lists the values of Options.Unit. Tenths are of °C.
func Units() []string { return names.Of(units, unitName) }

func unitName(u unit) string { return u.name }

// statedUnit returns the unit that a column's heading gives, or "".
func statedUnit(c *table.Column) string {
	heading := c.Name + " " + c.Unit
	if c.StatedUnit != "" || c.Unit == celsius.title { // either overrules the name
		heading = cmp.Or(c.StatedUnit, c.Unit)
	}
	if tenthSign.MatchString(heading) {
		return tenths.name
	}
	for _, u := range slices.Backward(units) {
		if slices.ContainsFunc(words(heading), func(w string) bool { return slices.Contains(u.signs, w) }) {
			return u.name
		}
	}
	return ""
}

// The limits of air temperature on Earth, in °C.
const coldest, hottest = -90, 60

// toCelsius converts a column's values in place, and blanks and counts those that no air has.
// It refuses values that look like another unit.
func toCelsius(values []float64, column, name string, warmest float64) (blanked int, err error) {
	u, err := names.Pick("unit", name, units, unitName)
	if err != nil {
		return 0, &KeyError{Key: "unit", Err: err}
	}
	known := slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !(math.Abs(v) < 999) }) // fill values say nothing
	if len(known) > 0 {
		sample := stats.NewSample(known)
		lo, hi := sample.Quantile(0.02), sample.Quantile(0.98)
		fits := func(u unit) bool { return u.celsius(lo) >= coldest && u.celsius(hi) <= warmest }
		if !fits(u) {
			if i := slices.IndexFunc(units, fits); i >= 0 {
				return 0, keyErrorf("unit", "%s runs from %.4g to %.4g, which looks like %s rather than %s: set unit = %q, or whichever is right",
					column, lo, hi, units[i].title, u.title, units[i].name)
			}
			return 0, keyErrorf("unit", "%s runs from %.4g to %.4g, which is no air temperature in any unit", column, lo, hi)
		}
	}
	for i, v := range values {
		if values[i] = u.celsius(v); values[i] < coldest || values[i] > hottest {
			values[i] = math.NaN()
			blanked++
		}
	}
	return blanked, nil
}

func (u unit) celsius(v float64) float64 {
	if u.name == celsius.name {
		return v
	}
	return tidy((v - u.zero) / u.degree)
}

// tidy drops the noise that arithmetic leaves in the last digits of a reading.
func tidy(v float64) float64 { return math.Round(v*1e6) / 1e6 }
