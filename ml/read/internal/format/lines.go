package format

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
)

// LineReader reads lines that end in LF, CR LF or CR.
type LineReader struct {
	ctx     context.Context
	scanner *bufio.Scanner
	Line    int // of the last one returned, from 1
}

// NewLineReader reads the lines of a UTF-8 text.
func NewLineReader(ctx context.Context, text io.Reader) *LineReader {
	s := bufio.NewScanner(text)
	s.Buffer(nil, MaxLineBytes)
	s.Split(splitLines)
	return &LineReader{ctx: ctx, scanner: s}
}

// Next returns a line without its end, or io.EOF.
func (r *LineReader) Next() (string, error) {
	if r.Line%1024 == 0 && r.ctx.Err() != nil {
		return "", r.ctx.Err()
	}
	if r.scanner.Scan() {
		r.Line++
		if r.Line == 1 {
			return strings.TrimPrefix(r.scanner.Text(), ByteOrderMark), nil
		}
		return r.scanner.Text(), nil
	}
	switch err := r.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return "", LineTooLong(r.Line + 1)
	case err != nil:
		return "", err
	}
	return "", io.EOF
}

func splitLines(text []byte, atEnd bool) (advance int, line []byte, err error) {
	i := bytes.IndexAny(text, "\r\n")
	switch {
	case i >= 0 && (atEnd || i+2 < len(text)):
		return PastLineEnd(text, i), text[:i], nil
	case atEnd && len(text) > 0:
		return len(text), text, nil
	}
	return 0, nil, nil
}

// NextData returns the next line that is neither blank nor starts with a comment mark.
func (r *LineReader) NextData(comments ...string) (string, error) {
	for {
		line, err := r.Next()
		if err != nil {
			return "", err
		}
		if strings.Trim(line, " \t\x1a") != "" && !slices.ContainsFunc(comments,
			func(mark string) bool { return strings.HasPrefix(line, mark) }) {
			return line, nil
		}
	}
}

// SplitCells splits a line that has no quotes, and trims its cells. It stops
// splitting past MaxColumns.
func SplitCells(line, separator string) []string {
	cells := strings.SplitN(line, separator, MaxColumns+1)
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}

// TrimCells drops empty cells from the end of a row that is over width.
func TrimCells(cells []string, width int) []string {
	for len(cells) > width && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// PastLineEnd returns the position after the line end at i. CR CR LF, which Windows makes of CR LF, is one.
func PastLineEnd(text []byte, i int) int {
	if i+1 < len(text) && text[i] == '\r' {
		switch {
		case text[i+1] == '\n':
			return i + 2
		case text[i+1] == '\r' && i+2 < len(text) && text[i+2] == '\n':
			return i + 3
		}
	}
	return min(i+1, len(text))
}
