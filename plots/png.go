package plots

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/adler32"
	"hash/crc32"
	"image"
	"io"
	"math"

	"github.com/klauspost/compress/flate"

	"ecotone/ml/parallel"
)

// writePNG writes an opaque image as a PNG that records its resolution.
//
// image/png cannot record one, and takes longer than all the rest of a figure:
// it tries five filters on every row, on one core. Figures are mostly flat
// colour, for which the Up filter alone does as well.
func writePNG(ctx context.Context, w io.Writer, img *image.RGBA, dpi int) error {
	const stripRows = 256
	width, height := img.Rect.Dx(), img.Rect.Dy()
	stride := 1 + 3*width
	filtered := make([]byte, stride*height)
	strips := make([]bytes.Buffer, ceilDiv(height, stripRows))
	err := parallel.Blocks(ctx, height, stripRows, func(lo, hi int) error {
		for j := lo; j < hi; j++ {
			filterUp(filtered[j*stride:(j+1)*stride], img, j)
		}
		deflate, err := flate.NewWriter(&strips[lo/stripRows], 2)
		if err != nil {
			return err
		}
		end := deflate.Flush // flushed deflate streams can be joined end to end
		if hi == height {
			end = deflate.Close
		}
		_, err = deflate.Write(filtered[lo*stride : hi*stride])
		return errors.Join(err, end())
	})
	if err != nil {
		return err
	}
	zlib := []byte{0x78, 0x01}
	for _, strip := range strips {
		zlib = append(zlib, strip.Bytes()...)
	}
	number := binary.BigEndian.AppendUint32
	perMetre := uint32(math.Round(float64(dpi) / 0.0254))
	file := []byte("\x89PNG\r\n\x1a\n")
	file = appendChunk(file, "IHDR", append(number(number(nil, uint32(width)), uint32(height)), 8, 2, 0, 0, 0)) // 8-bit RGB
	file = appendChunk(file, "pHYs", append(number(number(nil, perMetre), perMetre), 1))
	file = appendChunk(file, "IDAT", number(zlib, adler32.Checksum(filtered)))
	_, err = w.Write(appendChunk(file, "IEND", nil))
	return err
}

// filterUp writes row j as its difference from the row above.
func filterUp(dst []byte, img *image.RGBA, j int) {
	row := img.Pix[j*img.Stride:][:4*img.Rect.Dx()]
	above := img.Pix[max(j-1, 0)*img.Stride:][:len(row)]
	if j == 0 {
		above = make([]byte, len(row))
	}
	dst[0], dst = 2, dst[1:]
	for i := 0; i < len(row); i, dst = i+4, dst[3:] {
		if p, q := (*[4]byte)(row[i:]), (*[4]byte)(above[i:]); *p != *q {
			dst[0], dst[1], dst[2] = p[0]-q[0], p[1]-q[1], p[2]-q[2]
		}
	}
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
