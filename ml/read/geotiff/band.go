package geotiff

import (
	"context"
	"fmt"
	"image/color"
	"math"

	"ecotone/ml/grid"
)

// plane is the stored samples of one band of an image.
type plane struct {
	image *image
	index int
}

// band is a plane with what its file says of it.
type band struct {
	plane
	mask plane // zero in the cells that have no data; without an image if there is none

	fileName      string // within its folder; empty if the file was opened alone
	description   string
	unit          string
	noData        float64 // a stored sample, which may be NaN
	hasNoData     bool
	scale, offset float64
	palette       []color.NRGBA // by code
	categories    []grid.Class  // the codes that have names
}

// values fills dst with the band's values in a window.
func (b *band) values(ctx context.Context, c *cache, w grid.Window, dst []float64) error {
	sparse := 0.0
	if b.hasNoData {
		sparse = b.noData
	}
	if err := c.read(ctx, b.plane, w, sparse, dst); err != nil {
		return b.inFile(err)
	}
	for i, v := range dst {
		if b.hasNoData && v == b.noData || math.IsInf(v, 0) {
			v = math.NaN()
		}
		dst[i] = v*b.scale + b.offset
	}
	if b.mask.image == nil {
		return nil
	}
	mask := make([]float64, len(dst))
	if err := c.read(ctx, b.mask, w, 0, mask); err != nil {
		return b.inFile(err)
	}
	for i, opacity := range mask {
		if opacity == 0 {
			dst[i] = math.NaN()
		}
	}
	return nil
}

func (b *band) inFile(err error) error {
	if b.fileName == "" {
		return err
	}
	return fmt.Errorf("%s: %w", b.fileName, err)
}

// sample returns the band's values in some evenly spaced rows, or in all of them if it is small.
func (b *band) sample(ctx context.Context, c *cache) ([]float64, error) {
	const enough, fewestRows = 1 << 19, 3
	width, height := b.image.width, b.image.height
	rows := min(max(enough/width, fewestRows), height)
	if b.image.blockHeight > 1 && rows < height {
		rows = min(rows, fewestRows) // each costs a row of blocks
	}
	values := make([]float64, rows*width)
	for i := range rows {
		w := grid.Window{Y: (2*i + 1) * height / (2 * rows), Width: width, Height: 1, Step: 1}
		if err := b.values(ctx, c, w, values[i*width:][:width]); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func fill(values []float64, v float64) {
	for i := range values {
		values[i] = v
	}
}

// read fills dst with the samples of a band in a window. Those of a sparse block are the given value.
func (c *cache) read(ctx context.Context, from plane, w grid.Window, sparse float64, dst []float64) error {
	m := from.image
	size := m.sample.size()
	cellBytes := size * m.interleaved
	for j := 0; j < w.Height; {
		y := w.Y + j*w.Step
		row := y % m.blockHeight
		top := row - row%c.pieceRows
		height := min(divideUp(min(top+c.pieceRows, m.blockHeight)-row, w.Step), w.Height-j)
		for i := 0; i < w.Width; {
			x := w.X + i*w.Step
			column := x % m.blockWidth
			width := min(divideUp(m.blockWidth-column, w.Step), w.Width-i)
			p := piece{block{m, m.blockAt(from.index, x, y)}, top}
			var rows []byte
			if !m.isSparse(p.index) {
				var err error
				if rows, err = c.rows(ctx, p); err != nil {
					return err
				}
			}
			first := (row-top)*m.rowBytes() + column*cellBytes + from.index%m.interleaved*size
			for k := range height {
				run := dst[(j+k)*w.Width+i:][:width]
				if rows == nil {
					fill(run, sparse)
				} else {
					m.sample.convert(run, rows[first+k*w.Step*m.rowBytes():], w.Step*cellBytes)
				}
			}
			i += width
		}
		j += height
	}
	return ctx.Err()
}
