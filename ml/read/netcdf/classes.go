package netcdf

import (
	"encoding/json"
	"image/color"
	"strconv"

	"github.com/lucasb-eyer/go-colorful"

	"ecotone/ml/grid"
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
