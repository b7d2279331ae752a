package weather

import (
	"bytes"
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/column"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/table"
)

// NOAA's daily elements and flags are specified in the GHCN-Daily readme, and
// its two systems of units in Climate Data Online's GHCND documentation.

// noaaSystem is the units of the elements in one of NOAA's files.
type noaaSystem struct{ temperature, rain, snow, wind string }

var (
	noaaArchive  = noaaSystem{quantity.TenthsOfCelsius, "tenths of mm", quantity.Millimetres, "0.1 m/s"}
	noaaMetric   = noaaSystem{quantity.Celsius, quantity.Millimetres, quantity.Millimetres, "m/s"}
	noaaStandard = noaaSystem{"°F", "inches", "inches", "mph"}
	noaaUnknown  = noaaSystem{quantity.UnstatedUnit, quantity.UnstatedUnit, quantity.UnstatedUnit, quantity.UnstatedUnit}

	noaaTemperature = regexp.MustCompile(`^(TMAX|TMIN|TAVG|TOBS|TAXN|MDTN|MDTX|MNPN|MXPN|ADPT|AWBT|S[NX]\d\d)$`)
	ghcnStation     = regexp.MustCompile(`^(GHCND:)?` + ghcnID + `$`)
)

const ghcnID = `[A-Z]{2}[0-9A-Z][0-9A-Za-z_-]{8}`

// unitOf returns the unit of an element, or "" if it is the same in every system.
func (s noaaSystem) unitOf(element string) string {
	switch {
	case noaaTemperature.MatchString(element):
		return s.temperature
	case phrase.OneOf(element, "PRCP|MDPR|EVAP|MDEV|WESD|WESF|THIC"):
		return s.rain
	case phrase.OneOf(element, "SNOW|SNWD|MDSF"):
		return s.snow
	case phrase.OneOf(element, "AWND|WSF1|WSF2|WSF5|WSFG|WSFI|WSFM"):
		return s.wind
	}
	return ""
}

// ghcnFlags reads an element's attributes, "measurement,quality,source". Any quality flag is a failed check.
var ghcnFlags = format.FlagScheme{Name: "GHCN", Bad: func(attributes string) bool {
	_, rest, _ := strings.Cut(attributes, ",")
	quality, _, _ := strings.Cut(rest, ",")
	return strings.TrimSpace(quality) != ""
}}

// ghcnQuality reads a column that holds only the quality flag.
var ghcnQuality = format.FlagScheme{Name: "GHCN", Bad: func(flag string) bool { return strings.TrimSpace(flag) != "" }}

const attributesSuffix = "_ATTRIBUTES"

// describeNOAA sets the units and flags of a table of daily elements, from Climate Data Online or GHCN-Daily.
func describeNOAA(c *format.Content, s format.Sample) {
	index := map[string]int{}
	for i, p := range c.Fields {
		index[strings.ReplaceAll(strings.ToUpper(p.Name), " ", "_")] = i
	}
	station, hasStation := index["STATION"]
	date, hasDate := index["DATE"]
	isGHCN := func(row format.Row) bool { return station < len(row.Cells) && ghcnStation.Match(row.Cells[station]) }
	if !hasStation || !hasDate || !slices.ContainsFunc(s.Rows, isGHCN) {
		return
	}
	// Summaries by month or year follow other rules. A spreadsheet's serial dates are larger than years.
	dates := column.NewPlan(c.Fields[date], date, s)
	if dates.Expect != table.Date && dates.High < 3000 {
		return
	}
	system, note := noaaUnits(c.Fields, s, spansYear(&dates, date, s.Rows))
	hasElements, last := false, -1
	for i := range c.Fields {
		p := &c.Fields[i]
		name := strings.ToUpper(p.Name)
		if flag, ok := index[name+attributesSuffix]; ok {
			c.Flags = append(c.Flags, format.FlagRule{Value: i, Flag: flag, Scheme: ghcnFlags})
		}
		if strings.HasPrefix(name, "QUALITY FLAG") && last >= 0 { // older orders give each flag a column
			c.Flags = append(c.Flags, format.FlagRule{Value: last, Flag: i, Scheme: ghcnQuality})
		} else if len(name) == len("TMAX") {
			last = i
		}
		if unit := system.unitOf(name); unit != "" && strings.Trim(p.Unit, "-") == "" {
			p.Unit = unit
			hasElements = true
		}
	}
	if !hasElements {
		return
	}
	if note != "" {
		c.Notes = append(c.Notes, note)
	}
	if system == noaaArchive {
		c.Name = cmp.Or(c.Name, "GHCN-Daily CSV")
	}
	c.Name = cmp.Or(c.Name, "NOAA Climate Data Online CSV")
}

// spelling sums up how some elements' numbers are written.
type spelling struct {
	count, decimals int // decimals is the most that any has
	low, high       float64
	padded          bool // with spaces, to the archive's five places
}

func spellingOf(fields []format.Field, sample format.Sample, is func(element string) bool) spelling {
	s := spelling{low: math.Inf(1), high: math.Inf(-1)}
	for i, p := range fields {
		if !is(strings.ToUpper(p.Name)) {
			continue
		}
		for _, row := range sample.Rows {
			if i >= len(row.Cells) {
				continue
			}
			if v, ok := sample.Style.Parse(row.Cells[i]); ok && !notation.IsFill(v) {
				s.count++
				s.low = min(s.low, v)
				s.high = max(s.high, v)
				_, decimals, _ := bytes.Cut(row.Cells[i], []byte{sample.Style.Decimal})
				s.decimals = max(s.decimals, len(decimals))
				s.padded = s.padded || len(row.Cells[i]) == 5 && row.Cells[i][0] == ' '
			}
		}
	}
	return s
}

// noaaUnits tells the system of units, which no file states, from how its numbers are
// written: the archive has padded whole tenths, a metric order one decimal, and a
// standard order whole °F and hundredths of an inch. The note gives the evidence.
func noaaUnits(fields []format.Field, s format.Sample, allMonths bool) (system noaaSystem, note string) {
	const (
		hottestC = 60
		coldestF = -100
		hottestF = 135
		year     = 365 // rows, in which tenths would pass hottestF almost anywhere
	)
	air := spellingOf(fields, s, func(element string) bool { return phrase.OneOf(element, "TMAX|TMIN|TAVG|TOBS") })
	rain := spellingOf(fields, s, func(element string) bool { return element == "PRCP" })
	whole, beyondF := air.decimals == 0, air.low < coldestF || air.high > hottestF
	archived := slices.EqualFunc(fields[:min(6, len(fields))],
		strings.Fields("STATION DATE LATITUDE LONGITUDE ELEVATION NAME"),
		func(p format.Field, name string) bool { return strings.EqualFold(p.Name, name) })
	const lead, fix = "The file states no units. ", "; if that is wrong, set units."
	switch {
	case whole && rain.decimals == 0 && (air.padded || rain.padded):
		return noaaArchive, ""
	case whole && rain.decimals == 0 && (beyondF || archived && rain.high > 0):
		return noaaArchive, lead + "Its whole numbers are read as GHCN-Daily's tenths" + fix
	case whole && !beyondF && rain.decimals == 2:
		return noaaStandard, lead + "Its precipitation has two decimals, so it is read as a standard order, " +
			"in °F and inches" + fix
	case whole && !beyondF && rain.high <= 0 && air.high > hottestC && len(s.Rows) >= year && allMonths:
		return noaaStandard, lead + "Its temperatures are whole numbers that only suit °F, " +
			"so it is read as a standard order" + fix
	case air.decimals == 1 && air.high <= hottestC && !beyondF && rain.decimals <= 1, air.count == 0 &&
		rain.decimals == 1:
		return noaaMetric, lead + "Its numbers have one decimal, so it is read as a metric order, in °C and mm" + fix
	}
	return noaaUnknown, lead + "It could be in °F and inches, °C and mm, or tenths, so nothing is converted; set units."
}

// spansYear reports whether the column of dates at an index has some in every month.
func spansYear(dates *column.Plan, index int, rows []format.Row) bool {
	months := map[time.Month]bool{}
	for _, row := range rows {
		if index >= len(row.Cells) {
			continue
		}
		if days, ok := dates.Parse(row.Cells[index], table.Date); ok {
			months[table.Time(days).Month()] = true
		}
	}
	return len(months) == 12
}
