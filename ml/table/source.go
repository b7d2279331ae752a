package table

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/transform"

	"ecotone/ml/progress"
)

// A container is a file format that can present its content as delimited text.
// Everything downstream, streaming included, then works on it unchanged.
type container struct {
	name    string
	matches func(head []byte) bool // given up to magicBytes of the file
	open    func(io.Reader) (io.Reader, error)
}

const magicBytes = 512

// containers are tried in order, each on what the earlier ones gave.
var containers = []container{
	{"gzip", startsWith("\x1f\x8b"), openGzip},
	{"zip", startsWith("PK\x03\x04"), refuse("a workbook or a zip archive")},
	{"xls", startsWith("\xd0\xcf\x11\xe0"), refuse("an Excel workbook")},
	{"NetCDF", startsWith("CDF\x01", "CDF\x02", "CDF\x05", "\x89HDF"), refuse("a NetCDF or HDF file")},
}

func startsWith(magic ...string) func([]byte) bool {
	return func(head []byte) bool {
		return slices.ContainsFunc(magic, func(m string) bool { return bytes.HasPrefix(head, []byte(m)) })
	}
}

func refuse(what string) func(io.Reader) (io.Reader, error) {
	return func(io.Reader) (io.Reader, error) {
		return nil, fmt.Errorf("this is %s, not a text table; save its data as CSV", what)
	}
}

// source is the content of a file as UTF-8 text.
type source struct {
	decoder
	container string
	file      *counter
	size      int64 // of the file; 0 if unknown
	reported  int64
}

func openSource(r io.Reader, size int64, encoding string) (*source, error) {
	s := &source{file: &counter{Reader: r}, size: size}
	content := bufio.NewReader(s.file)
	for _, c := range containers {
		head, err := content.Peek(magicBytes)
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		if c.matches(head) {
			inner, err := c.open(content)
			if err != nil {
				return nil, err
			}
			s.container, content = c.name, bufio.NewReader(inner)
		}
	}
	s.decoder = decoder{raw: content, encoding: "utf-8"}
	if encoding != "" {
		return s, s.decode(nil, "text/csv; charset="+encoding)
	}
	return s, nil
}

// start announces a stage whose progress is the share of the file that is read.
func (s *source) start(ctx context.Context, stage string) (report func()) {
	meter := progress.Start(ctx, stage, s.size)
	return func() {
		if s.size > 0 {
			meter.Add(s.file.bytes - s.reported)
			s.reported = s.file.bytes
		}
	}
}

// counter counts the bytes that are read through it.
type counter struct {
	io.Reader
	bytes int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.bytes += int64(n)
	return n, err
}

// decoder turns bytes into UTF-8. Leading ASCII needs no decoding and tells
// nothing, so the library, which looks at 1,024 bytes, is given what follows it.
type decoder struct {
	raw      io.Reader
	text     io.Reader // nil while all is ASCII
	encoding string
}

func (d *decoder) Read(p []byte) (int, error) {
	if d.text != nil {
		return d.text.Read(p)
	}
	n, err := d.raw.Read(p)
	ascii := asciiPrefix(p[:n])
	if ascii < n && (err == nil || errors.Is(err, io.EOF)) {
		err = d.decode(p[ascii:n], "")
	}
	return ascii, err
}

// decode starts decoding, at the pending bytes that were already read.
func (d *decoder) decode(pending []byte, contentType string) error {
	rest := bufio.NewReaderSize(io.MultiReader(bytes.NewReader(bytes.Clone(pending)), d.raw), 64<<10)
	sample, err := rest.Peek(1024)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	// The line end keeps a file's last letter from being dropped as cut short.
	_, d.encoding, _ = charset.DetermineEncoding(append(slices.Clip(sample), '\n'), contentType)
	encoding, _ := charset.Lookup(d.encoding)
	d.text = transform.NewReader(rest, encoding.NewDecoder())
	return nil
}

func asciiPrefix(b []byte) int {
	i := 0
	for i+8 <= len(b) && binary.LittleEndian.Uint64(b[i:])&0x8080808080808080 == 0 {
		i += 8
	}
	for i < len(b) && b[i] < utf8.RuneSelf {
		i++
	}
	return i
}

// isBinary reports whether the start of a text has too many control characters to be one.
func isBinary(text []byte) bool {
	text = text[:min(len(text), 4096)]
	controls := 0
	for _, b := range text {
		if b < '\t' || b > '\r' && b < ' ' && b != escapeMark && b != endOfFileMark {
			controls++
		}
	}
	return controls*20 > len(text)
}

const (
	escapeMark    = 0x1b
	endOfFileMark = 0x1a // ends files from DOS-era instruments
	byteOrderMark = "\ufeff"
)
