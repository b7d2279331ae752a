// Package grid holds gridded data: where its cells are, and how to read and write them a part at a time.
package grid

import (
	"context"
	"image/color"

	"ecotone/ml/names"
	"ecotone/ml/quantity"
)

// Grid is an open file of variables that share one geometry. It is safe for concurrent use.
type Grid interface {
	// Header describes the grid. The caller must not change it.
	Header() *Header
	// Read fills dst with a variable's values in a window, with x running fastest. They are in the variable's
	// Unit, and NaN where missing. A variable that lacks depth or time is the same in every layer.
	Read(ctx context.Context, variable int, w Window, dst []float64) error
	Close() error
}

// Header is what a grid says of itself.
type Header struct {
	Name   string // the file's base name
	Format string // such as "NetCDF grid"
	Geometry
	Variables []Variable
	Notes     []string // whole sentences on what was skipped, guessed or converted
}

// Names returns the names of the variables, in order.
func (h *Header) Names() []string {
	return names.Of(h.Variables, func(v Variable) string { return v.Name })
}

// Variable describes one measured value of each cell. Its first fields are those of a column of a table.
type Variable struct {
	Name       string
	Unit       string // of the values, once converted
	StatedUnit string // the one that they were converted from; empty if they were not
	Holds      quantity.Quantity
	Classes    []Class // if the values are codes
	Layered    bool    // it varies along every axis of the grid, as the sea floor does not
	Surface    bool    // it is not Layered, yet varies with time, as the height of the sea does

	Stated quantity.Stated // what its file says of it; with the name and the unit, this settles what it Holds
}

// Class is the meaning of one code of a variable.
type Class struct {
	Code  int
	Name  string
	Color color.NRGBA // zero if it has none
}

// Writer writes variables on the axes of a grid. Each variable takes the windows of [Geometry.Strips], in order.
type Writer interface {
	// Write takes values as [Grid.Read] gives them.
	Write(variable int, w Window, values []float64) error
	// Close finishes the file.
	Close() error
}
