package ocean

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/format"
)

// The .cnv format is specified in Sea-Bird's SBE Data Processing manual.

// cnvWidth is the width of a field. A number that fills it touches the one before.
const cnvWidth = 11

var (
	cnvName    = regexp.MustCompile(`^# name \d+ = ([^:]+):?\s*([^\[]*)(?:\[([^\]]*)\])?`)
	cnvSetting = regexp.MustCompile(`^[*#]+\s*([^=:]+?)\s*[=:]\s*(.*?)\s*$`)
	cnvTime    = regexp.MustCompile(`^[A-Za-z]{3} +\d+ +\d{4} +\d\d:\d\d:\d\d`)
	cnvAngle   = regexp.MustCompile(`^([NSEW]?)\s*(-?)(\d+(?:\.\d*)?)(?:[°º:\s]+(\d+(?:\.\d*)?))?` +
		`(?:['′:\s]+(\d+(?:\.\d*)?))?[°º'′"\s]*([NSEW]?)$`)
)

func isSeaBird(in *format.Input) bool {
	return strings.HasPrefix(in.Top, "*") && (strings.Contains(in.Top, "# name 0 =") ||
		strings.HasPrefix(in.Top, "* Sea-Bird") && strings.Contains(in.Top, "*END*"))
}

// cnvReader reads a cast.
type cnvReader struct {
	format.Content
	lines    *format.LineReader
	settings map[string]string // of the header, by key in lower case
	header   []string          // the values that end each row
}

func openSeaBird(in *format.Input) (*format.Content, error) {
	r := &cnvReader{lines: in.Lines(), settings: map[string]string{}}
	r.Name, r.Next = "Sea-Bird .cnv", r.row
	for {
		line, err := r.lines.Next()
		if err != nil {
			return nil, err
		}
		if strings.HasPrefix(line, "*END*") {
			break
		}
		if m := cnvName.FindStringSubmatch(line); m != nil {
			r.Fields = append(r.Fields, cnvField(m[1], m[2], m[3]))
			if len(r.Fields) > format.MaxColumns {
				return nil, format.ErrTooWide
			}
		} else if m := cnvSetting.FindStringSubmatch(line); m != nil && len(line) < 200 && len(r.settings) < 10_000 {
			r.settings[strings.ToLower(m[1])] = m[2]
		}
	}
	if len(r.Fields) == 0 || strings.EqualFold(r.settings["file_type"], "binary") {
		return nil, errors.New("this Sea-Bird file is not an ASCII .cnv; convert it with SBE Data Processing")
	}
	r.applyBadFlag()
	r.addCast()
	return &r.Content, nil
}

// cnvField describes a column from a line such as "t090C: Temperature [ITS-90, deg C]".
func cnvField(name, description, unit string) format.Field {
	f := format.Field{Name: strings.TrimSpace(name), Unit: strings.TrimSpace(unit)}
	description = strings.ToLower(description)
	subject, _, _ := strings.Cut(description, ",")
	if strings.Contains(description, "diff") {
		return f
	}
	switch strings.TrimSpace(subject) {
	case "temperature":
		f.Holds = quantity.Quantity{Role: quantity.Temperature, Kind: quantity.InSitu}
	case "potential temperature":
		f.Holds = quantity.Quantity{Role: quantity.Temperature, Kind: quantity.Potential}
	case "salinity":
		f.Holds = quantity.Quantity{Role: quantity.Salinity, Kind: quantity.Practical}
	case "pressure":
		f.Holds = quantity.Quantity{Role: quantity.Depth, Kind: quantity.Pressure}
	case "depth":
		f.Holds.Role = quantity.Depth
		if strings.Contains(description, "nmea") { // from the echo sounder
			f.Holds.Role = quantity.BottomDepth
		}
	case "latitude":
		f.Holds.Role = quantity.Latitude
	case "longitude":
		f.Holds.Role = quantity.Longitude
	}
	if phrase.OneOf(f.Name, "scan|flag|nbin|nbf|bpos|pumps") {
		f.Holds.Role = quantity.Identifier
	}
	if f.Holds.HasUnit() { // "salt water, m"
		f.Unit = strings.TrimSpace(unit[strings.LastIndex(unit, ",")+1:])
	}
	if f.Holds.Role == quantity.Temperature && f.Unit == "deg C" {
		if scale := description + unit; strings.Contains(scale, "-68") {
			f.Unit = "IPTS-68"
		} else if strings.Contains(scale, "-90") {
			f.Unit = "ITS-90"
		}
	}
	return f
}

// applyBadFlag makes bad_flag a fill value. In the column "flag" it condemns the whole scan.
func (r *cnvReader) applyBadFlag() {
	bad, err := strconv.ParseFloat(r.settings["bad_flag"], 64)
	if err != nil {
		bad = -9.99e-29
	}
	scheme := format.FlagScheme{Name: "Sea-Bird", Bad: func(flag string) bool {
		v, err := strconv.ParseFloat(flag, 64)
		return err == nil && v == bad
	}}
	flag := slices.IndexFunc(r.Fields, func(f format.Field) bool { return f.Name == "flag" })
	for i, f := range r.Fields {
		if i != flag {
			r.Fields[i].Fills = []float64{bad}
		}
		if flag >= 0 && f.Holds.Role != quantity.Identifier {
			r.Flags = append(r.Flags, format.FlagRule{Value: i, Flag: flag, Scheme: scheme})
		}
	}
}

// addCast adds columns for the station, time and position in the header.
func (r *cnvReader) addCast() {
	add := func(name string, role quantity.Role, value string) {
		if value != "" && !slices.ContainsFunc(r.Fields, func(f format.Field) bool { return f.Holds.Role == role }) {
			r.Fields = append(r.Fields, format.Field{Name: name, Holds: quantity.Quantity{Role: role}})
			r.header = append(r.header, value)
		}
	}
	s := r.settings
	add("Station", quantity.Station, cmp.Or(s["station"], s["station number"], s["station name"]))
	for _, key := range []string{"nmea utc (time)", "start_time"} {
		if t, err := time.Parse("Jan 2 2006 15:04:05",
			strings.Join(strings.Fields(cnvTime.FindString(s[key])), " ")); err == nil {
			add("Date", quantity.Date, t.Format(time.RFC3339))
		}
	}
	addAngle := func(name string, role quantity.Role, hemispheres string, limit float64) {
		key, unread := strings.ToLower(name), ""
		for _, text := range []string{s["nmea "+key], s[key], s[key[:3]]} {
			if v, ok := parseAngle(text, hemispheres); ok && math.Abs(v) <= limit {
				add(name, role, strconv.FormatFloat(math.Round(v*1e6)/1e6, 'f', -1, 64))
				return
			}
			unread = cmp.Or(unread, text)
		}
		if unread != "" {
			r.Notes = append(r.Notes, fmt.Sprintf("The header's %s, %q, is unclear and is not used; "+
				"write it as 44 41.05 %c.", key, phrase.Excerpt(unread), hemispheres[0]))
		}
	}
	addAngle("Latitude", quantity.Latitude, "NS", 90)
	addAngle("Longitude", quantity.Longitude, "EW", 360)
}

// parseAngle reads degrees, with any minutes and seconds. Hemispheres are the
// positive letter and the negative one. Minutes need a letter or a sign.
func parseAngle(text, hemispheres string) (degrees float64, ok bool) {
	m := cnvAngle.FindStringSubmatch(strings.ToUpper(text))
	if m == nil {
		return 0, false
	}
	letter, minus := m[1]+m[6], m[2] != ""
	if len(letter) > 1 || !strings.Contains(hemispheres, letter) || minus && letter == hemispheres[:1] ||
		letter == "" && !minus && m[4] != "" {
		return 0, false
	}
	for i, part := range m[3:6] {
		v, _ := strconv.ParseFloat(part, 64) // 0 if absent
		if i > 0 && v >= 60 {
			return 0, false
		}
		degrees += v / math.Pow(60, float64(i))
	}
	if minus || letter == hemispheres[1:] {
		degrees = -degrees
	}
	return degrees, true
}

func (r *cnvReader) row() ([]string, int, error) {
	line, err := r.lines.NextData()
	if err != nil {
		return nil, 0, err
	}
	line = strings.TrimRight(line, " \t")
	cells, width := strings.Fields(line), len(r.Fields)-len(r.header)
	if len(cells) < width && len(line) == width*cnvWidth {
		cells = cells[:0]
		for from := 0; from < len(line); from += cnvWidth {
			cells = append(cells, line[from:from+cnvWidth])
		}
	}
	if len(cells) != width {
		return nil, 0, format.WrongWidth(r.lines.Line, len(cells), width)
	}
	return append(cells, r.header...), r.lines.Line, nil
}
