package preamble

import (
	"regexp"
	"strings"

	"ecotone/ml/internal/notation"
)

// fillKey matches the words of a key that gives the number for a missing value.
var fillKey = regexp.MustCompile(
	`^(the )?(value for )?(missing|fill|no ?data|null|bad ?flag|absent)(value| (source |data |value )*(data|values?|` +
		`code|flag|indicator))?( (is|are|indicated|marked|coded|denoted|by|as|with))*$`)

// Fills returns the numbers that are said to stand for missing values. Each is negative or starts with nines,
// which tells it from a count of such values.
func (p Preamble) Fills() (fills []float64) {
	for _, s := range p {
		word, _, _ := strings.Cut(plainValue(s.Value), " ")
		if !strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "99") {
			continue
		}
		v, ok := notation.PointStyle.Parse([]byte(word))
		if ok && fillKey.MatchString(strings.Join(keyWords(s.Key), " ")) {
			fills = append(fills, v)
		}
	}
	return fills
}
