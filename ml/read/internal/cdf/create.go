package cdf

import (
	"encoding/binary"
	"errors"
	"math"
	"os"
	"slices"
)

// This file writes the classic formats, as the NetCDF Users Guide specifies them. It needs no library.

// Type is how the numbers of a new variable or attribute are stored.
type Type int32

// The types that the classic formats have.
const (
	Byte   Type = typeByte
	Short  Type = typeShort
	Int    Type = typeInt
	Float  Type = typeFloat
	Double Type = typeDouble
)

func (t Type) size() int { return int(typeSizes[t]) }

// Attribute is an attribute to write: of text, unless it has Numbers.
type Attribute struct {
	Name, Text string
	Type       Type
	Numbers    []float64
}

// Definition is a variable to write.
type Definition struct {
	Name       string
	Dims       []Dim
	Type       Type
	Attributes []Attribute
	Fill       float64 // is stored for NaN
}

// Output is a file that is being written.
type Output struct {
	file      *os.File
	variables []Definition
	begins    []int64 // by variable, where its values start
	buffer    []byte
}

// Create starts a file in the 64-bit offset format, or in the 64-bit data format if a variable is too large for that.
func Create(path string, global []Attribute, variables []Definition) (*Output, error) {
	o := &Output{variables: variables, begins: make([]int64, len(variables))}
	end := int64(len(o.header(global)))
	for i, v := range variables {
		o.begins[i] = end
		end += v.bytes()
	}
	var err error
	if o.file, err = os.Create(path); err != nil {
		return nil, err
	}
	_, err = o.file.Write(o.header(global))
	if err := errors.Join(err, o.file.Truncate(end)); err != nil {
		return nil, errors.Join(err, o.file.Close())
	}
	return o, nil
}

// bytes returns the room that the variable takes, with its padding.
func (v Definition) bytes() int64 { return (int64(Size(v.Dims))*int64(v.Type.size()) + 3) &^ 3 }

// Write stores some values of a variable, from the given one on. Its last dimension runs fastest.
func (o *Output) Write(variable, first int, values []float64) error {
	v := &o.variables[variable]
	if float64(first+len(values)) > Size(v.Dims) {
		return errors.New("there are more values than cells")
	}
	o.buffer = v.Type.append(o.buffer[:0], values, v.Fill)
	_, err := o.file.WriteAt(o.buffer, o.begins[variable]+int64(first)*int64(v.Type.size()))
	return err
}

// Close finishes the file.
func (o *Output) Close() error { return o.file.Close() }

// append appends numbers as they are stored.
func (t Type) append(b []byte, values []float64, fill float64) []byte {
	b = slices.Grow(b, len(values)*t.size())
	for _, v := range values {
		if math.IsNaN(v) {
			v = fill
		}
		switch t {
		case Byte:
			b = append(b, byte(int8(v)))
		case Short:
			b = binary.BigEndian.AppendUint16(b, uint16(int16(v)))
		case Int:
			b = binary.BigEndian.AppendUint32(b, uint32(int32(v)))
		case Float:
			b = binary.BigEndian.AppendUint32(b, math.Float32bits(float32(v)))
		case Double:
			b = binary.BigEndian.AppendUint64(b, math.Float64bits(v))
		}
	}
	return b
}

// The tags of the lists of a header.
const (
	tagDimensions = 10
	tagVariables  = 11
	tagAttributes = 12
)

func (o *Output) header(global []Attribute) []byte {
	var dims []Dim
	h := headerWriter{bytes: []byte("CDF\x02")}
	for _, v := range o.variables {
		for _, d := range v.Dims {
			if !slices.Contains(dims, d) {
				dims = append(dims, d)
			}
		}
		if v.bytes() > math.MaxUint32 {
			h = headerWriter{bytes: []byte("CDF\x05"), wide: true}
		}
	}
	h.count(0) // of records
	h.list(tagDimensions, len(dims))
	for _, d := range dims {
		h.text(d.Name)
		h.count(int64(d.Len))
	}
	h.attributes(global)
	h.list(tagVariables, len(o.variables))
	for i, v := range o.variables {
		h.text(v.Name)
		h.count(int64(len(v.Dims)))
		for _, d := range v.Dims {
			h.count(int64(slices.Index(dims, d)))
		}
		h.attributes(v.Attributes)
		h.word(uint32(v.Type))
		h.count(v.bytes())
		h.bytes = binary.BigEndian.AppendUint64(h.bytes, uint64(o.begins[i]))
	}
	return h.bytes
}

type headerWriter struct {
	bytes []byte
	wide  bool // a count takes 8 bytes
}

func (h *headerWriter) word(n uint32) { h.bytes = binary.BigEndian.AppendUint32(h.bytes, n) }

func (h *headerWriter) count(n int64) {
	if h.wide {
		h.word(uint32(n >> 32))
	}
	h.word(uint32(n))
}

func (h *headerWriter) list(tag uint32, items int) {
	if items == 0 {
		tag = 0
	}
	h.word(tag)
	h.count(int64(items))
}

func (h *headerWriter) padded(b []byte) {
	h.bytes = append(h.bytes, b...)
	h.bytes = append(h.bytes, make([]byte, -len(b)&3)...)
}

func (h *headerWriter) text(s string) {
	h.count(int64(len(s)))
	h.padded([]byte(s))
}

func (h *headerWriter) attributes(all []Attribute) {
	h.list(tagAttributes, len(all))
	for _, a := range all {
		h.text(a.Name)
		if a.Numbers == nil {
			h.word(typeChar)
			h.text(a.Text)
			continue
		}
		h.word(uint32(a.Type))
		h.count(int64(len(a.Numbers)))
		h.padded(a.Type.append(nil, a.Numbers, math.NaN()))
	}
}
