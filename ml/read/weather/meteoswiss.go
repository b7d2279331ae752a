package weather

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/format"
)

// A MeteoSwiss parameter is named by three letters for the quantity, three
// characters for the place or method, and two for the period and statistic.
var meteoSwissParameter = regexp.MustCompile(`^(tre|ths|tde|tso|rre|rhs|rka|ure|hto|gre|sre)\w{3}[shdmy]\w$`)

var meteoSwissUnits = map[string]string{
	"tre": quantity.Celsius, "ths": quantity.Celsius, "tde": quantity.Celsius, "tso": quantity.Celsius,
	"rre": quantity.Millimetres, "rhs": quantity.Millimetres, "rka": quantity.Millimetres, "ure": "%", "hto": "cm",
	"gre": "W/m²",
}

func isMeteoSwiss(fields []format.Field) bool {
	const firstNames = "station|station_abbr|station/location|stn|reference_timestamp"
	isParameter := func(f format.Field) bool { return meteoSwissParameter.MatchString(strings.ToLower(f.Name)) }
	return phrase.OneOf(strings.ToLower(fields[0].Name), firstNames) && slices.ContainsFunc(fields, isParameter)
}

// describeMeteoSwiss sets the station, date and units of a table of MeteoSwiss parameters.
func describeMeteoSwiss(c *format.Content, s format.Sample) {
	if !isMeteoSwiss(c.Fields) {
		return
	}
	c.Name = cmp.Or(c.Name, "MeteoSwiss CSV")
	for i := range c.Fields {
		f := &c.Fields[i]
		switch name := strings.ToLower(f.Name); {
		case phrase.OneOf(name, "station_abbr|station/location|nat_abbr"):
			f.Holds.Role = quantity.Station
		case phrase.OneOf(name, "termin|reference_timestamp|time|date"):
			f.Holds.Role = quantity.Date
			// Its own dates are as 31.01.2024, but a spreadsheet may have rewritten them.
			if len(s.Rows) > 0 && i < len(s.Rows[0].Cells) && slices.Contains(s.Rows[0].Cells[i], '.') {
				f.Dates = cmp.Or(s.Order, notation.DayFirst)
			}
		case meteoSwissParameter.MatchString(name):
			f.Unit = cmp.Or(f.Unit, meteoSwissUnits[name[:3]])
		}
	}
}
