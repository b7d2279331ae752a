package read

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/transform"

	"ecotone/ml/internal/notation"
	"ecotone/ml/progress"
)

// source is the content of a file as UTF-8 text.
type source struct {
	decoder
	container string
	file      *counter
	size      int64 // of the file; 0 if unknown
	reported  int64
	inLines   bool // a format makes its rows from the lines as they are read
}

// openInput undoes any gzip, and looks at the head of what is left.
func openInput(ctx context.Context, name string, r io.Reader, size int64, o Options) (*input, error) {
	set, err := o.settings()
	if err != nil {
		return nil, err
	}
	s := &source{file: &counter{Reader: r}, size: size}
	in := &input{ctx: ctx, name: name, options: o, src: s}
	if err := in.peek(s.file); err != nil {
		return nil, err
	}
	if startsWith("\x1f\x8b")(in) {
		inner, err := openGzip(s.raw)
		if err == nil {
			err = in.peek(inner)
		}
		if err != nil {
			return nil, err
		}
		s.container = "gzip"
	} else if f, ok := r.(*os.File); ok && size > 0 {
		in.path = f.Name()
	}
	head := decoder{raw: bytes.NewReader(in.head)}
	if err := head.use(set.encoding); err != nil {
		return nil, err
	}
	top, _ := io.ReadAll(&head) // the head may end within a letter
	in.top = strings.TrimPrefix(string(top), byteOrderMark)
	return in, s.use(set.encoding)
}

func (in *input) peek(r io.Reader) (err error) {
	raw := bufio.NewReaderSize(r, headBytes)
	in.src.raw = raw
	if in.head, err = raw.Peek(headBytes); errors.Is(err, io.EOF) {
		return nil
	}
	return err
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
	ascii := notation.ASCIIPrefix(p[:n])
	if ascii < n && (err == nil || errors.Is(err, io.EOF)) {
		err = d.decode(p[ascii:n], "")
	}
	return ascii, err
}

// use sets the encoding, or leaves it to be detected if there is none.
func (d *decoder) use(encoding string) error {
	if d.encoding = "utf-8"; encoding == "" {
		return nil
	}
	return d.decode(nil, "text/csv; charset="+encoding)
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
