package netcdf

import (
	"encoding/json"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lucasb-eyer/go-colorful"

	"ecotone/ml/grid"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/read/internal/cdf"
)

// The attributes that add to CF's flag_values and flag_meanings.
const (
	classNames  = "class_names" // a JSON list of the names as they are spelt
	classColors = "flag_colors" // such as "#1f77b4 #ff7f0e"
)

// readClasses returns the meanings of a variable's codes, or nil if it does not hold one code in each cell.
func readClasses(v *cdf.Variable) (classes []grid.Class) {
	codes, names := flagValues(v), splitList(v.Attribute("flag_meanings"))
	if len(codes) != len(names) || v.AttributeNumbers("flag_masks") != nil {
		return nil
	}
	var exact []string
	if json.Unmarshal([]byte(v.Attribute(classNames)), &exact) == nil && len(exact) == len(names) {
		names = exact
	}
	colors := splitList(v.Attribute(classColors))
	for i, name := range names {
		code, err := strconv.Atoi(codes[i])
		if err != nil {
			return nil
		}
		class := grid.Class{Code: code, Name: name}
		if len(colors) == len(names) {
			class.Color = parseColor(colors[i])
		}
		classes = append(classes, class)
	}
	return classes
}

func parseColor(hex string) color.NRGBA {
	c, err := colorful.Hex(hex)
	if err != nil {
		return color.NRGBA{}
	}
	r, g, b := c.RGB255()
	return color.NRGBA{R: r, G: g, B: b, A: 255}
}

// describeClasses makes a variable one of codes, in the smallest type that holds them.
func describeClasses(d *cdf.Definition, classes []grid.Class) {
	var codes []float64
	var names, meanings, colors []string
	taken := map[string]bool{}
	for _, class := range classes { // a name that is safe keeps its spelling, whatever comes before it
		taken[class.Name] = true
	}
	for _, class := range classes {
		meaning := safeWord(class.Name, fmt.Sprintf("class_%d", class.Code))
		if meaning != class.Name || slices.Contains(meanings, meaning) {
			meaning = phrase.FreeName(meaning, taken)
		}
		codes = append(codes, float64(class.Code))
		names = append(names, class.Name)
		meanings = append(meanings, meaning)
		if c := class.Color; c.A > 0 {
			colors = append(colors, fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B))
		}
	}
	d.Fill = min(0, slices.Min(codes)) - 1
	switch largest := max(slices.Max(codes), -d.Fill); {
	case largest <= math.MaxInt8:
		d.Type = cdf.Byte
	case largest <= math.MaxInt16:
		d.Type = cdf.Short
	default:
		d.Type = cdf.Int
	}
	if len(colors) < len(classes) {
		colors = nil
	}
	exact, _ := json.Marshal(names) // strings always can be
	d.Attributes = append(d.Attributes, cdf.Attribute{Name: "flag_values", Type: d.Type, Numbers: codes})
	d.Attributes = append(d.Attributes, texts(
		"flag_meanings", strings.Join(meanings, " "),
		classNames, string(exact),
		classColors, strings.Join(colors, " "))...)
}
