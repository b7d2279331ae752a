package geotiff

import (
	"bufio"
	"fmt"
	"io"
	"sync"

	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/image/tiff/lzw"
)

// The values of tagCompression that are read.
const (
	compressionNone       = 1
	compressionLZW        = 5
	compressionDeflate    = 8
	compressionPackBits   = 32773
	compressionOldDeflate = 32946
	compressionZstd       = 50000
)

// codec is one way in which blocks are compressed.
type codec struct {
	open     func(io.Reader) (io.ReadCloser, error) // nil if they are not
	memory   int                                    // about how many bytes an open reader holds
	predicts bool                                   // tagPredictor applies
	checks   bool                                   // a block may end with a checksum
}

func codecOf(compression int) (codec, error) {
	switch compression {
	case compressionNone:
		return codec{}, nil
	case compressionLZW:
		return codec{open: openLZW, memory: 26 << 10, predicts: true}, nil
	case compressionDeflate, compressionOldDeflate:
		return codec{open: openDeflate, memory: 44 << 10, predicts: true, checks: true}, nil
	case compressionPackBits:
		return codec{open: openPackBits, memory: 5 << 10}, nil
	case compressionZstd:
		return codec{open: openZstd, memory: 6 << 20, predicts: true, checks: true}, nil
	}
	if name, known := otherCompressions[compression]; known {
		return codec{}, unsupported(name + " compression")
	}
	return codec{}, unsupported(fmt.Sprintf("compression number %d", compression))
}

var otherCompressions = map[int]string{
	2: "CCITT", 3: "CCITT", 4: "CCITT", 6: "JPEG", 7: "JPEG", 34712: "JPEG 2000", 34887: "LERC", 34925: "LZMA",
	50001: "WebP", 50002: "JPEG XL", 52546: "JPEG XL",
}

func openLZW(r io.Reader) (io.ReadCloser, error) { return lzw.NewReader(r, lzw.MSB, 8), nil }

// Decoders are used again, since making one takes longer than decoding a small block.
var deflateDecoders, zstdDecoders sync.Pool

// pooled is a decoder that goes back to its pool when it is closed.
type pooled struct {
	io.Reader
	pool *sync.Pool
}

func (p pooled) Close() error {
	p.pool.Put(p.Reader)
	return nil
}

func openDeflate(r io.Reader) (io.ReadCloser, error) {
	if decoder, ok := deflateDecoders.Get().(io.Reader); ok {
		return pooled{decoder, &deflateDecoders}, decoder.(zlib.Resetter).Reset(r, nil)
	}
	decoder, err := zlib.NewReader(r)
	return pooled{decoder, &deflateDecoders}, err
}

func openZstd(r io.Reader) (io.ReadCloser, error) {
	if decoder, ok := zstdDecoders.Get().(*zstd.Decoder); ok {
		return pooled{decoder, &zstdDecoders}, decoder.Reset(r)
	}
	const largestWindow = 128 << 20 // that of the highest level
	decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(largestWindow))
	return pooled{decoder, &zstdDecoders}, err
}

// packBits decodes the runs of section 9 of TIFF 6.0.
type packBits struct {
	source  *bufio.Reader
	run     [128]byte
	pending []byte // the part of the run that has not been read
}

func openPackBits(r io.Reader) (io.ReadCloser, error) {
	return io.NopCloser(&packBits{source: bufio.NewReader(r)}), nil
}

func (p *packBits) Read(dst []byte) (int, error) {
	for len(p.pending) == 0 {
		if err := p.nextRun(); err != nil {
			return 0, err
		}
	}
	n := copy(dst, p.pending)
	p.pending = p.pending[n:]
	return n, nil
}

func (p *packBits) nextRun() error {
	header, err := p.source.ReadByte()
	switch n := int(int8(header)); {
	case err != nil, n == -128:
	case n >= 0:
		p.pending = p.run[:n+1]
		_, err = io.ReadFull(p.source, p.pending)
	default:
		p.pending = p.run[:1-n]
		var repeated byte
		repeated, err = p.source.ReadByte()
		for i := range p.pending {
			p.pending[i] = repeated
		}
	}
	return err
}
