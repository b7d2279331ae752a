package quantity

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"

	"ecotone/ml/internal/phrase"
)

// dimension holds the power of each base quantity.
type dimension [bases]int

const (
	length = iota
	mass
	duration
	temperature
	amount
	current
	angle
	practicalSalinity
	bases
)

// symbol is a unit that is written as one word.
type symbol struct {
	signs    string // separated by bars; their case matters
	words    string // likewise, in lower case and the singular
	prefixes string // the signs of those that it takes
	size     float64
	dimension
}

const (
	day  = 24 * 60 * 60
	year = 365.25 * day // Julian
)

var (
	volume   = dimension{length: 3}
	molarity = dimension{amount: 1, length: -3}
	pressure = dimension{mass: 1, length: -1, duration: -2}
)

var symbols = []symbol{
	{"m", "metre|meter", "nµmcdk", 1, dimension{length: 1}},
	{"in", "inch|inches", "", 0.0254, dimension{length: 1}},
	{"ft", "foot|feet", "", 0.3048, dimension{length: 1}},
	{"mi", "mile", "", 1609.344, dimension{length: 1}},
	{"ha", "hectare", "", 1e4, dimension{length: 2}},
	{"L|l", "litre|liter", "nµmcd", 1e-3, volume},

	{"g", "gram|gramme", "pnµmkM", 1e-3, dimension{mass: 1}},
	{"t", "tonne", "kMG", 1e3, dimension{mass: 1}},
	{"lb|lbs", "pound", "", 0.45359237, dimension{mass: 1}},

	{"s|sec", "second", "nµm", 1, dimension{duration: 1}},
	{"min", "minute", "", 60, dimension{duration: 1}},
	{"h|hr", "hour", "", 3600, dimension{duration: 1}},
	{"d", "day", "", day, dimension{duration: 1}},
	{"", "month", "", year / 12, dimension{duration: 1}},
	{"", "week", "", 7 * day, dimension{duration: 1}},
	{"a|yr", "year", "kMG", year, dimension{duration: 1}},
	{"kn", "knot", "", 1852.0 / 3600, dimension{length: 1, duration: -1}},
	{"mph", "", "", 0.44704, dimension{length: 1, duration: -1}},

	// These are steps of temperature, as in °C/km. Temperatures themselves are among the listed units.
	{"K|°C|degC|℃", "kelvin|celsius", "", 1, dimension{temperature: 1}},
	{"°F|degF|℉", "fahrenheit", "", 1 / 1.8, dimension{temperature: 1}},

	{"Pa", "pascal", "µhkMG", 1, pressure},
	{"hpa", "", "", 100, pressure},
	{"kpa", "", "", 1000, pressure},
	{"bar", "bar", "mdk", 1e5, pressure},
	{"mb", "", "", 100, pressure},
	{"atm", "atmosphere", "µ", 101_325, pressure},
	{"mmHg", "", "", 133.322387415, pressure},
	{"psi", "", "", 6894.757293168362, pressure},
	{"J", "joule", "kM", 1, dimension{mass: 1, length: 2, duration: -2}},
	{"W", "watt", "µmkM", 1, dimension{mass: 1, length: 2, duration: -3}},
	{"S", "siemens|mho", "µmd", 1, dimension{mass: -1, length: -2, duration: 3, current: 2}},

	{"mol", "mole", "pnµmk", 1, dimension{amount: 1}},
	{"", "molar", "pnµm", 1e3, molarity}, // a bare M is more often metres
	{"mM", "", "", 1, molarity},
	{"µM", "", "", 1e-3, molarity},
	{"nM", "", "", 1e-6, molarity},
	{"pM", "", "", 1e-9, molarity},
	{"psu|PSU", "", "", 1, dimension{practicalSalinity: 1}},
	{"rad", "radian", "m", 1, dimension{angle: 1}},
	{"°|deg", "degree", "", math.Pi / 180, dimension{angle: 1}},
}

var prefixes = []struct {
	sign, word string
	size       float64
}{
	{"p", "pico", 1e-12}, {"n", "nano", 1e-9}, {"µ", "micro", 1e-6}, {"m", "milli", 1e-3}, {"c", "centi", 1e-2},
	{"d", "deci", 1e-1}, {"h", "hecto", 1e2}, {"k", "kilo", 1e3}, {"M", "mega", 1e6}, {"G", "giga", 1e9},
}

// fractions are pure numbers, by their spellings in lower case with no spaces or points.
// ppt is not among them, since it means both parts per thousand and parts per trillion.
var fractions = []struct {
	spellings string
	size      float64
	ratio     dimension
}{
	{"1|fraction", 1, dimension{}},
	{"%|percent|pct", 1e-2, dimension{}},
	{"‰|permil|permille", 1e-3, dimension{}},
	{"ppm|partspermillion", 1e-6, dimension{}},
	{"ppb|partsperbillion", 1e-9, dimension{}},
	{"wt%|%wt|wtpct|weight%|weightpercent|mass%", 1e-2, dimension{mass: 1}},
	{"vol%|%vol", 1e-2, volume},
	{"ppmv", 1e-6, volume},
	{"ppbv", 1e-9, volume},
	{"mol%", 1e-2, dimension{amount: 1}},
}

var (
	dropGaps   = strings.NewReplacer(" ", "", ".", "", "_", "")
	plainSigns = strings.NewReplacer("μ", "µ", "º", "°", "−", "-", "⁻", "-", "¹", "1", "²", "2", "³", "3",
		"^", "", "**", "", "/", " / ", "*", " ", "·", " ", "⋅", " ", ".", " ", "_", " ")
	symbolPower = regexp.MustCompile(`^([^\d-]+)(-?[1-9])?$`)
)

// parseSymbols reads a fraction, or a product of symbols with powers.
func parseSymbols(text string) (Unit, bool) {
	name := strings.Trim(text, " []()")
	joined := dropGaps.Replace(strings.ToLower(name))
	for _, f := range fractions {
		if phrase.OneOf(joined, f.spellings) {
			return Unit{Name: name, size: f.size, ratio: f.ratio}, true
		}
	}
	u, ok := parseProduct(name)
	if !ok && name == strings.ToUpper(name) { // as in UMOL/KG
		u, ok = parseProduct(strings.ToLower(name))
	}
	u.Name = name
	return u, ok
}

// parseProduct reads symbols with powers. A slash or "per" divides by the one symbol after it.
func parseProduct(text string) (Unit, bool) {
	u := Unit{size: 1}
	var above dimension // of the symbols that multiply
	terms := strings.Fields(plainSigns.Replace(text))
	sign := 1
	for i, term := range terms {
		if term == "/" || term == "per" {
			sign = -1
			continue
		}
		if i == 0 && term == "1" { // as in 1/s
			continue
		}
		s, power, ok := parseTerm(term)
		if !ok {
			return Unit{}, false
		}
		power *= sign
		sign = 1
		u.size *= math.Pow(s.size, float64(power))
		for base, n := range s.dimension {
			u.dimension[base] += power * n
			above[base] += max(power, 0) * n
		}
	}
	if u.dimension == (dimension{}) {
		u.ratio = above
	}
	return u, len(terms) > 0 && sign == 1
}

// parseTerm reads one symbol with any prefix and power, such as "cm-3". The size that it returns takes in the prefix.
func parseTerm(term string) (s symbol, power int, ok bool) {
	m := symbolPower.FindStringSubmatch(term)
	if m == nil {
		return s, 0, false
	}
	power, _ = strconv.Atoi(cmp.Or(m[2], "1")) // the pattern lets only a number through
	sign := m[1]
	if rest, micro := strings.CutPrefix(sign, "u"); micro {
		sign = "µ" + rest
	}
	word := strings.ToLower(m[1])
	for _, s := range symbols {
		if s.isSign(sign) || s.isWord(word) {
			return s, power, true
		}
	}
	for _, p := range prefixes {
		restOfSign, signed := strings.CutPrefix(sign, p.sign)
		restOfWord, worded := strings.CutPrefix(word, p.word)
		for _, s := range symbols {
			if strings.Contains(s.prefixes, p.sign) && (signed && s.isSign(restOfSign) || worded && s.isWord(restOfWord)) {
				s.size *= p.size
				return s, power, true
			}
		}
	}
	return s, 0, false
}

func (s symbol) isSign(text string) bool { return text != "" && phrase.OneOf(text, s.signs) }

func (s symbol) isWord(text string) bool {
	singular := strings.TrimSuffix(text, "s")
	return singular != "" && (phrase.OneOf(text, s.words) || phrase.OneOf(singular, s.words))
}
