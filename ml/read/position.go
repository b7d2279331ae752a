package read

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/format"
)

// positions joins a latitude or a longitude whose degrees, minutes, seconds and hemisphere have columns of their own.
var positions = format.Reader{Describe: func(c *format.Content, s format.Sample) {
	joinAngle(c, s, "Latitude", quantity.Latitude, notation.Latitude)
	joinAngle(c, s, "Longitude", quantity.Longitude, notation.Longitude)
}}

// anglePart matches the name of a column of degrees, minutes or seconds, in lower case and without punctuation.
var anglePart = sync.OnceValue(func() *regexp.Regexp {
	const part = `(d|degs?|degrees?|m|mins?|minutes?|decmin|decimalminutes|secs?|seconds?)?`
	return regexp.MustCompile(`^` + part + `(lat|latitude|lon|long|longitude)?` + part +
		`(n|s|e|w|north|south|east|west)?\d?$`)
})

var angleMarks = strings.NewReplacer("°", "deg", "º", "deg", "'", "min", "′", "min", `"`, "sec", "″", "sec")

// degreesSouth matches a unit that would be taken for a plural once its punctuation is gone.
var degreesSouth = regexp.MustCompile(`(°|º|deg[ _])s\b`)

// negativeUnit matches degrees south or west, as a row of units may give them.
var negativeUnit = regexp.MustCompile(`^(?i:° ?|deg[ _]|degrees?[ _]|deg)(S|W|(?i:south|west))$`)

// angleColumns are the columns that make one angle.
type angleColumns struct {
	axis       notation.Axis
	style      notation.Style
	parts      []int // degrees, and any minutes and seconds
	hemisphere int   // or -1
	negative   bool  // the name says south or west
}

func joinAngle(c *format.Content, s format.Sample, name string, role quantity.Role, axis notation.Axis) {
	a := angleColumns{axis: axis, style: s.Style}
	a.findParts(c.Fields, s, strings.ToLower(name))
	if len(a.parts) == 0 {
		return
	}
	a.findHemisphere(c.Fields, s, strings.ToLower(name))
	used := slices.Clone(a.parts)
	if a.hemisphere >= 0 {
		used = append(used, a.hemisphere)
	}
	signed := !mostly(s, a.parts[0], func(cell []byte) bool { return cell[0] != '-' && notation.IsNumber(cell) })
	if len(used) == 1 && (!a.negative || signed) {
		return
	}
	taken := map[string]bool{}
	for _, f := range c.Fields {
		taken[f.Name] = true
	}
	var sources []string
	for _, i := range used {
		c.Fields[i].Holds = quantity.Quantity{Role: quantity.Identifier}
		sources = append(sources, fmt.Sprintf("%q", c.Fields[i].Name))
	}
	field := format.Field{Name: phrase.FreeName(name, taken), Holds: quantity.Quantity{Role: role}}
	c.Added = append(c.Added, format.Added{Field: field, Append: a.append})
	c.Notes = append(c.Notes, fmt.Sprintf("Column %q is made from %s.", field.Name, strings.Join(sources, ", ")))
}

// findParts finds the first column of an axis's degrees, and the minutes and seconds that follow it.
func (a *angleColumns) findParts(fields []format.Field, s format.Sample, axisName string) {
	for i, f := range fields {
		name := strings.ToLower(f.Name)
		if len(a.parts) == 0 && !strings.Contains(name, axisName[:3]) {
			continue
		}
		name = degreesSouth.ReplaceAllString(name, "degsouth")
		m := anglePart().FindStringSubmatch(strings.Map(dropPunctuation, angleMarks.Replace(name)))
		if m == nil || !strings.HasPrefix(axisName, m[2]) {
			continue
		}
		if len(a.parts) == 2 && m[1]+m[3] == "" && m[4] == "s" { // as in Lat_D, Lat_M, Lat_S
			m[3] = "sec"
			m[4] = ""
		}
		part := strings.Replace(strings.Replace(m[1]+m[3], "decimal", "", 1), "dec", "", 1)
		switch n := len(a.parts); {
		case n == 0 && (part == "" || part[0] == 'd'):
		case n == 0 || n == 3 || part == "" || part[0] != "dms"[n]:
			continue
		case m[2] == "" && i != a.parts[n-1]+1, !a.continues(s, a.parts[n-1], i):
			continue
		}
		a.parts = append(a.parts, i)
		if unit := negativeUnit.FindStringSubmatch(f.Unit); unit != nil {
			m[4] = unit[1]
		}
		a.negative = a.negative || m[4] != "" && strings.EqualFold(m[4][:1], a.axis.Negative)
	}
}

func dropPunctuation(r rune) rune {
	if strings.ContainsRune(" _.-()[]", r) {
		return -1
	}
	return r
}

// continues reports whether one column holds whole numbers, and another their sixtieths.
func (a *angleColumns) continues(s format.Sample, whole, sixtieths int) bool {
	isWhole := func(cell []byte) bool {
		v, ok := s.Style.Parse(a.withoutLetter(cell))
		return ok && v == math.Trunc(v)
	}
	isSixtieths := func(cell []byte) bool {
		v, ok := s.Style.Parse(a.withoutLetter(cell))
		return ok && (math.Abs(v) <= 60 || notation.IsFill(v))
	}
	return mostly(s, whole, isWhole) && mostly(s, sixtieths, isSixtieths)
}

// findHemisphere finds a column of the axis's hemispheres: beside its parts, or else anywhere if its name says so.
func (a *angleColumns) findHemisphere(fields []format.Field, s format.Sample, axisName string) {
	isHemisphere := func(cell []byte) bool {
		return a.sign(cell) != 0 &&
			(len(a.withoutLetter(cell)) == 0 || phrase.OneOf(strings.ToLower(string(cell)), "north|south|east|west"))
	}
	letters := strings.ToLower(a.axis.Positive + a.axis.Negative)
	a.hemisphere = -1
	for i, f := range fields {
		name := strings.ToLower(strings.ReplaceAll(f.Name, "/", ""))
		name = strings.Map(dropPunctuation, name)
		named := name == letters || strings.Contains(name, "hem") || strings.HasPrefix(name, axisName[:3])
		beside := i == a.parts[0]-1 || i == a.parts[len(a.parts)-1]+1
		if (beside || named && a.hemisphere < 0) && mostly(s, i, isHemisphere) {
			a.hemisphere = i
		}
	}
}

// mostly reports whether a column of a sample has cells that are not missing, and nine in ten of them pass a test.
func mostly(s format.Sample, column int, test func(cell []byte) bool) bool {
	passed, failed := 0, 0
	for _, row := range s.Rows {
		switch {
		case column >= len(row.Cells) || notation.IsMissingValue(string(row.Cells[column])):
		case test(row.Cells[column]):
			passed++
		default:
			failed++
		}
	}
	return passed > 0 && 9*failed <= passed
}

// sign returns 1 or -1 for a cell that starts or ends with the letter of a hemisphere, or else 0.
func (a *angleColumns) sign(cell []byte) int {
	if len(cell) == 0 {
		return 0
	}
	ends := strings.ToUpper(string([]byte{cell[0], cell[len(cell)-1]}))
	switch {
	case strings.Contains(ends, a.axis.Negative):
		return -1
	case strings.Contains(ends, a.axis.Positive):
		return 1
	}
	return 0
}

func (a *angleColumns) withoutLetter(cell []byte) []byte {
	letters := a.axis.Positive + a.axis.Negative
	return []byte(strings.Trim(string(cell), letters+strings.ToLower(letters)+" °º'′\"″"))
}

// append appends a row's angle, or nothing if its degrees or minutes are missing.
// A part that is no number stands in its place, to be reported.
func (a *angleColumns) append(dst []byte, cells [][]byte) []byte {
	negative := a.negative || a.hemisphere >= 0 && a.sign(cells[a.hemisphere]) < 0
	degrees := 0.0
	for n, i := range a.parts {
		v, ok := a.style.Parse(a.withoutLetter(cells[i]))
		switch {
		case n == 2 && len(cells[i]) == 0:
		case !ok || notation.IsFill(v):
			return append(dst, cells[i]...)
		}
		negative = negative || math.Signbit(v) || a.sign(cells[i]) < 0
		degrees += math.Abs(v) / math.Pow(60, float64(n))
	}
	if negative {
		degrees = -degrees
	}
	return append(dst, inStyle(notation.AppendNumber(nil, math.Round(degrees*1e8)/1e8), a.style)...)
}
