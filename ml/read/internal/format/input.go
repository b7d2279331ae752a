package format

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"ecotone/ml/internal/notation"
)

// ByteOrderMark may start a text, and is not part of it.
const ByteOrderMark = "\ufeff"

// NoHeader is the HeaderLine of a file whose columns have no names.
const NoHeader = -1

// headBytes is how much of a file a reader sees before it claims it.
const headBytes = 64 << 10

// Options are the person's choices that a reader may need. A zero field is to be detected.
type Options struct {
	Encoding     string
	HeaderLine   int
	DataLine     int
	Order        notation.DateOrder
	Sheet, Slice string
	KeepFlagged  bool
}

// Input is a file as a reader sees it, with any gzip undone. It is read once, by Lines, Text or Bytes, or at Path.
type Input struct {
	Context context.Context
	Options Options
	Path    string // empty unless the content is in a file of its own
	Head    []byte // the first 64 KB; not valid once the file is read
	Top     string // the head as UTF-8, without a byte-order mark

	decoder decoder
	gradual bool
}

// NewInput looks at the head of r.
func NewInput(ctx context.Context, r io.Reader, o Options) (*Input, error) {
	raw := bufio.NewReaderSize(r, headBytes)
	head, err := raw.Peek(headBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	headText := decoder{raw: bytes.NewReader(head)}
	if err := headText.use(o.Encoding); err != nil {
		return nil, err
	}
	top, _ := io.ReadAll(&headText) // the head may end within a letter
	in := &Input{Context: ctx, Options: o, Head: head, decoder: decoder{raw: raw}}
	in.Top = strings.TrimPrefix(string(top), ByteOrderMark)
	return in, in.UseEncoding(o.Encoding)
}

// Overruled reports whether the person has placed the header or the data themselves, so that a format of text
// must leave the file to be read as plain text. It does not if they chose a header line that has the format's own word.
func (in *Input) Overruled(headerWords ...string) bool {
	if in.Options.HeaderLine <= 0 || in.Options.DataLine > 0 {
		return in.Options.HeaderLine != 0 || in.Options.DataLine > 0
	}
	lines := NewLineReader(in.Context, strings.NewReader(in.Top))
	for {
		line, err := lines.Next()
		if err != nil || lines.Line == in.Options.HeaderLine {
			return !slices.ContainsFunc(headerWords, func(word string) bool { return strings.Contains(line, word) })
		}
	}
}

// UseEncoding sets the encoding of a file that has not yet been read.
func (in *Input) UseEncoding(label string) error { return in.decoder.use(label) }

// Encoding returns the encoding of the text, by as much of it as has been read.
func (in *Input) Encoding() string { return in.decoder.encoding }

// Gradual reports whether the file is read a little at a time, so that the share that is read shows progress.
func (in *Input) Gradual() bool { return in.gradual }

// Text returns the file as UTF-8.
func (in *Input) Text() io.Reader {
	in.gradual = true
	return &in.decoder
}

// Lines returns the file as lines of UTF-8.
func (in *Input) Lines() *LineReader { return NewLineReader(in.Context, in.Text()) }

// Bytes returns the whole file, or an error if it is over MaxHeldBytes.
func (in *Input) Bytes() ([]byte, error) {
	var data bytes.Buffer
	for {
		_, err := io.CopyN(&data, in.decoder.raw, 1<<20)
		switch {
		case data.Len() > MaxHeldBytes:
			return nil, ErrTooLargeToHold
		case errors.Is(err, io.EOF):
			return data.Bytes(), nil
		case err != nil:
			return nil, err
		case in.Context.Err() != nil:
			return nil, in.Context.Err()
		}
	}
}
