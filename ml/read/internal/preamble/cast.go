package preamble

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/format"
)

// Constant is a column that has one value throughout.
type Constant struct {
	format.Field
	Value string
}

// Cast returns columns for the station, date and position that the preamble gives and the fields lack,
// and notes on any that it gives unclearly.
func (p Preamble) Cast(fields []format.Field, order notation.DateOrder) (columns []Constant, notes []string) {
	has := map[quantity.Role]bool{}
	taken := map[string]bool{}
	for _, f := range fields {
		has[f.Role()] = true
		taken[f.Name] = true
	}
	add := func(name string, role quantity.Role, value, note string) {
		switch {
		case has[role]:
		case value != "":
			f := format.Field{Name: phrase.FreeName(name, taken), Holds: quantity.Quantity{Role: role}}
			columns = append(columns, Constant{Field: f, Value: value})
		case note != "":
			notes = append(notes, note)
		}
	}
	if stations := p.find("station|stn|site"); len(stations) > 0 {
		add("Station", quantity.Station, stations[0], "")
	}
	p = slices.Concat(p.positions(), p)
	date, note := p.date(order)
	add("Date", quantity.Date, date, note)
	latitude, latitudeNote := p.angle(latitudeKeys, notation.Latitude)
	longitude, longitudeNote := p.angle(longitudeKeys, notation.Longitude)
	if latitude != "0" || longitude != "0" { // as instruments write with no fix
		add("Latitude", quantity.Latitude, latitude, latitudeNote)
		add("Longitude", quantity.Longitude, longitude, longitudeNote)
	}
	return columns, notes
}

// The words that may stand beside a subject in a key. Any other, such as "end" or "calibration", rules it out.
const (
	fixWords   = "nmea|gps"
	startWords = "start|initial|launch|begin|deployment"
	plainWords = "cast|of|utc|gmt|number|no|name|id|profile|drop|deg|degrees|decimal|location|position"
)

// find returns the values of the keys that name one of the subjects, the likeliest first: those from a
// satellite fix, then those of the start, and of equals the last.
func (p Preamble) find(subjects string) []string {
	var ranked [3][]string
	for _, s := range slices.Backward(p) {
		rank := 2
		subject := ""
		key, hemisphere := cutHemisphere(s.Key)
		for _, word := range keyWords(key) {
			switch {
			case phrase.OneOf(word, fixWords):
				rank = 0
			case phrase.OneOf(word, startWords):
				rank = min(rank, 1)
			case !phrase.OneOf(word, plainWords):
				subject += word
			}
		}
		value := plainValue(s.Value)
		if hemisphere != "" && unsigned.MatchString(value) && phrase.OneOf(subject, latitudeKeys+"|"+longitudeKeys) {
			value += " " + hemisphere
		}
		if phrase.OneOf(subject, subjects) && !notation.IsMissingValue(value) {
			ranked[rank] = append(ranked[rank], value)
		}
	}
	return slices.Concat(ranked[:]...)
}

// plainValue returns a value without its quotes, or a unit or a remark after it.
func plainValue(value string) string {
	if remark := strings.IndexAny(value, "[!"); remark >= 0 {
		value = value[:remark]
	}
	value = strings.Join(strings.Fields(value), " ")
	if len(value) > 1 && value[0] == '\'' {
		value = strings.Trim(value, "'")
	}
	return strings.TrimPrefix(value, "UTC ")
}

var keyParts = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\((time|local)\)|\([^)]*\)|\[[^\]]*\]|gps|start|cast|[\pL\d]+`)
})

// keyWords returns the words of a key in lower case, without any unit.
func keyWords(key string) (words []string) {
	for _, part := range keyParts().FindAllString(strings.ToLower(key), -1) {
		if part == "(time)" || part == "(local)" || !strings.ContainsAny(part[:1], "([") {
			words = append(words, strings.Trim(part, "()"))
		}
	}
	return words
}

// angle returns a latitude or a longitude in degrees, or else a note if there is one that cannot be read.
func (p Preamble) angle(subjects string, axis notation.Axis) (value, note string) {
	texts := p.find(subjects)
	hemisphere := strings.ToUpper(p.Value(axis.Positive + "/" + axis.Negative))
	for _, text := range texts {
		if hemisphere != "" && unsigned.MatchString(text) {
			text += " " + hemisphere
		}
		// Minutes typed with no sign of any kind may well lack their hemisphere.
		bare := strings.Contains(text, " ") && strings.Trim(text, "0123456789., ") == ""
		if v, ok := axis.Parse(text); ok && !bare {
			return string(notation.AppendNumber(nil, v)), ""
		}
	}
	if len(texts) == 0 || !strings.ContainsFunc(texts[0], unicode.IsDigit) {
		return "", ""
	}
	name, _, _ := strings.Cut(subjects, "|")
	return "", fmt.Sprintf("The header's %s, %q, is unclear and is not used; write it as 44 41.05 %s.",
		name, phrase.Excerpt(texts[0]), axis.Positive)
}

// date returns the date, with any time, in ISO 8601, or else a note if its order is unclear.
func (p Preamble) date(order notation.DateOrder) (value, note string) {
	texts := p.find("date|time|datetime|dateandtime|timestamp")
	clock := slices.IndexFunc(texts, func(text string) bool { return notation.IsClock([]byte(text)) })
	for _, text := range texts {
		if day, ok := notation.ParseCompactDate([]byte(text)); ok {
			text = string(notation.AppendDate(nil, day))
		}
		if !notation.IsDate([]byte(text)) {
			continue
		}
		if clock >= 0 && notation.IsDate([]byte(text+" "+texts[clock])) {
			text += " " + texts[clock]
		}
		if days, ok := parseDate(text, order); ok {
			return string(notation.AppendDate(nil, days)), ""
		}
		note = fmt.Sprintf("The header's date, %q, is ambiguous and is not used; set date_order.", phrase.Excerpt(text))
	}
	return "", note
}

// parseDate reads a date in the given order, or else if only one day can be meant.
func parseDate(text string, order notation.DateOrder) (float64, bool) {
	if order == notation.UnknownOrder {
		order = notation.InferOrder([]string{text})
	}
	if days, ok := notation.ParseDate([]byte(text), order); ok {
		return days, true
	}
	dayFirst, ok := notation.ParseDate([]byte(text), notation.DayFirst)
	monthFirst, _ := notation.ParseDate([]byte(text), notation.MonthFirst)
	return dayFirst, ok && dayFirst == monthFirst
}
