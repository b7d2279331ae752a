package geotiff

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"

	"github.com/klauspost/compress/zlib"

	"ecotone/ml/grid"
)

// stripBytes is about the size of a strip that is written, before it is compressed.
const stripBytes = 128 << 10

// writer writes one variable of classes, a strip at a time, with a band for each layer of the grid.
// The strips come first in the file, in the order in which they were given, and the directory last.
type writer struct {
	file     *os.File
	geometry *grid.Geometry
	variable int
	fields   directory
	layout   layout
	size     int // of a code, in bytes

	stripRows           int
	strip               []byte
	rowsInStrip         int // so far
	rows                int // so far, in all layers
	packed              bytes.Buffer
	packer              *zlib.Writer
	end                 int // of the file
	offsets, byteCounts []int
}

// headerBytes is the room for the header of either version.
const headerBytes = 16

// Create starts a file on the axes of a grid. A colour table is for one variable alone, so it holds the first
// that has classes, and what is written for the others is dropped.
func Create(path string, like *grid.Header, variables []grid.Variable) (grid.Writer, error) {
	w := &writer{geometry: &like.Geometry, end: headerBytes}
	w.variable = slices.IndexFunc(variables, func(v grid.Variable) bool { return len(v.Classes) > 0 })
	if w.variable < 0 {
		return nil, needsNetCDF("it is written only for classes, and there are none")
	}
	var err error
	if w.layout, err = layoutOf(w.geometry); err != nil {
		return nil, err
	}
	if w.size, err = codeSize(variables[w.variable].Classes); err != nil {
		return nil, err
	}
	width, height := w.geometry.X.Len(), w.geometry.Y.Len()
	w.stripRows = min(max(1, stripBytes/(width*w.size)), height)
	w.strip = make([]byte, w.stripRows*width*w.size)
	w.offsets = make([]int, layersOf(w.geometry)*divideUp(height, w.stripRows))
	w.byteCounts = make([]int, len(w.offsets))
	w.packer = zlib.NewWriter(&w.packed)
	if w.fields, err = w.describe(variables[w.variable]); err != nil {
		return nil, err
	}
	if w.file, err = os.Create(path); err != nil {
		return nil, err
	}
	return w, nil
}

func needsNetCDF(why string) error {
	return fmt.Errorf("a GeoTIFF cannot hold this grid: %s. Write a .nc file instead", why)
}

// codeSize returns the bytes that hold any of the codes, and leave the greatest number free to mean no data.
func codeSize(classes []grid.Class) (int, error) {
	size := 1
	for _, class := range classes {
		if class.Code < 0 || class.Code >= math.MaxUint16 {
			return 0, needsNetCDF(fmt.Sprintf("a colour table has no place for the code %d", class.Code))
		}
		if class.Code >= math.MaxUint8 {
			size = 2
		}
	}
	return size, nil
}

func (w *writer) noData() int { return 1<<(8*w.size) - 1 }

func (w *writer) Write(variable int, window grid.Window, values []float64) error {
	if variable != w.variable {
		return nil
	}
	g := w.geometry
	layer := window.Time*g.Depth.Len() + window.Depth
	if window.Width != g.X.Len() || layer*g.Y.Len()+window.Y != w.rows {
		return errors.New("the rows of a GeoTIFF must be written whole and in order")
	}
	for row := range slices.Chunk(values[:window.Cells()], window.Width) {
		if err := w.writeRow(row); err != nil {
			return err
		}
	}
	return nil
}

// writeRow puts the grid's next row in its strip, and writes that if it is now full.
func (w *writer) writeRow(values []float64) error {
	width, height := len(values), w.geometry.Y.Len()
	layer, y := w.rows/height, w.rows%height
	if w.layout.flipsRows {
		y = height - 1 - y
	}
	row, noData := w.strip[y%w.stripRows*width*w.size:], w.noData()
	for x, from := range w.layout.columns {
		code := noData
		if v := values[from]; v >= 0 && v < float64(noData) {
			code = int(v)
		}
		if w.size == 1 {
			row[x] = byte(code)
		} else {
			binary.LittleEndian.PutUint16(row[2*x:], uint16(code))
		}
	}
	w.rows++
	w.rowsInStrip++
	strip := y / w.stripRows
	if w.rowsInStrip < min(w.stripRows, height-strip*w.stripRows) {
		return nil
	}
	full := w.strip[:w.rowsInStrip*width*w.size]
	w.rowsInStrip = 0
	return w.writeStrip(layer*divideUp(height, w.stripRows)+strip, full)
}

func (w *writer) writeStrip(index int, codes []byte) error {
	w.packed.Reset()
	w.packer.Reset(&w.packed)
	_, err := w.packer.Write(codes)
	if err = errors.Join(err, w.packer.Close()); err != nil {
		return err
	}
	w.offsets[index] = w.end
	w.byteCounts[index] = w.packed.Len()
	w.end += w.packed.Len()
	_, err = w.file.WriteAt(w.packed.Bytes(), int64(w.offsets[index]))
	return err
}

func (w *writer) Close() error { return errors.Join(w.finish(), w.file.Close()) }

// finish writes the directory and the header.
func (w *writer) finish() error {
	if w.rows < layersOf(w.geometry)*w.geometry.Y.Len() {
		return errors.New("the GeoTIFF was closed before all its rows were written")
	}
	at := w.end + w.end%2
	header, body := w.encode(at)
	if _, err := w.file.WriteAt(body, int64(at)); err != nil {
		return err
	}
	_, err := w.file.WriteAt(header, 0)
	return err
}

// encode returns the header, and the directory that is to lie at an offset. They are those of a BigTIFF only if need be.
func (w *writer) encode(at int) (header, body []byte) {
	header, body = w.encodeWords(at, 4)
	if at+len(body) > math.MaxUint32 {
		return w.encodeWords(at, 8)
	}
	return header, body
}

// encodeWords is encode for offsets of word bytes.
func (w *writer) encodeWords(at, word int) (header, body []byte) {
	kind, start := uint16(typeLong), []byte{'I', 'I', versionClassic, 0}
	if word == 8 {
		kind, start = typeLong8, []byte{'I', 'I', versionBig, 0, 8, 0, 0, 0}
	}
	w.fields[tagStripOffsets] = integers(kind, w.offsets...)
	w.fields[tagStripByteCounts] = integers(kind, w.byteCounts...)
	return appendInteger(start, at, word), w.fields.encode(at, word)
}
