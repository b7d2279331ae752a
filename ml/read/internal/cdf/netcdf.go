// Package cdf reads local NetCDF files through the system's libnetcdf, which
// it loads when first needed. It is safe to use from several goroutines.
package cdf

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
)

// MaxValues is how many values may be read from one file.
const MaxValues = 50_000_000

const (
	maxName       = 256 // NC_MAX_NAME
	maxDims       = 32
	maxVariables  = 10_000
	maxAttribute  = 1 << 16 // longer ones are passed over
	maxAttributes = 500     // of one variable; likewise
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
	typeUint   = 9
	typeInt64  = 10
	typeUint64 = 11
	typeString = 12
)

// File is an open file. Only its root group is read.
type File struct {
	Variables []*Variable
	Attributes
	named  map[string]*Variable
	id     int32
	read   float64 // values so far
	closed bool    // only touched through call
}

// Dim is a dimension.
type Dim struct {
	Name string
	Len  int
}

// Variable is an array of numbers, characters or strings.
type Variable struct {
	Name string
	Dims []Dim
	// Single reports that the values have the precision of a float32.
	Single bool
	// Low and High bound the valid values, once unpacked. They may be changed before the values are read.
	Low, High float64
	// Invalid counts the values so far that were read as missing for being outside those bounds.
	Invalid atomic.Int64
	Attributes

	file     *File
	id, kind int32
	mirrored bool // it is stored in degrees west or south, and read in degrees east or north
	cache    int  // the bytes of inflated chunks that the library may keep; only touched through call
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
	if path, err = libraryPath(path); err != nil {
		return nil, err
	}
	f := &File{named: map[string]*Variable{}}
	if err := call(func() error { return check(nc.open(path, 0, &f.id)) }); err != nil {
		return nil, err
	}
	if err := call(f.list); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// Close releases the file.
func (f *File) Close() error {
	return f.call(func() error {
		f.closed = true
		cached = slices.DeleteFunc(cached, func(v *Variable) bool { return v.file == f })
		return check(nc.close(f.id))
	})
}

// call runs work on the library's thread, unless the file is closed and its id may be another's.
func (f *File) call(work func() error) error {
	return call(func() error {
		if f.closed {
			return os.ErrClosed
		}
		return work()
	})
}

// Variable returns the variable with a name, or nil.
func (f *File) Variable(name string) *Variable { return f.named[name] }

func (f *File) list() error {
	var n int32
	if err := check(nc.inqNvars(f.id, &n)); err != nil {
		return err
	}
	if n > maxVariables {
		return fmt.Errorf("the file has more than the limit of %d variables", maxVariables)
	}
	for id := range n {
		v := &Variable{file: f, id: id}
		if err := v.describe(); err != nil {
			return err
		}
		if v.kind <= typeString {
			f.Variables = append(f.Variables, v)
			f.named[v.Name] = v
		}
	}
	const global = -1 // NC_GLOBAL
	return f.readAttributes(f.id, global)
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
	v.Name = cString(name)
	for _, id := range dims[:rank] {
		var length uintptr
		if err := check(nc.inqDim(v.file.id, id, &name[0], &length)); err != nil {
			return err
		}
		v.Dims = append(v.Dims, Dim{cString(name), int(min(length, math.MaxInt32))})
	}
	if err := v.readAttributes(v.file.id, v.id); err != nil {
		return err
	}
	v.Single = v.kind == typeFloat || v.kinds["scale_factor"] == typeFloat
	v.Low, v.High = v.validRange()
	if unit, ok := mirroredUnits[strings.ToLower(v.Attribute("units"))]; ok {
		v.text["units"] = unit
		v.mirrored = true
	}
	return nil
}

// IsText reports whether the variable holds characters or strings.
func (v *Variable) IsText() bool { return v.kind == typeChar || v.kind == typeString }

// IsCharacters reports whether the variable holds characters, so that its last dimension may run along each word.
func (v *Variable) IsCharacters() bool { return v.kind == typeChar }

// IsAxis reports whether the variable is a coordinate variable: one that is named after its only dimension.
func (v *Variable) IsAxis() bool { return len(v.Dims) == 1 && v.Dims[0].Name == v.Name }

// Reserve counts values that are about to be held for the sake of a variable against MaxValues.
func (v *Variable) Reserve(values float64) error {
	v.file.read += values
	if v.file.read > MaxValues {
		return fmt.Errorf("with %s, the data are over the limit of %d values for a NetCDF file", v.Name, MaxValues)
	}
	return nil
}

// Size is the number of values that an array with the dimensions holds. A float64 cannot overflow.
func Size(dims []Dim) float64 {
	size := 1.0
	for _, d := range dims {
		size *= float64(d.Len)
	}
	return size
}

// Numbers returns all the values, with the last dimension running fastest. They are unpacked, and NaN where missing.
func (v *Variable) Numbers() ([]float64, error) {
	size := Size(v.Dims)
	if err := v.Reserve(size); err != nil || size == 0 {
		return nil, err
	}
	values := make([]float64, int(size))
	err := v.file.call(func() error { return v.get(v.whole(), values) })
	v.unpack(values)
	return values, err
}
