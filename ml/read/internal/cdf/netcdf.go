// Package cdf reads local NetCDF files through the system's libnetcdf, which
// it loads when first needed. It is safe to use from several goroutines.
package cdf

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unsafe"
)

// MaxValues is how many values may be read from one file.
const MaxValues = 50_000_000

const (
	maxName      = 256 // NC_MAX_NAME
	maxDims      = 32
	maxVariables = 10_000
	maxAttribute = 4096 // longer ones are passed over
)

// The values of nc_type.
const (
	typeByte   = 1
	typeChar   = 2
	typeShort  = 3
	typeInt    = 4
	typeFloat  = 5
	typeDouble = 6
	typeUshort = 8
	typeString = 12
)

// File is an open file. Only its root group is read.
type File struct {
	Variables []*Variable
	id        int32
	read      float64 // values so far
}

// Dim is a dimension.
type Dim struct {
	Name string
	Len  int
}

// Variable is an array of numbers or characters.
type Variable struct {
	Name string
	Dims []Dim
	// Single reports that the values have the precision of a float32.
	Single bool

	file     *File
	id, kind int32
	text     map[string]string
	numbers  map[string][]float64
}

// Open opens a file on disk.
func Open(path string) (*File, error) {
	// The library fetches whatever looks like a URL. A clean absolute path never does.
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	raw, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer raw.Close()
	info, err := raw.Stat()
	if err == nil {
		err = checkClassic(raw, info.Size())
	}
	if err != nil {
		return nil, err
	}
	f := new(File)
	if err := call(func() error { return check(nc.open(path, 0, &f.id)) }); err != nil {
		return nil, err
	}
	if err := call(f.list); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// Close releases the file.
func (f *File) Close() error { return call(func() error { return check(nc.close(f.id)) }) }

// Variable returns the variable with a name, or nil.
func (f *File) Variable(name string) *Variable {
	if i := slices.IndexFunc(f.Variables, func(v *Variable) bool { return v.Name == name }); i >= 0 {
		return f.Variables[i]
	}
	return nil
}

func (f *File) list() error {
	var n int32
	if err := check(nc.inqNvars(f.id, &n)); err != nil {
		return err
	}
	if n > maxVariables {
		return fmt.Errorf("the file has more than the limit of %d variables", maxVariables)
	}
	for id := range n {
		v := &Variable{file: f, id: id, text: map[string]string{}, numbers: map[string][]float64{}}
		if err := v.describe(); err != nil {
			return err
		}
		if v.kind < typeString {
			f.Variables = append(f.Variables, v)
		}
	}
	return nil
}

func (v *Variable) describe() error {
	var rank, attributes int32
	if err := check(nc.inqVarndims(v.file.id, v.id, &rank)); err != nil || rank > maxDims {
		return cmp.Or(err, errDamaged)
	}
	name, dims := make([]byte, 4*maxName), make([]int32, maxDims)
	if err := check(nc.inqVar(v.file.id, v.id, &name[0], &v.kind, &rank, &dims[0], &attributes)); err != nil {
		return err
	}
	v.Name, v.Single = cString(name), v.kind == typeFloat
	for _, id := range dims[:rank] {
		var length uintptr
		if err := check(nc.inqDim(v.file.id, id, &name[0], &length)); err != nil {
			return err
		}
		v.Dims = append(v.Dims, Dim{cString(name), int(min(length, math.MaxInt32))})
	}
	for _, name := range []string{"units", "standard_name", "axis", "positive", "_Unsigned", "_FillValue", "missing_value", "scale_factor", "add_offset"} {
		if err := v.readAttribute(name); err != nil {
			return err
		}
	}
	return nil
}

func (v *Variable) readAttribute(name string) (err error) {
	var kind int32
	var length uintptr
	file := v.file.id
	switch {
	case nc.inqAtt(file, v.id, name, &kind, &length) != 0 || length == 0 || length > maxAttribute:
	case kind == typeChar:
		text := make([]byte, length)
		err = check(nc.getAttText(file, v.id, name, &text[0]))
		v.text[name] = cString(text)
	case kind == typeString && length == 1:
		var text *byte
		if err = check(nc.getAttString(file, v.id, name, &text)); err == nil && text != nil {
			n := 0
			for *(*byte)(unsafe.Add(unsafe.Pointer(text), n)) != 0 {
				n++
			}
			v.text[name] = cString(unsafe.Slice(text, n))
			nc.freeString(1, &text)
		}
	case kind < typeString:
		values := make([]float64, length)
		err = check(nc.getAttDouble(file, v.id, name, &values[0]))
		v.numbers[name], v.Single = values, v.Single || name == "scale_factor" && kind == typeFloat
	}
	return err
}

func cString(text []byte) string {
	text, _, _ = bytes.Cut(text, []byte{0})
	return strings.TrimSpace(string(text))
}

// Attribute returns units, standard_name, axis or positive, or "" if there is none.
func (v *Variable) Attribute(name string) string { return v.text[name] }

// IsText reports whether the variable holds characters.
func (v *Variable) IsText() bool { return v.kind == typeChar }

// reserve returns the size of a block, and counts it against MaxValues.
func (v *Variable) reserve(count []uintptr) (int, error) {
	n := 1.0
	for _, c := range count {
		n *= float64(c)
	}
	if v.file.read += n; v.file.read > MaxValues {
		return 0, fmt.Errorf("with %s, the data are over the limit of %d values for a NetCDF file", v.Name, MaxValues)
	}
	return int(n), nil
}

// block returns the corner and the sides of the part at the given index of some dimensions.
func (v *Variable) block(at map[string]int) (start, count []uintptr) {
	for _, d := range v.Dims {
		i, fixed := at[d.Name]
		if fixed {
			d.Len = 1
		}
		start, count = append(start, uintptr(i)), append(count, uintptr(d.Len))
	}
	return append(start, 0), append(count, 1) // never empty
}

// Text returns all the characters, with the last dimension running fastest.
func (v *Variable) Text() (text []byte, err error) {
	err = call(func() error {
		_, count := v.block(nil)
		n, err := v.reserve(count)
		if n == 0 {
			return err
		}
		text = make([]byte, n)
		return check(nc.getVarText(v.file.id, v.id, &text[0]))
	})
	return text, err
}

// Numbers returns the values at the given index of some dimensions, with the
// last dimension running fastest. They are unpacked, and NaN where missing.
func (v *Variable) Numbers(at map[string]int) (values []float64, err error) {
	err = call(func() error {
		start, count := v.block(at)
		n, err := v.reserve(count)
		if n == 0 {
			return err
		}
		values = make([]float64, n)
		return check(nc.getVara(v.file.id, v.id, &start[0], &count[0], &values[0]))
	})
	v.unpack(values)
	return values, err
}

// unpack follows the CF conventions, sections 2.5.1 and 8.1.
func (v *Variable) unpack(values []float64) {
	fills := v.numbers["_FillValue"]
	if fills == nil { // the library's own
		fills = map[int32][]float64{
			typeShort: {-32767}, typeUshort: {65535}, typeInt: {-2147483647},
			typeFloat: {9.969209968386869e36}, typeDouble: {9.969209968386869e36},
		}[v.kind]
	}
	fills = slices.Concat(fills, v.numbers["missing_value"])
	if v.kind == typeFloat {
		for i, fill := range fills {
			fills[i] = float64(float32(fill))
		}
	}
	scale, offset := append(v.numbers["scale_factor"], 1)[0], append(v.numbers["add_offset"], 0)[0]
	var wrap float64
	if v.text["_Unsigned"] == "true" {
		wrap = map[int32]float64{typeByte: 1 << 8, typeShort: 1 << 16, typeInt: 1 << 32}[v.kind]
	}
	for i, x := range values {
		if slices.Contains(fills, x) || math.IsInf(x, 0) {
			x = math.NaN()
		} else if x < 0 {
			x += wrap
		}
		values[i] = x*scale + offset
	}
}
