package geotiff

import (
	"encoding/binary"
	"math"
	"strings"
)

// tag is the number of a field of a directory.
type tag uint16

// The tags of TIFF 6.0, of GeoTIFF (from 33550) and of GDAL (from 42112).
const (
	tagSubfileType     tag = 254
	tagWidth           tag = 256
	tagHeight          tag = 257
	tagBitsPerSample   tag = 258
	tagCompression     tag = 259
	tagPhotometric     tag = 262
	tagFillOrder       tag = 266
	tagStripOffsets    tag = 273
	tagSamplesPerPixel tag = 277
	tagRowsPerStrip    tag = 278
	tagStripByteCounts tag = 279
	tagPlanar          tag = 284
	tagPredictor       tag = 317
	tagColorMap        tag = 320
	tagTileWidth       tag = 322
	tagTileHeight      tag = 323
	tagTileOffsets     tag = 324
	tagTileByteCounts  tag = 325
	tagExtraSamples    tag = 338
	tagSampleFormat    tag = 339
	tagPixelScale      tag = 33550
	tagTiepoints       tag = 33922
	tagTransformation  tag = 34264
	tagGeoKeys         tag = 34735
	tagGeoDoubles      tag = 34736
	tagGeoText         tag = 34737
	tagMetadata        tag = 42112
	tagNoData          tag = 42113
)

// Values of those tags.
const (
	subfileOverview    = 1
	subfileMask        = 4
	photometricPalette = 3
	photometricYCbCr   = 6
	planarSeparate     = 2
	extraPremultiplied = 1
	extraAlpha         = 2
)

// The types of field that the tags above can have.
const (
	typeByte   = 1
	typeText   = 2
	typeShort  = 3
	typeLong   = 4
	typeDouble = 12
	typeLong8  = 16
)

var typeSizes = map[uint16]int{typeByte: 1, typeText: 1, typeShort: 2, typeLong: 4, typeDouble: 8, typeLong8: 8}

// The numbers that follow the byte order at the start of a file.
const (
	versionClassic = 42
	versionBig     = 43
)

// field is the values of one tag, in little-endian order.
type field struct {
	kind uint16
	data []byte
}

func (f field) count() int { return len(f.data) / max(1, typeSizes[f.kind]) }

// integer returns one of the field's values. One that is too large to be meant is math.MaxInt64/2.
func (f field) integer(i int) int {
	size := typeSizes[f.kind]
	return int(min(unsigned(f.data[i*size:], size), math.MaxInt64/2))
}

// unsigned returns the little-endian integer of some bytes at the start of b.
func unsigned(b []byte, size int) uint64 {
	switch size {
	case 1:
		return uint64(b[0])
	case 2:
		return uint64(binary.LittleEndian.Uint16(b))
	case 4:
		return uint64(binary.LittleEndian.Uint32(b))
	}
	return binary.LittleEndian.Uint64(b)
}

// directory holds the fields of one image.
type directory map[tag]field

// integer returns the first value of a tag, or else the default.
func (d directory) integer(t tag, otherwise int) int {
	if d[t].count() == 0 {
		return otherwise
	}
	return d[t].integer(0)
}

func (d directory) doubles(t tag) []float64 {
	if d[t].kind != typeDouble {
		return nil
	}
	values := make([]float64, d[t].count())
	for i := range values {
		values[i] = math.Float64frombits(binary.LittleEndian.Uint64(d[t].data[8*i:]))
	}
	return values
}

func (d directory) text(t tag) string {
	text, _, _ := strings.Cut(string(d[t].data), "\x00")
	return text
}
