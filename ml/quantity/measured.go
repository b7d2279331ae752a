package quantity

import (
	"slices"
	"strings"
)

// IsMeasured reports whether the quantity says what a column measures, whatever a file calls that column.
func (q Quantity) IsMeasured() bool { return q.HasUnit() || q.Role == Latitude || q.Role == Longitude }

// IsUsualFeature reports whether a column with the role describes a sample, and neither places it nor is derived.
func (r Role) IsUsualFeature() bool { return r == None || r == Salinity || r == Temperature }

// Repeatable reports whether several columns of a table can have the role.
func (r Role) Repeatable() bool {
	return Quantity{Role: r}.repeats() || slices.Contains([]Role{None, Temperature, Salinity, Identifier, Density}, r)
}

// Title returns a measured quantity as an axis shows it, with its unit.
func (q Quantity) Title() string {
	name := q.String()
	switch {
	case q.Role == Density:
		name = strings.Replace(name, "sigma", "σ", 1)
	case q.Role == Stratification:
		name = "N²"
	case q.Kind == Reference:
		name = "Reference Salinity"
	default:
		name = strings.ToUpper(name[:1]) + name[1:]
	}
	if symbol := q.symbol(); symbol != "" {
		return name + " (" + symbol + ")"
	}
	return name
}

// symbol returns the unit of a measured quantity as it is printed.
func (q Quantity) symbol() string {
	switch q.Kind {
	case Pressure:
		return "dbar"
	case Absolute, Reference:
		return "g kg⁻¹"
	}
	return printedUnits[q.Role]
}

var printedUnits = map[Role]string{
	Temperature: "°C", Freezing: "°C", Depth: "m", BottomDepth: "m",
	Latitude: "°N", Longitude: "°E", Density: "kg m⁻³", Conductivity: "mS cm⁻¹",
	Spiciness: "kg m⁻³", Stratification: "s⁻²", OxygenUse: "µmol kg⁻¹",
}
