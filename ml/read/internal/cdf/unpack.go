package cdf

import (
	"math"
	"slices"
	"strings"

	"ecotone/ml/internal/notation"
)

// This file follows the CF conventions, sections 2.5.1 and 8.1, and appendix A of the NetCDF Users Guide.

// defaultFills are what the library writes where no value was given. Any byte may be real, so bytes have none.
var defaultFills = map[int32]float64{
	typeShort:  -32767,
	typeUshort: 65535,
	typeInt:    -2147483647,
	typeUint:   4294967295,
	typeInt64:  -9223372036854775806,
	typeUint64: 18446744073709551614,
	typeFloat:  9.969209968386869e36,
	typeDouble: 9.969209968386869e36,
}

// unsignedSpans are the numbers of values of the signed types that _Unsigned may apply to.
var unsignedSpans = map[int32]float64{typeByte: 1 << 8, typeShort: 1 << 16, typeInt: 1 << 32}

// mirroredUnits give the usual unit for each that counts degrees the other way.
var mirroredUnits = map[string]string{
	"degrees_west": "degrees_east", "degree_west": "degrees_east", "degrees_w": "degrees_east",
	"degrees_south": "degrees_north", "degree_south": "degrees_north", "degrees_s": "degrees_north",
}

// packing turns a variable's stored numbers into values.
type packing struct {
	scale, offset float64
	span          float64 // is added to a negative number, if the type is to be taken as unsigned
	single        bool
}

func (v *Variable) packing() packing {
	p := packing{scale: 1, single: v.kind == typeFloat}
	if v.numbers["scale_factor"] != nil {
		p.scale = v.asWritten("scale_factor")
	}
	if v.numbers["add_offset"] != nil {
		p.offset = v.asWritten("add_offset")
	}
	if strings.EqualFold(v.text["_Unsigned"], "true") {
		p.span = unsignedSpans[v.kind]
	}
	return p
}

// asWritten returns an attribute's number, so that a scale of 0.1 in single precision is not 0.10000000149.
func (v *Variable) asWritten(attribute string) float64 {
	x := v.numbers[attribute][0]
	if v.kinds[attribute] == typeFloat {
		return notation.AsDecimal(x, true)
	}
	return x
}

// stored returns a number as the variable's type holds it.
func (p packing) stored(x float64) float64 {
	switch {
	case p.single:
		return float64(float32(x))
	case x < 0:
		return x + p.span
	}
	return x
}

// value unpacks a stored number. The conversion keeps the product from being fused with the sum.
func (p packing) value(stored float64) float64 { return float64(stored*p.scale) + p.offset }

// fills returns the stored numbers that stand for missing values.
func (v *Variable) fills(p packing) []float64 {
	fills := slices.Concat(v.numbers["_FillValue"], v.numbers["missing_value"])
	if fill, ok := defaultFills[v.kind]; ok && v.numbers["_FillValue"] == nil && p.span == 0 {
		fills = append(fills, fill)
	}
	for i, fill := range fills {
		fills[i] = p.stored(fill)
	}
	return fills
}

// validRange returns the bounds of the unpacked values. An axis has none, since it may not have missing values.
func (v *Variable) validRange() (low, high float64) {
	p := v.packing()
	low, high = math.Inf(-1), math.Inf(1)
	// limit takes in one stated bound; side is -1 for the least and 1 for the greatest.
	limit := func(name string, index int, side float64) {
		if index >= len(v.numbers[name]) {
			return
		}
		bound := v.numbers[name][index]
		if v.isUnpacked(name) {
			bound += side * math.Abs(p.scale) / 2 // packing rounds
		} else {
			bound = p.value(p.stored(bound))
			side *= p.scale
		}
		if side < 0 {
			low = bound
		} else {
			high = bound
		}
	}
	limit("valid_min", 0, -1)
	limit("valid_max", 0, 1)
	limit("valid_range", 0, -1)
	limit("valid_range", 1, 1)
	if v.IsAxis() || low >= high {
		return math.Inf(-1), math.Inf(1)
	}
	return low, high
}

// isUnpacked reports whether an attribute of a packed variable has the type of its unpacked values.
func (v *Variable) isUnpacked(attribute string) bool {
	isReal := func(kind int32) bool { return kind == typeFloat || kind == typeDouble }
	isPacked := v.numbers["scale_factor"] != nil || v.numbers["add_offset"] != nil
	return isPacked && !isReal(v.kind) && isReal(v.kinds[attribute])
}

// unpack turns stored numbers into values, or NaN where they are missing or not valid.
func (v *Variable) unpack(values []float64) {
	p := v.packing()
	fills := v.fills(p)
	low, high := max(v.Low, -math.MaxFloat64), min(v.High, math.MaxFloat64)
	var invalid int64
	for i, x := range values {
		if p.span != 0 {
			x = p.stored(x)
		}
		value := p.value(x)
		switch {
		case slices.Contains(fills, x):
			value = math.NaN()
		case value < low || value > high:
			if !math.IsInf(value, 0) {
				invalid++
			}
			value = math.NaN()
		case v.mirrored:
			value = 0 - value
		}
		values[i] = value
	}
	v.Invalid.Add(invalid)
}
