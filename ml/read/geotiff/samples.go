package geotiff

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/x448/float16"
)

// The values of tagSampleFormat. That of 4, "undefined", is read as unsigned.
const (
	formatUnsigned  = 1
	formatSigned    = 2
	formatFloat     = 3
	formatUndefined = 4
)

// The values of tagPredictor.
const (
	predictorNone       = 1
	predictorHorizontal = 2
	predictorFloat      = 3
)

// sampleType is how one value of one band is stored.
type sampleType struct{ format, bits int }

func sampleTypeOf(d directory) (sampleType, error) {
	s := sampleType{d.integer(tagSampleFormat, formatUnsigned), d.integer(tagBitsPerSample, 1)}
	for _, f := range []field{d[tagSampleFormat], d[tagBitsPerSample]} {
		for i := range f.count() {
			if f.integer(i) != f.integer(0) {
				return s, unsupported("bands of different types")
			}
		}
	}
	if s.format == formatUndefined {
		s.format = formatUnsigned
	}
	isWide := s.bits == 16 || s.bits == 32 || s.bits == 64
	switch {
	case s.format == formatUnsigned && (isWide || s.bits > 0 && s.bits < 16),
		s.format == formatSigned && (isWide || s.bits == 8),
		s.format == formatFloat && isWide:
		return s, nil
	case s.format == 5 || s.format == 6:
		return s, errors.New("it holds complex numbers, which Ecotone does not read")
	}
	return s, fmt.Errorf("it has samples of %d bits in format %d, which Ecotone does not read", s.bits, s.format)
}

// size returns the bytes that a sample takes once it is decoded.
func (s sampleType) size() int { return divideUp(s.bits, 8) }

// isPacked reports whether samples share bytes.
func (s sampleType) isPacked() bool { return s.bits%8 != 0 }

// convert fills dst with decoded samples that lie stride bytes apart.
func (s sampleType) convert(dst []float64, src []byte, stride int) {
	size := s.size()
	switch {
	case s.format == formatUnsigned:
		for i := range dst {
			dst[i] = float64(unsigned(src[i*stride:], size))
		}
	case s.format == formatSigned:
		shift := 64 - s.bits
		for i := range dst {
			dst[i] = float64(int64(unsigned(src[i*stride:], size)) << shift >> shift)
		}
	case s.bits == 16:
		for i := range dst {
			dst[i] = float64(float16.Frombits(binary.LittleEndian.Uint16(src[i*stride:])).Float32())
		}
	case s.bits == 32:
		for i := range dst {
			dst[i] = float64(math.Float32frombits(binary.LittleEndian.Uint32(src[i*stride:])))
		}
	default:
		for i := range dst {
			dst[i] = math.Float64frombits(binary.LittleEndian.Uint64(src[i*stride:]))
		}
	}
}

// nearest returns the value that a sample has when v is stored in it.
func (s sampleType) nearest(v float64) float64 {
	switch s {
	case sampleType{formatFloat, 16}:
		return float64(float16.Fromfloat32(float32(v)).Float32())
	case sampleType{formatFloat, 32}:
		// The largest value is a usual one for no data, and is often written with too few digits.
		if math.Abs(math.Abs(v)/math.MaxFloat32-1) < 1e-5 {
			return math.Copysign(math.MaxFloat32, v)
		}
		return float64(float32(v))
	}
	return v
}

// decodeRow turns a decompressed row of a block into little-endian samples of whole bytes. It may change stored.
func (m *image) decodeRow(row, stored []byte) {
	size := m.sample.size()
	switch {
	case m.sample.isPacked():
		unpackBits(row, stored, m.sample)
	case m.predictor == predictorFloat:
		accumulate(stored, 1, m.interleaved)
		gatherBytes(row, stored, size)
	default:
		copy(row, stored)
		if m.file.bigEndian {
			swapBytes(row, size)
		}
		if m.predictor == predictorHorizontal {
			accumulate(row, size, m.interleaved)
		}
	}
}

// swapBytes changes the byte order of values of a size.
func swapBytes(b []byte, size int) {
	for i := 0; size > 1 && i < len(b); i += size {
		slices.Reverse(b[i : i+size])
	}
}

// accumulate undoes differencing: it adds to each little-endian integer the one that is some places before it.
func accumulate(b []byte, size, places int) {
	order, back := binary.LittleEndian, size*places
	switch size {
	case 1:
		for i := back; i < len(b); i++ {
			b[i] += b[i-back]
		}
	case 2:
		for i := back; i < len(b); i += 2 {
			order.PutUint16(b[i:], order.Uint16(b[i:])+order.Uint16(b[i-back:]))
		}
	case 4:
		for i := back; i < len(b); i += 4 {
			order.PutUint32(b[i:], order.Uint32(b[i:])+order.Uint32(b[i-back:]))
		}
	default:
		for i := back; i < len(b); i += 8 {
			order.PutUint64(b[i:], order.Uint64(b[i:])+order.Uint64(b[i-back:]))
		}
	}
}

// gatherBytes puts samples together from a row that has the highest byte of each, then the next, and so on.
// That is so in either byte order (Adobe's TIFF Technical Note 3).
func gatherBytes(row, stored []byte, size int) {
	samples := len(row) / size
	for place := range size {
		for i, b := range stored[place*samples:][:samples] {
			row[i*size+size-1-place] = b
		}
	}
}

// unpackBits gives whole bytes to samples that are packed with their highest bit first.
func unpackBits(row, stored []byte, s sampleType) {
	size := s.size()
	held, bits := 0, 0
	for i := 0; i < len(row); i += size {
		for ; bits < s.bits; bits += 8 {
			held = held<<8 | int(stored[0])
			stored = stored[1:]
		}
		bits -= s.bits
		row[i] = byte(held >> bits)
		if size == 2 {
			row[i+1] = byte(held >> bits >> 8)
		}
		held &= 1<<bits - 1
	}
}
