package export

import (
	"context"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"math"
	"slices"
)

// encodePNG returns an image as a PNG file. Figures are mostly flat colour, so the quickest compression does well.
func encodePNG(ctx context.Context, img image.Image) ([]byte, error) {
	file := &cancellableBuffer{ctx: ctx}
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	err := encoder.Encode(file, img)
	return file.data, err
}

// cancellableBuffer collects bytes until its context ends.
type cancellableBuffer struct {
	ctx  context.Context
	data []byte
}

func (b *cancellableBuffer) Write(p []byte) (int, error) {
	b.data = append(b.data, p...)
	return len(p), b.ctx.Err()
}

// writePNG writes an image as a PNG that records its resolution, which image/png cannot.
func writePNG(ctx context.Context, w io.Writer, img image.Image, dpi int) error {
	file, err := encodePNG(ctx, img)
	if err != nil {
		return err
	}
	const headerEnd = 33 // of the signature and the IHDR chunk
	_, err = w.Write(slices.Insert(file, headerEnd, resolutionChunk(dpi)...))
	return err
}

// resolutionChunk returns a pHYs chunk: its length, its type, pixels to the metre across and down, and a checksum.
func resolutionChunk(dpi int) []byte {
	const metres = 1
	perMetre := uint32(math.Round(float64(dpi) / 0.0254))
	chunk := []byte("\x00\x00\x00\x09pHYs")
	chunk = binary.BigEndian.AppendUint32(chunk, perMetre)
	chunk = binary.BigEndian.AppendUint32(chunk, perMetre)
	chunk = append(chunk, metres)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}
