package ml

import (
	"slices"

	"ecotone/ml/names"
	"ecotone/ml/quantity"
)

// VariableType says how a variable's values are to be read.
type VariableType int

// The types of variable.
const (
	Number   VariableType = iota
	Category              // a value is an index into the variable's Levels, or UnseenLevel
)

// UnseenLevel is the value of a category whose text is not among its levels.
const UnseenLevel = -1

// Variable says what a column of a data set is. In any variable, NaN is a missing value.
type Variable struct {
	Name   string
	Type   VariableType
	Levels []string // of a category
	quantity.Quantity
	Unit string // as its file states it, or as it was converted to; may be empty
	// Meridian is the middle of a longitude's values. New longitudes are brought to within 180° of it.
	Meridian float64
	// Definition is nil unless a formula computes the variable.
	Definition *Definition
	// Upward says that a depth is negative below the surface. None is that had its role when it was read.
	Upward bool
}

// Schema is the variables of a data set, in the order of its columns.
type Schema []Variable

// Numbers returns a schema of plain numbers with the given names.
func Numbers(names ...string) Schema {
	s := make(Schema, len(names))
	for j, name := range names {
		s[j].Name = name
	}
	return s
}

// Names returns the name of each variable.
func (s Schema) Names() []string {
	names := make([]string, len(s))
	for j, v := range s {
		names[j] = v.Name
	}
	return names
}

// Index returns the column of the variable with exactly that name, or -1.
func (s Schema) Index(name string) int {
	return slices.IndexFunc(s, func(v Variable) bool { return v.Name == name })
}

// Places returns the column of each name, for a caller that looks up many.
func (s Schema) Places() names.Places { return names.PlacesOf(s.Names()) }

// WithRole returns the column of the first variable that has the role, or -1.
func (s Schema) WithRole(role quantity.Role) int {
	return slices.IndexFunc(s, func(v Variable) bool { return v.Role == role })
}

// Preferred returns the column of the variable with the role whose kind comes first in kinds, or -1.
func (s Schema) Preferred(role quantity.Role, kinds ...quantity.Kind) int {
	for _, kind := range kinds {
		want := quantity.Quantity{Role: role, Kind: kind}
		if j := slices.IndexFunc(s, func(v Variable) bool { return v.Quantity == want }); j >= 0 {
			return j
		}
	}
	return -1
}

// OfType returns the columns of the variables of one type.
func (s Schema) OfType(t VariableType) []int {
	var columns []int
	for j, v := range s {
		if v.Type == t {
			columns = append(columns, j)
		}
	}
	return columns
}

// Take returns the variables of the given columns.
func (s Schema) Take(columns []int) Schema {
	taken := make(Schema, len(columns))
	for i, j := range columns {
		taken[i] = s[j]
	}
	return taken
}
