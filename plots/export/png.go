package export

import (
	"bytes"
	"context"
	"encoding/binary"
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
	strips := make([]bytes.Buffer, (height+stripRows-1)/stripRows)
	sums := make([]uint32, len(strips))
	err := parallel.Blocks(ctx, height, stripRows, func(lo, hi int) error {
		deflate, err := flate.NewWriter(&strips[lo/stripRows], 2)
		if err != nil {
			return err
		}
		row, sum := make([]byte, stride), adler32.New()
		out := io.MultiWriter(deflate, sum)
		for j := lo; j < hi; j++ {
			filterUp(row, img, j)
			if _, err := out.Write(row); err != nil {
				return err
			}
		}
		if sums[lo/stripRows] = sum.Sum32(); hi == height {
			return deflate.Close()
		}
		return deflate.Flush() // flushed deflate streams can be joined end to end
	})
	if err != nil {
		return err
	}
	zlib, sum := []byte{0x78, 0x01}, adler32.Checksum(nil)
	for i, strip := range strips {
		zlib, sum = append(zlib, strip.Bytes()...), joinSums(sum, sums[i], stride*min(stripRows, height-i*stripRows))
	}
	number := binary.BigEndian.AppendUint32
	perMetre := uint32(math.Round(float64(dpi) / 0.0254))
	file := []byte("\x89PNG\r\n\x1a\n")
	file = appendChunk(file, "IHDR", append(number(number(nil, uint32(width)), uint32(height)), 8, 2, 0, 0, 0)) // 8-bit RGB
	file = appendChunk(file, "pHYs", append(number(number(nil, perMetre), perMetre), 1))
	file = appendChunk(file, "IDAT", number(zlib, sum))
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
	clear(dst)
	dst[0], dst = 2, dst[1:]
	const run = 32 // pixels, which mostly are as those above
	for start := 0; start < len(row)/4; start += run {
		end := min(start+run, len(row)/4)
		if bytes.Equal(row[4*start:4*end], above[4*start:4*end]) {
			continue
		}
		for i := start; i < end; i++ {
			p, q := (*[4]byte)(row[4*i:]), (*[4]byte)(above[4*i:])
			*(*[3]byte)(dst[3*i:]) = [3]byte{p[0] - q[0], p[1] - q[1], p[2] - q[2]}
		}
	}
}

// joinSums returns the Adler-32 checksum (RFC 1950) of two runs of bytes, from the checksum of each and the length of the second.
func joinSums(first, second uint32, length int) uint32 {
	const modulus = 65521
	carried := uint64(first&0xFFFF) + modulus - 1
	low, high := carried+uint64(second&0xFFFF), uint64(first>>16)+uint64(second>>16)+carried*uint64(length)
	return uint32(high%modulus<<16 | low%modulus)
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
