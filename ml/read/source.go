package read

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"

	"ecotone/ml/progress"
	"ecotone/ml/read/internal/format"
)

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

// openPath opens a file or a folder and returns its size, which is 0 for a pipe.
func openPath(path string) (*os.File, int64, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, 0, err
	}
	info, err := f.Stat()
	if err != nil {
		return nil, 0, errors.Join(err, f.Close())
	}
	return f, info.Size(), nil
}

func isFolder(f *os.File) bool {
	info, err := f.Stat()
	return err == nil && info.IsDir()
}

// source is where the bytes of a table come from: a file, a pipe or a member of an archive.
type source struct {
	name     string
	file     *counter
	size     int64 // 0 if unknown
	nested   bool  // it is in a folder or a zip archive
	rowsOnly bool  // and has been opened before, so that its columns need no plans
	reported int64
}

func newSource(name string, r io.Reader, size int64) *source {
	return &source{name: name, file: &counter{Reader: r}, size: size}
}

// input undoes any gzip, and returns what is left with the name of its container.
func (s *source) input(ctx context.Context, o format.Options) (in *format.Input, container string, err error) {
	raw := bufio.NewReader(s.file)
	magic, err := raw.Peek(2)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, "", err
	}
	if string(magic) == gzipMagic {
		unpacked, err := openGzip(raw)
		if err != nil {
			return nil, "", err
		}
		in, err = format.NewInput(ctx, unpacked, o)
		return in, "gzip", err
	}
	if in, err = format.NewInput(ctx, raw, o); err != nil {
		return nil, "", err
	}
	if f, ok := s.file.Reader.(*os.File); ok && s.size > 0 {
		in.Path = f.Name()
	}
	return in, "", nil
}

// done returns about what share of the source has been read, or 0 if that is unknown.
func (s *source) done() float64 {
	if s.size == 0 {
		return 0
	}
	return float64(s.file.bytes) / float64(s.size)
}

// start announces a stage whose progress is the share of the source that is read.
func (s *source) start(ctx context.Context, stage string) (report func()) {
	meter := progress.Start(ctx, stage, s.size)
	return func() {
		if s.size > 0 {
			meter.Add(s.file.bytes - s.reported)
			s.reported = s.file.bytes
		}
	}
}
