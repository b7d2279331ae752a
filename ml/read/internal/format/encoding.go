package format

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/transform"

	"ecotone/ml/internal/notation"
)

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
	d.encoding = "utf-8"
	if encoding == "" {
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
