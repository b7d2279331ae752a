package read

import (
	"bytes"
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// NOAA's daily elements and flags are specified in the GHCN-Daily readme, and
// its two systems of units in Climate Data Online's GHCND documentation.

// noaaSystem is the units of the elements in one of NOAA's files.
type noaaSystem struct{ temperature, rain, snow, wind string }

var (
	noaaArchive  = noaaSystem{"tenths of °C", "tenths of mm", quantity.Millimetres, "0.1 m/s"}
	noaaMetric   = noaaSystem{quantity.Celsius, quantity.Millimetres, quantity.Millimetres, "m/s"}
	noaaStandard = noaaSystem{"°F", "inches", "inches", "mph"}
	noaaUnknown  = noaaSystem{quantity.UnstatedUnit, quantity.UnstatedUnit, quantity.UnstatedUnit, quantity.UnstatedUnit}

	noaaTemperature = regexp.MustCompile(`^(TMAX|TMIN|TAVG|TOBS|TAXN|MDTN|MDTX|MNPN|MXPN|ADPT|AWBT|S[NX]\d\d)$`)
	ghcnStation     = regexp.MustCompile(`^(GHCND:)?` + ghcnID + `$`)
)

const ghcnID = `[A-Z]{2}[0-9A-Z][0-9A-Za-z_-]{8}`

// unit returns the unit of an element, or "" if it is the same in every system.
func (s noaaSystem) unit(element string) string {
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
var ghcnFlags = flagScheme{"GHCN", func(attributes string) bool {
	_, rest, _ := strings.Cut(attributes, ",")
	quality, _, _ := strings.Cut(rest, ",")
	return strings.TrimSpace(quality) != ""
}}

const attributesSuffix = "_ATTRIBUTES"

// findNOAA sets the units and flags of a table of daily elements, from Climate Data Online or GHCN-Daily.
func (f *file) findNOAA(rows [][][]byte) {
	index := map[string]int{}
	for i, p := range f.columns {
		index[strings.ReplaceAll(strings.ToUpper(p.name), " ", "_")] = i
	}
	station, hasStation := index["STATION"]
	date, hasDate := index["DATE"]
	if !hasStation || !hasDate || !slices.ContainsFunc(rows, func(row [][]byte) bool { return station < len(row) && ghcnStation.Match(row[station]) }) {
		return
	}
	// Summaries by month or year follow other rules. A spreadsheet's serial dates are larger than years.
	if p := f.columns[date]; p.expect != table.Date && p.high/2 < 3000 {
		return
	}
	system, note := f.noaaUnits(rows)
	hasElements, last := false, -1
	for i := range f.columns {
		p := &f.columns[i]
		name := strings.ToUpper(p.name)
		if flag, ok := index[name+attributesSuffix]; ok {
			f.flags = append(f.flags, flagRule{i, flag, ghcnFlags})
		}
		if strings.HasPrefix(name, "QUALITY FLAG") && last >= 0 { // older orders give each flag a column
			f.flags = append(f.flags, flagRule{last, i, flagScheme{ghcnFlags.name, func(flag string) bool { return strings.TrimSpace(flag) != "" }}})
		} else if len(name) == len("TMAX") {
			last = i
		}
		if unit := system.unit(name); unit != "" && strings.Trim(p.unit, "-") == "" {
			p.unit, hasElements = unit, true
		}
	}
	if !hasElements {
		return
	}
	if note != "" {
		f.notes = append(f.notes, note)
	}
	if system == noaaArchive {
		f.content.format = cmp.Or(f.content.format, "GHCN-Daily CSV")
	}
	f.content.format = cmp.Or(f.content.format, "NOAA Climate Data Online CSV")
}

// spelling sums up how some elements' numbers are written.
type spelling struct {
	count, decimals int // decimals is the most that any has
	low, high       float64
	padded          bool // with spaces, to the archive's five places
}

func (f *file) spelling(rows [][][]byte, is func(element string) bool) spelling {
	s := spelling{low: math.Inf(1), high: math.Inf(-1)}
	for i, p := range f.columns {
		if !is(strings.ToUpper(p.name)) {
			continue
		}
		for _, row := range rows {
			if i >= len(row) {
				continue
			}
			if v, ok := f.style.Parse(row[i]); ok && !notation.IsFill(v) {
				s.count, s.low, s.high = s.count+1, min(s.low, v), max(s.high, v)
				_, decimals, _ := bytes.Cut(row[i], []byte{f.style.Decimal})
				s.decimals = max(s.decimals, len(decimals))
				s.padded = s.padded || len(row[i]) == 5 && row[i][0] == ' '
			}
		}
	}
	return s
}

// noaaUnits tells the system of units, which no file states, from how its numbers are
// written: the archive has padded whole tenths, a metric order one decimal, and a
// standard order whole °F and hundredths of an inch. The note gives the evidence.
func (f *file) noaaUnits(rows [][][]byte) (system noaaSystem, note string) {
	const (
		hottestC, coldestF, hottestF = 60, -100, 135
		year                         = 365 // rows, in which tenths would pass hottestF almost anywhere
	)
	air := f.spelling(rows, func(element string) bool { return phrase.OneOf(element, "TMAX|TMIN|TAVG|TOBS") })
	rain := f.spelling(rows, func(element string) bool { return element == "PRCP" })
	whole, beyondF := air.decimals == 0, air.low < coldestF || air.high > hottestF
	archived := slices.EqualFunc(f.columns[:min(6, len(f.columns))], strings.Fields("STATION DATE LATITUDE LONGITUDE ELEVATION NAME"),
		func(p plan, name string) bool { return strings.EqualFold(p.name, name) })
	const lead, fix = "The file states no units. ", "; if that is wrong, set units."
	switch {
	case whole && rain.decimals == 0 && (air.padded || rain.padded):
		return noaaArchive, ""
	case whole && rain.decimals == 0 && (beyondF || archived && rain.high > 0):
		return noaaArchive, lead + "Its whole numbers are read as GHCN-Daily's tenths" + fix
	case whole && !beyondF && rain.decimals == 2:
		return noaaStandard, lead + "Its precipitation has two decimals, so it is read as a standard order, in °F and inches" + fix
	case whole && !beyondF && rain.high <= 0 && air.high > hottestC && len(rows) >= year && f.spansYear(rows):
		return noaaStandard, lead + "Its temperatures are whole numbers that only suit °F, so it is read as a standard order" + fix
	case air.decimals == 1 && air.high <= hottestC && !beyondF && rain.decimals <= 1, air.count == 0 && rain.decimals == 1:
		return noaaMetric, lead + "Its numbers have one decimal, so it is read as a metric order, in °C and mm" + fix
	}
	return noaaUnknown, lead + "It could be in °F and inches, °C and mm, or tenths, so nothing is converted; set units."
}

// spansYear reports whether rows have dates in every month.
func (f *file) spansYear(rows [][][]byte) bool {
	i := slices.IndexFunc(f.columns, func(p plan) bool { return strings.EqualFold(p.name, "DATE") })
	months := 0
	for _, row := range rows {
		if i < len(row) {
			if days, ok := f.columns[i].parse(row[i], table.Date); ok {
				months |= 1 << (table.Time(days).Month() - 1)
			}
		}
	}
	return months == 1<<12-1
}
