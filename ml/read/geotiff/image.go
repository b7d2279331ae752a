package geotiff

import (
	"errors"
	"fmt"

	"ecotone/ml/grid"
)

// image is the layout of the cells of one directory. It is cut into blocks, which are its strips or its tiles.
type image struct {
	file          *file
	width, height int
	bands         int
	sample        sampleType
	codec         codec
	predictor     int

	tiled                   bool
	blockWidth, blockHeight int
	interleaved             int   // the bands in each block: all of them, or one
	offsets, byteCounts     field // by block
}

func newImage(f *file, d directory) (*image, error) {
	m := &image{
		file:   f,
		width:  d.integer(tagWidth, 0),
		height: d.integer(tagHeight, 0),
		bands:  d.integer(tagSamplesPerPixel, 1),
	}
	switch {
	case m.width == 0 || m.height == 0 || m.bands == 0:
		return nil, damaged("its image has no size")
	case m.bands > grid.MaxVariables:
		return nil, fmt.Errorf("it has %d bands, and the limit is %d", m.bands, grid.MaxVariables)
	}
	if err := grid.CheckSize(m.width, m.height); err != nil {
		return nil, err
	}
	if err := m.readEncoding(d); err != nil {
		return nil, err
	}
	if err := m.readBlocks(d); err != nil {
		return nil, err
	}
	return m, m.checkBlocks()
}

// unsupported is the error for a sound file that is stored in a way which is not read.
func unsupported(what string) error {
	const fix = "gdal_translate -co COMPRESS=DEFLATE, or Save As in QGIS, makes a copy that it does"
	return errors.New("it has " + what + ", which Ecotone does not read; " + fix)
}

func (m *image) readEncoding(d directory) (err error) {
	if m.codec, err = codecOf(d.integer(tagCompression, compressionNone)); err != nil {
		return err
	}
	if m.sample, err = sampleTypeOf(d); err != nil {
		return err
	}
	m.predictor = predictorNone
	if m.codec.predicts {
		m.predictor = d.integer(tagPredictor, predictorNone)
	}
	switch {
	case d.integer(tagPhotometric, 0) == photometricYCbCr:
		return unsupported("YCbCr colours")
	case d.integer(tagFillOrder, 1) != 1:
		return unsupported("the bits of each byte in reverse")
	case m.predictor > predictorFloat, m.predictor > predictorNone && m.sample.isPacked():
		return unsupported(fmt.Sprintf("predictor %d on samples of %d bits", m.predictor, m.sample.bits))
	}
	return nil
}

func (m *image) readBlocks(d directory) error {
	m.interleaved = m.bands
	if d.integer(tagPlanar, 1) == planarSeparate {
		m.interleaved = 1
	}
	m.offsets, m.byteCounts = d[tagStripOffsets], d[tagStripByteCounts]
	if d[tagTileOffsets].count() > 0 {
		m.offsets, m.byteCounts = d[tagTileOffsets], d[tagTileByteCounts]
	}
	m.blockWidth, m.blockHeight = m.width, min(d.integer(tagRowsPerStrip, m.height), m.height)
	m.tiled = d[tagTileWidth].count() > 0
	if m.tiled {
		m.blockWidth, m.blockHeight = d.integer(tagTileWidth, 0), d.integer(tagTileHeight, 0)
	}
	switch {
	case min(m.blockWidth, m.blockHeight) == 0, max(m.blockWidth-m.width, m.blockHeight-m.height) > maxOverhang:
		return damaged("each %s claims to have %d × %d cells", m.blockNoun(), m.blockWidth, m.blockHeight)
	case m.rowBytes() > maxRowBytes:
		return fmt.Errorf("one row of a %s is over the limit of %d MB", m.blockNoun(), maxRowBytes>>20)
	}
	return nil
}

// checkBlocks makes sure that the file lists every block, and is long enough to hold them.
func (m *image) checkBlocks() error {
	blocks := m.across() * m.down() * (m.bands / m.interleaved)
	if listed := min(m.offsets.count(), m.byteCounts.count()); listed < blocks {
		return damaged("it lists %d of its %d %ss", listed, blocks, m.blockNoun())
	}
	for block := range blocks {
		if !m.isSparse(block) && m.offsets.integer(block)+m.byteCounts.integer(block) > m.file.size {
			return errCutShort
		}
	}
	return nil
}

func (m *image) blockNoun() string {
	if m.tiled {
		return "tile"
	}
	return "strip"
}

// across and down count the blocks of one band.
func (m *image) across() int { return divideUp(m.width, m.blockWidth) }
func (m *image) down() int   { return divideUp(m.height, m.blockHeight) }

func divideUp(a, b int) int { return (a + b - 1) / b }

// blockAt returns the block that holds a cell of a band.
func (m *image) blockAt(band, x, y int) int {
	return (band/m.interleaved*m.down()+y/m.blockHeight)*m.across() + x/m.blockWidth
}

// rowsIn returns how many rows of a block lie within the image.
func (m *image) rowsIn(block int) int {
	top := block / m.across() % m.down() * m.blockHeight
	return min(m.blockHeight, m.height-top)
}

// isSparse reports whether a block was left out of the file, as GDAL does with those that have no data.
func (m *image) isSparse(block int) bool { return m.byteCounts.integer(block) == 0 }

// rowBytes is the size of one row of a block once it is decoded, and storedRowBytes that once it is decompressed.
func (m *image) rowBytes() int       { return m.blockWidth * m.interleaved * m.sample.size() }
func (m *image) storedRowBytes() int { return divideUp(m.blockWidth*m.interleaved*m.sample.bits, 8) }
