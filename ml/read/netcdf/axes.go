package netcdf

import (
	"math"
	"strings"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/cdf"
	"ecotone/ml/read/internal/format"
)

// axisRole recognises a coordinate by its units, its attributes or its name, as in chapter 4 of the CF conventions.
// It returns Latitude, Longitude, Depth, Date or None.
func axisRole(v *cdf.Variable) quantity.Role {
	unit := strings.ToLower(v.Attribute("units"))
	standard := strings.ToLower(v.Attribute("standard_name"))
	letter := strings.ToUpper(v.Attribute("axis"))
	direction := strings.NewReplacer("degrees", "", "degree", "", "_", "", " ", "").Replace(unit)
	inDegrees := strings.HasPrefix(unit, "degree")
	switch {
	case v.IsText() || strings.Contains(standard, " "): // a modifier, as in "depth standard_error"
		return quantity.None
	case standard == "latitude", inDegrees && phrase.OneOf(direction, "north|n"):
		return quantity.Latitude
	case standard == "longitude", inDegrees && phrase.OneOf(direction, "east|e"):
		return quantity.Longitude
	case standard == "time", strings.Contains(unit, " since "):
		return quantity.Date
	case phrase.OneOf(standard, "depth|sea_water_pressure|sea_water_pressure_due_to_sea_water"):
		return quantity.Depth
	case (letter == "Z" || v.IsAxis() && v.Attribute("positive") != "") && quantity.IsDepthUnit(unit):
		return quantity.Depth
	case strings.Contains(standard, "_"): // something else, such as grid_latitude
		return quantity.None
	case inDegrees && letter == "Y":
		return quantity.Latitude
	case inDegrees && letter == "X":
		return quantity.Longitude
	}
	switch role := quantity.Named(v.Name, "").Role; {
	case role == quantity.Latitude || role == quantity.Longitude || role == quantity.Depth:
		return role
	case role == quantity.None && v.Attribute("positive") != "" && quantity.IsDepthUnit(unit):
		return quantity.Depth
	case v.IsAxis() && quantity.IsPressureUnit(unit):
		return quantity.Depth
	}
	return quantity.None
}

// variableField describes a variable as its attributes do.
func variableField(v *cdf.Variable) format.Field {
	return format.Field{
		Name: v.Name,
		Unit: v.Attribute("units"),
		Stated: quantity.Stated{
			StandardName: v.Attribute("standard_name"),
			Code:         v.Attribute("sdn_parameter_urn"),
			LongName:     v.Attribute("long_name"),
			Positive:     strings.ToLower(v.Attribute("positive")),
		},
		Scheme: statedScheme(v),
	}
}

// coordinateField describes a variable that is a coordinate with the given role.
func coordinateField(v *cdf.Variable, role quantity.Role) format.Field {
	f := variableField(v)
	if phrase.OneOf(f.Stated.StandardName, "height|altitude") {
		f.Stated.Positive = "up"
	}
	switch {
	case role != quantity.Depth:
		f.Holds.Role = role
	case isPressure(v):
		f.Holds = quantity.Quantity{Role: role, Kind: quantity.Pressure}
	case f.Stated.Positive != "up": // a height is a depth only if its values say so
		f.Holds.Role = role
	}
	return f
}

// isPressure reports whether a vertical coordinate is a pressure.
func isPressure(v *cdf.Variable) bool {
	return strings.HasPrefix(v.Attribute("standard_name"), "sea_water_pressure") ||
		quantity.IsPressureUnit(v.Attribute("units")) || quantity.Named(v.Name, "").Kind == quantity.Pressure
}

// allowSurfacePressures lets a pressure whose valid range starts at 0 go down to −5 dbar, as Argo's own range test
// does. A sensor at the surface often reads a little below 0, and its measurements are good.
func allowSurfacePressures(f *cdf.File) {
	for _, v := range f.Variables {
		if math.Abs(v.Low) < 1 && axisRole(v) == quantity.Depth && isPressure(v) {
			v.Low = -5
		}
	}
}
