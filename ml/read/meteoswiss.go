package read

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
)

// A MeteoSwiss parameter is named by three letters for the quantity, three
// characters for the place or method, and two for the period and statistic.
var meteoSwissParameter = regexp.MustCompile(`^(tre|ths|tde|tso|rre|rhs|rka|ure|hto|gre|sre)\w{3}[shdmy]\w$`)

var meteoSwissUnits = map[string]string{
	"tre": quantity.Celsius, "ths": quantity.Celsius, "tde": quantity.Celsius, "tso": quantity.Celsius,
	"rre": quantity.Millimetres, "rhs": quantity.Millimetres, "rka": quantity.Millimetres, "ure": "%", "hto": "cm", "gre": "W/m²",
}

// findMeteoSwiss sets the station, date and units of a table of MeteoSwiss parameters.
func (f *file) findMeteoSwiss(rows [][][]byte) {
	if !slices.ContainsFunc(f.columns, func(p plan) bool { return meteoSwissParameter.MatchString(strings.ToLower(p.name)) }) ||
		!phrase.OneOf(strings.ToLower(f.columns[0].name), "station|station_abbr|station/location|stn|reference_timestamp") {
		return
	}
	f.content.format = cmp.Or(f.content.format, "MeteoSwiss CSV")
	for i := range f.columns {
		p := &f.columns[i]
		switch name := strings.ToLower(p.name); {
		case phrase.OneOf(name, "station_abbr|station/location|nat_abbr"):
			p.holds.Role = quantity.Station
		case phrase.OneOf(name, "termin|reference_timestamp|time|date"):
			// Its own dates are as 31.01.2024, but a spreadsheet may have rewritten them.
			if p.holds.Role = quantity.Date; len(rows) > 0 && i < len(rows[0]) && slices.Contains(rows[0][i], '.') {
				p.order = cmp.Or(p.order, notation.DayFirst)
				p.dates = p.order
			}
		case meteoSwissParameter.MatchString(name):
			p.unit = cmp.Or(p.unit, meteoSwissUnits[name[:3]])
		}
		p.learn(rows, i)
	}
}
