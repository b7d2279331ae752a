package quantity

import (
	"regexp"
	"slices"
	"strings"
)

// title is a column's name, split into what it measures and the unit that ends it.
type title struct {
	stem      []string
	unit      string
	bracketed bool
}

// Sea-Bird's names run a sensor's number and its unit together.
var (
	seaBirdTemperature = regexp.MustCompile(`^(t[014]|t49|t38|tv2|tnc2?|potemp[01])(90|68)([CFcf]?)m?$`)
	seaBirdDifference  = regexp.MustCompile(`^T2-T1(90|68)([CF])$`)
	// seaBirdAside is the temperature of the pressure sensor, and not a potential one.
	seaBirdAside        = regexp.MustCompile(`^[pP]tempC$`)
	seaBirdConductivity = regexp.MustCompile(`(?i)^c(?:ond)?[01]_?([mu]?S[/_]c?m)$`)
	seaBirdPSI          = regexp.MustCompile(`^pr([dDS]|50)E$`)
	seaBirdDepth        = regexp.MustCompile(`^dep[SF]([MF])$`)
)

// loggerTitle matches a name and a unit that a serial number follows, as in "Temp, °F (LGR S/N: 123)".
var loggerTitle = regexp.MustCompile(`^([^,(]+), ([^,(]+) \(.*(S/N|#)`)

var gramsPerKilogram = regexp.MustCompile(`(?i)^(.+?)[_ .]?g[_ ./]?(per[_ ]?)?kg(-?1)?$`)

func splitTitle(name string) title {
	if m := seaBirdTemperature.FindStringSubmatch(name); m != nil && (m[3] != "" || m[2] == "68") {
		stem := "temperature"
		if m[1][0] == 'p' {
			stem = "theta"
		}
		return title{[]string{stem}, "its" + m[2] + " " + m[3], true}
	}
	if m := seaBirdDifference.FindStringSubmatch(name); m != nil {
		return title{[]string{"temperature", "difference"}, "its" + m[1] + " " + m[2], true}
	}
	if m := seaBirdConductivity.FindStringSubmatch(name); m != nil {
		return title{[]string{"conductivity"}, m[1], true}
	}
	if seaBirdPSI.MatchString(name) {
		return title{[]string{"pressure"}, "psi", true}
	}
	if m := seaBirdDepth.FindStringSubmatch(name); m != nil {
		return title{[]string{"depth"}, strings.Replace(strings.ToLower(m[1]), "f", "ft", 1), true}
	}
	if m := loggerTitle.FindStringSubmatch(name); m != nil {
		if _, ok := ParseUnit(m[2]); ok {
			return title{unitWords(m[1]), m[2], true}
		}
	}
	const longestUnit = 6 // words
	words := unitWords(name)
	if open := strings.IndexAny(name, "([（"); open > 0 {
		if _, ok := ParseUnit(name[open:]); ok {
			return title{unitWords(name[:open]), name[open:], true}
		}
	}
	for from := max(1, len(words)-longestUnit); from < len(words); from++ {
		// The 01 of T_01_C is a month, not a tenth.
		if findUnit(words[from:], "") != nil && words[from] != "01" && words[from] != "110" {
			return title{stem: words[:from], unit: strings.Join(words[from:], " ")}
		}
	}
	if m := gramsPerKilogram.FindStringSubmatch(name); m != nil {
		return title{stem: unitWords(m[1]), unit: "g/kg"}
	}
	if last := strings.LastIndexAny(name, "_ "); last > 0 {
		unit := name[last+1:]
		if len(unit) > 1 && (unitFor(unit, unitMetres) != nil || unitFor(unit, unitDecibars) != nil) {
			return title{stem: unitWords(name[:last]), unit: unit}
		}
	}
	return title{stem: words}
}

// Words in a title that say what it measures.
var (
	temperatureWord = regexp.MustCompile(`^((air|water|max|min|mean|avg)?temp(erature|érature|eratur|eratura)?(max|` +
		`min|mean|avg)?\d*|t(max|min|mean|avg|obs)\d*|sst|theta|dew|dewpoint|.*気温|水温)$`)
	temperatureSign = regexp.MustCompile(`^(t|ta|tas|tg|tn|tx|tmp|t2m|tasmax|tasmin|dt|ssta|t\d+)$`)
	rainWord        = regexp.MustCompile(`^(prcp|precip|precipitation|prec|rain|rainfall|snow|snowfall|snwd|降水量)\d*$`)
	rainSign        = regexp.MustCompile(`^(p|pr|ppt|rr|p\d+)$`)
)

const differenceWords = "anomaly|anomalies|anom|ssta|difference|diff|delta|dt|d|minus|departure|change|trend|" +
	"warming|rise|increase|" +
	"range|dtr|amplitude|spread|gradient|offset|bias|residual|error|err|rmse|mae|uncertainty|accuracy|precision|" +
	"sd|se|std|stdev|stddev|deviation|gdd|hdd|cdd|htdd|cldd|days|sum"

// measures returns the standard unit of what the title's stem names, or "".
// A sign such as T or P counts only if the unit is stated beyond doubt.
func (t title) measures(stated bool) string {
	has := func(word, sign *regexp.Regexp) bool {
		return slices.ContainsFunc(t.stem, func(w string) bool {
			return word.MatchString(w) || stated && sign.MatchString(w)
		})
	}
	switch {
	case has(temperatureWord, temperatureSign):
		return Celsius
	case has(rainWord, rainSign):
		return Millimetres
	}
	q := wordsQuantity(t.stem, nil)
	if !stated && len(strings.Join(t.stem, "")) <= 2 && q.Role != Easting && q.Role != Northing {
		return ""
	}
	return standardUnit(q)
}

func (t title) isDifference() bool { return hasWord(t.stem, differenceWords) }

// ScaleInName returns the unit of length or pressure that ends a column's name, or "".
func ScaleInName(name string) string {
	t := splitTitle(name)
	standard := t.measures(t.bracketed)
	u := unitFor(t.unit, standard)
	if u != nil && u.standard == standard && (standard == unitMetres || standard == unitDecibars) {
		return u.name
	}
	return ""
}
