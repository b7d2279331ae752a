// Package quantity says what a column means: its role, its unit, and how both are guessed
// from its name and values. It converts between units.
package quantity

import (
	"slices"
	"strings"

	"ecotone/ml/names"
)

// Role is what a column means.
type Role string

// The roles of a column.
const (
	None         Role = ""
	Label        Role = "label"
	LongName     Role = "long_name" // the label, spelled out
	Salinity     Role = "salinity"
	Temperature  Role = "temperature"    // of the water, in °C
	Density      Role = "density"        // potential density minus 1000 kg/m³
	Freezing     Role = "freezing_point" // the in-situ temperature at which the water would freeze, in °C
	Conductivity Role = "conductivity"   // in mS/cm
	Latitude     Role = "latitude"
	Longitude    Role = "longitude"
	Easting      Role = "easting"  // a projected coordinate, in metres
	Northing     Role = "northing" // likewise
	Depth        Role = "depth"    // in metres, or in dbar if its Kind is Pressure
	BottomDepth  Role = "bottom_depth"
	Station      Role = "station"
	Date         Role = "date"
	Year         Role = "year"
	Identifier   Role = "identifier" // row numbers, ids, folds, cruises, flags: never a default feature
	// Other is never guessed. It is what a column holds whose file says that it has none of these roles.
	Other Role = "other"

	Spiciness      Role = "spiciness"                   // at the surface, in kg/m³
	Stratification Role = "N2"                          // the square of the buoyancy frequency, in s⁻²
	OxygenUse      Role = "apparent_oxygen_utilisation" // in µmol/kg
)

// Kind tells apart quantities that share a role but must not be mixed.
type Kind string

// The kinds of temperature, salinity, depth and density.
const (
	InSitu       Kind = "in-situ"
	Potential    Kind = "potential"
	Conservative Kind = "conservative"
	Practical    Kind = "practical"
	Absolute     Kind = "absolute"
	Reference    Kind = "reference" // absolute salinity as it is estimated from practical salinity alone
	Pressure     Kind = "pressure"
	Sigma0       Kind = "sigma0" // referred to the surface
	Sigma2       Kind = "sigma2" // to 2000 dbar
	Sigma4       Kind = "sigma4" // to 4000 dbar
)

// Quantity is a role with its kind.
type Quantity struct {
	Role Role
	Kind Kind
}

// All returns every valid quantity, the one with no role first.
func All() []Quantity {
	return []Quantity{
		{}, {Role: Label}, {Role: LongName},
		{Salinity, Practical}, {Salinity, Absolute}, {Salinity, Reference},
		{Temperature, InSitu}, {Temperature, Potential}, {Temperature, Conservative},
		{Density, Sigma0}, {Density, Sigma2}, {Density, Sigma4}, {Role: Freezing}, {Role: Conductivity},
		{Role: Spiciness}, {Role: Stratification}, {Role: OxygenUse},
		{Role: Latitude}, {Role: Longitude}, {Role: Easting}, {Role: Northing},
		{Role: Depth}, {Depth, Pressure}, {Role: BottomDepth},
		{Role: Station}, {Role: Date}, {Role: Year}, {Role: Identifier},
	}
}

// String returns a name such as "potential temperature", "pressure" or "none".
func (q Quantity) String() string {
	switch {
	case q.Role == None:
		return "none"
	case q.Kind == Pressure || q.Role == Density && q.Kind != "":
		return string(q.Kind)
	case q.Kind != "":
		return string(q.Kind) + " " + string(q.Role)
	}
	return strings.ReplaceAll(string(q.Role), "_", " ")
}

// HasUnit reports whether the quantity is a measurement that could come in other units.
func (q Quantity) HasUnit() bool { return q.repeats() || q.Role == BottomDepth }

// repeats reports whether the quantity is a measurement that a table may hold more than once.
func (q Quantity) repeats() bool {
	kindless := []Role{Depth, Freezing, Conductivity, Spiciness, Stratification, OxygenUse}
	return q.Kind != "" || slices.Contains(kindless, q.Role)
}

// MarshalText returns the quantity's String.
func (q Quantity) MarshalText() ([]byte, error) { return []byte(q.String()), nil }

// UnmarshalText reads a quantity's String, in any case and with underscores or
// hyphens for spaces. A bare temperature is in-situ, and a bare salinity practical.
func (q *Quantity) UnmarshalText(text []byte) error {
	name := strings.Join(nameWords(strings.ToLower(string(text))), "")
	var valid []string
	for _, known := range All() {
		bare := (known.Kind == InSitu || known.Kind == Practical) && name == string(known.Role)
		if bare || name == strings.Join(nameWords(strings.ToLower(known.String())), "") {
			*q = known
			return nil
		}
		valid = append(valid, known.String())
	}
	return names.Unknown("role", string(text), valid)
}
