package quantity

import (
	"regexp"
	"slices"
	"strings"

	"ecotone/ml/internal/phrase"
)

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
	case !stated && len(strings.Join(t.stem, "")) <= 2:
		return ""
	}
	return standardUnit(wordsQuantity(t.stem, nil))
}

func (t title) isDifference() bool {
	return slices.ContainsFunc(t.stem, func(w string) bool { return phrase.OneOf(w, differenceWords) })
}
