package cdf

import (
	"math"
	"slices"
	"strings"

	"ecotone/ml/internal/phrase"
)

// storageAttributes say how values are stored, so they do not hold for values that are unpacked.
const storageAttributes = "scale_factor|add_offset|missing_value|valid_min|valid_max|valid_range|actual_range"

// Copy returns the variable as a classic file can hold it, with its values unpacked.
// Text becomes one number, as a variable that only bears attributes may be.
func (v *Variable) Copy() (d Definition, values []float64, err error) {
	d = Definition{Name: v.Name, Type: Int, Fill: math.NaN()}
	for _, name := range v.names {
		a := Attribute{Name: name, Text: v.text[name], Numbers: v.numbers[name], Type: classicType(v.kinds[name])}
		isStorage := strings.HasPrefix(name, "_") || phrase.OneOf(name, storageAttributes)
		if !isStorage && (a.Text != "" || a.Numbers != nil) {
			d.Attributes = append(d.Attributes, a)
		}
	}
	if v.IsText() {
		return d, []float64{0}, nil
	}
	d.Dims = v.Dims
	values, err = v.Numbers()
	d.Type = classicType(v.kind)
	isPlain := v.packing() == packing{scale: 1} && !slices.ContainsFunc(values, math.IsNaN)
	if d.Type != Float && !isPlain {
		d.Type = Double
	}
	return d, values, err
}

// classicType returns a type that holds the numbers of an nc_type.
func classicType(kind int32) Type {
	if kind == typeChar || kind < typeByte || kind > typeDouble {
		return Double
	}
	return Type(kind)
}
