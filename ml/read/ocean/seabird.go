package ocean

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/read/internal/preamble"
)

// The .cnv and .btl formats are specified in Sea-Bird's SBE Data Processing manual.

// cnvWidth is the width of a field. A number that fills it touches the one before.
const cnvWidth = 11

var (
	cnvName = regexp.MustCompile(`(?i)^\s*[#*]+\s*name\s*\d+\s*[=:]\s*([^:\[]+):?\s*([^\[]*)(?:\[([^\]]*)\])?`)
	// cnvStart matches the first name of a .cnv file, or the names of a .btl file.
	cnvStart = regexp.MustCompile(`(?i)[\r\n]\s*([#*]+\s*name\s*\d+\s*[=:]\s*\w|bottle +(bottle +)?date )`)
)

func isSeaBird(in *format.Input) bool {
	top := strings.TrimSpace(in.Top)
	if !strings.HasPrefix(top, "*") && !strings.HasPrefix(top, "#") || in.Overruled("Bottle ") {
		return false
	}
	signed := strings.HasPrefix(top, "* Sea-Bird") || strings.Contains(top, "*END*")
	if cnvStart.MatchString("\n" + top) {
		return signed || strings.HasPrefix(top, "*")
	}
	// Other uploads are plain tables beneath their header, unless they are in hexadecimal.
	_, rows, _ := strings.Cut(top, "*END*")
	row, _, _ := strings.Cut(strings.TrimSpace(rows), "\n")
	return signed && row != "" && strings.Trim(row, "0123456789ABCDEF\r") == ""
}

// seaBirdReader reads a cast, or its bottles.
type seaBirdReader struct {
	format.Content
	lines    *format.LineReader
	ahead    string // a line that was read too early
	settings preamble.Preamble
	header   []string // the values that end each row
}

func openSeaBird(in *format.Input) (*format.Content, error) {
	r := &seaBirdReader{lines: in.Lines()}
	if err := r.readHeader(); err != nil {
		return nil, err
	}
	switch {
	case bottleNames.MatchString(r.ahead):
		r.describeBottles()
	case len(r.Fields) == 0 || strings.EqualFold(r.settings.Value("file_type"), "binary"):
		return nil, errors.New("this Sea-Bird file is not an ASCII .cnv; convert it with SBE Data Processing or Fathom")
	default:
		r.Name = "Sea-Bird .cnv"
		r.Next = r.scan
	}
	r.applyBadFlag()
	constants, notes := r.settings.Cast(r.Fields, in.Options.Order)
	for _, constant := range constants {
		r.Fields = append(r.Fields, constant.Field)
		r.header = append(r.header, constant.Value)
	}
	r.Notes = notes
	return &r.Content, nil
}

// readHeader reads up to the first row of a cast, or the names of the bottles' columns. A header may have more than
// one *END*, lines with no mark, and words beneath it.
func (r *seaBirdReader) readHeader() error {
	ended := false
	for {
		line, err := r.lines.NextData()
		switch {
		case errors.Is(err, io.EOF) && ended:
			return nil
		case err != nil:
			return err
		}
		marked := strings.IndexAny(strings.TrimSpace(line), "*#") == 0
		isRow := !marked && ended && (len(r.Fields) == 0 || slices.ContainsFunc(cnvCells(line, 0), isNumber))
		if isRow || bottleNames.MatchString(line) {
			r.ahead = line
			return nil
		}
		m := cnvName.FindStringSubmatch(line)
		switch {
		case strings.Contains(line, "*END*"):
			ended = true
			if strings.EqualFold(r.settings.Value("file_type"), "binary") {
				return nil
			}
		case m == nil:
			r.settings.Add(line)
		case len(r.Fields) >= format.MaxColumns:
			return format.ErrTooWide
		default:
			r.Fields = append(r.Fields, cnvField(m[1], m[2], m[3]))
		}
	}
}

func isNumber(cell string) bool { return notation.IsNumber([]byte(cell)) }

// nextLine returns the next line that is not blank.
func (r *seaBirdReader) nextLine() (string, error) {
	if line := r.ahead; line != "" {
		r.ahead = ""
		return line, nil
	}
	return r.lines.NextData()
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
func (r *seaBirdReader) applyBadFlag() {
	bad, err := strconv.ParseFloat(r.settings.Value("bad_flag"), 64)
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

// scan returns the next row of a cast.
func (r *seaBirdReader) scan() ([]string, int, error) {
	line, err := r.nextLine()
	if err != nil {
		return nil, 0, err
	}
	width := len(r.Fields) - len(r.header)
	cells := cnvCells(line, width)
	if len(cells) != width {
		return nil, 0, format.WrongWidth(r.lines.Line, len(cells), width)
	}
	return append(cells, r.header...), r.lines.Line, nil
}

// cnvCells splits a line at its spaces. If that gives fewer cells than are wanted, it also parts those that touch.
func cnvCells(line string, want int) []string {
	words := strings.Fields(line)
	if len(words) > 0 && strings.HasSuffix(words[0], ",") || len(words) == 1 && strings.Contains(line, ",") {
		return format.SplitCells(line, ",")
	}
	if len(words) >= want {
		return words
	}
	var cells []string
	for _, word := range words {
		letters := []rune(word)
		for end := (len(letters)-1)%cnvWidth + 1; len(letters) > 0; end = cnvWidth {
			cells = append(cells, string(letters[:end]))
			letters = letters[end:]
		}
	}
	return cells
}
