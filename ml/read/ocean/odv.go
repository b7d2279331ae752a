package ocean

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/format"
)

// The ODV spreadsheet is specified in the Ocean Data View User's Guide, and
// its SeaDataNet form in "SeaDataNet Datafile Formats".

var (
	odvComment = regexp.MustCompile(`(?m)^//\s*(<Version>ODV|<(Data|Meta)Variable>|<DataField>|<sdn_reference|` +
		`SDN_parameter_mapping)`)
	odvHeader  = regexp.MustCompile(`(?i)^(//[^\r\n]*[\r\n]+)*Cruise[\t;]Station[\t;]Type[\t;]`)
	odvMissing = regexp.MustCompile(`<MissingValueIndicators>(.*)</`)
	odvMeta    = regexp.MustCompile(`<MetaVariable>\s*label="([^"]*)"`)
	odvMapping = regexp.MustCompile(`<subject>SDN:LOCAL:([^<]*)</subject>\s*<object>(SDN:P01\d*:[^<]*)</object>`)
	odvTags    = regexp.MustCompile(`:(METAVAR|PRIMARYVAR|(INDEXED_)?TEXT|BYTE|SHORT|INTEGER|FLOAT|DOUBLE)\b.*$`)
	// odvCodes are the names from SeaDataNet's vocabularies P01 and P09.
	odvCodes = regexp.MustCompile(`^(pres|deph|adep|temp|psal|potm)([a-z]{2}\d\d)?$`)
)

// odvQuantities are what the odvCodes hold, by their first four letters.
var odvQuantities = map[string]quantity.Quantity{
	"pres": {Role: quantity.Depth, Kind: quantity.Pressure},
	"deph": {Role: quantity.Depth},
	"adep": {Role: quantity.Depth},
	"temp": {Role: quantity.Temperature, Kind: quantity.InSitu},
	"potm": {Role: quantity.Temperature, Kind: quantity.Potential},
	"psal": {Role: quantity.Salinity, Kind: quantity.Practical},
}

func isODV(in *format.Input) bool {
	commented := strings.HasPrefix(in.Top, "//") && odvComment.MatchString(in.Top)
	return (commented || odvHeader.MatchString(in.Top)) && !in.Overruled("Cruise")
}

// odvReader reads a spreadsheet, in which only a station's first row need describe the station.
type odvReader struct {
	format.Content
	lines     *format.LineReader
	separator string
	meta      []int    // the columns that describe a station
	station   []string // the first row of the current one
	dates     []int    // the columns in ISO 8601
	padded    bool
}

func openODV(in *format.Input) (*format.Content, error) {
	r := &odvReader{lines: in.Lines(), separator: "\t"}
	r.Name, r.Next = "ODV spreadsheet", r.row
	fills, declared := []float64{-1e10}, map[string]bool{}
	codes := map[string]string{} // from SeaDataNet's vocabulary P01, by the bare name of a column
	for {
		line, err := r.lines.NextData()
		if err != nil {
			return nil, err
		}
		if !strings.HasPrefix(line, "//") {
			r.readNames(line, fills, declared)
			break
		}
		if m := odvMeta.FindStringSubmatch(line); m != nil && len(declared) < format.MaxColumns {
			declared[bareName(m[1])] = true
		} else if m := odvMapping.FindStringSubmatch(line); m != nil && len(codes) < format.MaxColumns {
			codes[bareName(m[1])] = m[2]
		} else if m := odvMissing.FindStringSubmatch(line); m != nil {
			for word := range strings.FieldsSeq(m[1]) {
				if v, err := strconv.ParseFloat(word, 64); err == nil && len(fills) < 100 {
					fills = append(fills, v)
				}
			}
		}
	}
	if len(r.meta) == 0 {
		return nil, fmt.Errorf("line %d should name an ODV spreadsheet's columns, from Cruise and Station on, "+
			"with tabs or semicolons between", r.lines.Line)
	}
	for i, f := range r.Fields {
		if code, ok := codes[bareName(f.Name)]; ok {
			r.Fields[i].Stated.Code = code
		}
	}
	r.findDates()
	r.findFlags()
	return &r.Content, nil
}

func (r *odvReader) readNames(line string, fills []float64, declared map[string]bool) {
	if !strings.Contains(line, "\t") {
		r.separator = ";"
	}
	for i, label := range format.TrimCells(format.SplitCells(line, r.separator), 1) {
		f, meta := odvField(odvTags.ReplaceAllString(label, ""))
		followsMeta := isODVFlag(f.Name) && slices.Contains(r.meta[max(0, len(r.meta)-1):], i-1)
		if meta || followsMeta || declared[bareName(f.Name)] || strings.Contains(label, ":METAVAR") {
			r.meta = append(r.meta, i)
		}
		if f.Holds.Role != quantity.Longitude && f.Holds.Role != quantity.Latitude { // −99 is a real longitude
			f.Fills = append(f.Fills, fills...)
		}
		r.Fields = append(r.Fields, f)
	}
}

// findDates lists the columns in ISO 8601. In a time series, each sample's time is the date, and not the station's.
func (r *odvReader) findDates() {
	for i, f := range r.Fields {
		switch name := bareName(f.Name); {
		case name == "time_iso8601":
			for j := range r.Fields {
				if r.Fields[j].Holds.Role == quantity.Date {
					r.Fields[j].Holds.Role = quantity.Identifier
				}
			}
			r.Fields[i].Holds.Role = quantity.Date
			r.dates = append(r.dates, i)
		case strings.HasPrefix(name, "yyyy-mm-dd"):
			r.dates = append(r.dates, i)
		}
	}
}

// wholeDate completes a date that ends early, as 2020, 2020-06 or 2020-06-01T does.
func wholeDate(cell string) string {
	const first = "0000-01-01"
	cell = strings.TrimSuffix(cell, "T")
	if notation.CountDigits([]byte(cell)) == 4 && (len(cell) == 4 || len(cell) == 7 && cell[4] == '-') {
		return cell + first[len(cell):]
	}
	return cell
}

func isODVFlag(name string) bool {
	return phrase.OneOf(name, "QF|QV") || strings.HasPrefix(name, "QV:") || strings.HasPrefix(name, "QF:")
}

// odvField describes a column, and reports whether it is one of the standard ones about a station.
func odvField(label string) (f format.Field, meta bool) {
	f.Name = label
	if m := unitInName.FindStringSubmatch(label); m != nil && strings.HasSuffix(label, "]") {
		f.Unit, _, _ = strings.Cut(m[1], "=") // decibar=10000 pascals
	}
	switch name := bareName(label); {
	case phrase.OneOf(name, "cruise|type|local_cdi_id|edmo_code|hh:mm|hh:mm:ss|month|day|hour|minute|second"):
		f.Holds.Role = quantity.Identifier
	case name == "station":
		f.Holds.Role = quantity.Station
	case name == "year":
		f.Holds.Role = quantity.Year
	case strings.HasPrefix(name, "yyyy-mm-dd"):
		f.Holds.Role = quantity.Date
	case name == "mon/day/yr":
		f.Holds.Role = quantity.Date
		f.Dates = notation.MonthFirst
	case phrase.OneOf(name, "longitude|lon"):
		f.Holds.Role = quantity.Longitude
	case phrase.OneOf(name, "latitude|lat"):
		f.Holds.Role = quantity.Latitude
	case name == "bot. depth":
		f.Holds.Role = quantity.BottomDepth
		f.Fills = []float64{0}
	case odvCodes.MatchString(name):
		f.Holds = odvQuantities[name[:4]]
		return f, false
	default:
		return f, false
	}
	return f, true
}

// findFlags pairs the flags with their values, and names each after its value
// where the file gives many the same name.
func (r *odvReader) findFlags() {
	for i, f := range r.Fields {
		if i > 0 && phrase.OneOf(f.Name, "QF|QV") {
			r.Fields[i].Name = "QV:ODV"
		}
	}
	r.Flags, r.Notes = FindFlags(r.Fields, format.FlagScheme{})
	if sample := slices.IndexFunc(r.Fields, func(f format.Field) bool { return f.Name == "QV:ODV:SAMPLE" }); sample >= 0 {
		scheme := Scheme("ODV")
		for i, f := range r.Fields {
			if _, meta := slices.BinarySearch(r.meta, i); !meta && !isODVFlag(f.Name) {
				r.Flags = append(r.Flags, format.FlagRule{Value: i, Flag: sample, Scheme: scheme})
			}
		}
	}
	for i := len(r.Fields) - 1; i > 0; i-- {
		if f := &r.Fields[i]; isODVFlag(f.Name) {
			f.Holds.Role = quantity.Identifier
			value := variableBefore(r.Fields, i)
			if value >= 0 && Scheme(f.Name[len("QV:"):]).Bad != nil {
				f.Name += ":" + unitInName.ReplaceAllString(r.Fields[value].Name, "")
			}
		}
	}
}

// commaDecimal is a number as ODV writes it on a system with decimal commas.
var commaDecimal = regexp.MustCompile(`^[-+]?\d*,\d+([eE][-+]?\d+)?$`)

func (r *odvReader) row() ([]string, int, error) {
	line, err := r.lines.NextData("//")
	if err != nil {
		return nil, 0, err
	}
	cells := format.TrimCells(format.SplitCells(line, r.separator), len(r.Fields))
	if len(cells) < len(r.Fields) && !r.padded {
		r.padded = true
		r.Notes = append(r.Notes, fmt.Sprintf("Some rows end early, first on line %d; "+
			"their last cells are read as missing.", r.lines.Line))
	}
	for len(cells) < len(r.Fields) {
		cells = append(cells, "")
	}
	for i, cell := range cells {
		if strings.Contains(cell, ",") && commaDecimal.MatchString(cell) {
			cells[i] = strings.Replace(cell, ",", ".", 1)
		} else if len(cell) > 1 && cell[0] == '"' && cell[len(cell)-1] == '"' {
			cells[i] = cell[1 : len(cell)-1]
		}
	}
	for _, i := range r.dates {
		cells[i] = wholeDate(cells[i])
	}
	// A row that says anything new of its station starts another, which inherits nothing.
	if r.station == nil || slices.ContainsFunc(r.meta,
		func(i int) bool { return cells[i] != "" && cells[i] != r.station[i] }) {
		r.station = cells
	}
	for _, i := range r.meta {
		cells[i] = r.station[i]
	}
	return cells, r.lines.Line, nil
}
