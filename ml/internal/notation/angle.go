package notation

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Axis is latitude or longitude.
type Axis struct {
	Positive, Negative string  // the letters of its hemispheres
	Limit              float64 // the most degrees that it has
}

// The axes of a position.
var (
	Latitude  = Axis{Positive: "N", Negative: "S", Limit: 90}
	Longitude = Axis{Positive: "E", Negative: "W", Limit: 360}
)

var anglePattern = sync.OnceValue(func() *regexp.Regexp {
	const number, letter = `(\d+(?:\.\d*)?)`, `([NSEW]?)`
	return regexp.MustCompile(`^` + letter + `\s*([-+]?)\s*` + number + `(?:[-°:\s]+` + number + `)?` +
		`(?:[-':\s]+` + number + `)?[°'"\s]*` + letter + `$`)
})

var angleSigns = strings.NewReplacer(
	",N", "N", ",S", "S", ",E", "E", ",W", "W", ",", ".",
	"º", "°", "˚", "°", "′", "'", "´", "'", "″", `"`, "”", `"`, "DEGREES", "°", "DEG", "°", "MIN", "'",
	"NORTH", "N", "SOUTH", "S", "EAST", "E", "WEST", "W")

// Parse reads an angle as degrees. It may have minutes and seconds, a decimal comma, and a sign or a hemisphere:
// 44°30,5'S, S44 30 30 or -44.508. Before a hemisphere, 4430.5 is degrees and minutes, as in NMEA 0183.
func (a Axis) Parse(text string) (degrees float64, ok bool) {
	text = strings.ToUpper(strings.TrimSpace(strings.Map(ASCIIForm, text)))
	m := anglePattern().FindStringSubmatch(angleSigns.Replace(text))
	if m == nil {
		return 0, false
	}
	letter := m[1] + m[6]
	minus := m[2] == "-"
	if letter != "" && letter != a.Positive && letter != a.Negative || minus && letter == a.Positive {
		return 0, false
	}
	parts := m[3:6]
	if whole := CountDigits([]byte(parts[0])); whole >= 4 && letter != "" && parts[1]+parts[2] == "" {
		parts = []string{parts[0][:whole-2], parts[0][whole-2:]}
	}
	degrees, ok = sumSixtieths(parts)
	if minus || letter == a.Negative {
		degrees = -degrees
	}
	return degrees, ok && math.Abs(degrees) <= a.Limit
}

// sumSixtieths adds degrees and any minutes and seconds, of which only the last may have a fraction.
func sumSixtieths(parts []string) (degrees float64, ok bool) {
	previous := 0.0
	for i, part := range parts {
		if part == "" {
			continue
		}
		v, err := strconv.ParseFloat(part, 64)
		if err != nil || i > 0 && v >= 60 || previous != math.Trunc(previous) {
			return 0, false
		}
		degrees += v / math.Pow(60, float64(i))
		previous = v
	}
	return math.Round(degrees*1e8) / 1e8, true // to a millimetre
}
