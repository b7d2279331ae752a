package preamble

import (
	"cmp"
	"regexp"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/format"
)

// Explain gives fields the long names and units of settings such as "TE90: Temperature (1990 scale) [deg C]".
// One such setting alone may be about something else, as "Salinity: derived" is, and is used only if it has a unit.
func (p Preamble) Explain(fields []format.Field) {
	index := map[string]int{}
	for i, f := range fields {
		index[f.Name] = i
	}
	entries := map[int]string{}
	for _, s := range p {
		name := strings.TrimLeft(s.Key, "0123456789- ") // the places that a column takes may come first
		if i, ok := index[name]; ok && s.Value != "" && notation.IsLetter(s.Value[0]) {
			entries[i] = s.Value
		}
	}
	for i, entry := range entries {
		long, unit := cutUnit(entry)
		if unit != "" || len(entries) > 1 && quantity.Named(fields[i].Name, "").Role == quantity.None {
			fields[i].Stated.LongName = long
			fields[i].Unit = cmp.Or(fields[i].Unit, unit)
		}
	}
}

// inTenths matches how weather services word a unit, as in "mean temperature (in 0.1 degrees Celsius)".
var inTenths = regexp.MustCompile(`\bin 0[.,]1 [^);,/]+`)

// cutUnit takes a unit in brackets off the end of a description, or finds one in tenths within it.
func cutUnit(text string) (description, unit string) {
	if unit := inTenths.FindString(text); unit != "" {
		return text, strings.TrimSpace(unit)
	}
	open := strings.LastIndexAny(text, "[(")
	if open < 0 || !strings.ContainsAny(text[len(text)-1:], "])") {
		return text, ""
	}
	unit = text[open+1 : len(text)-1]
	if text[open] == '(' && !quantity.IsUnit(unit) {
		return text, ""
	}
	return strings.TrimSpace(text[:open]), unit
}
