package read

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// A format is a kind of file with a layout of its own. It presents the file as
// a content, on which Read and Stream then work as on any table.
type format struct {
	matches func(in *input) bool // by the head; it must not read the file
	open    func(in *input) (*content, error)
}

// formats are tried in order. A file that matches none is delimited text.
func formats() []format {
	return []format{
		{isWorkbook, openWorkbook},
		{zipStartsWith("mimetypeapplication/vnd.oasis"), refuse("an OpenDocument file")},
		{startsWith("PK\x03\x04"), openZip},
		{startsWith("\xd0\xcf\x11\xe0"), refuse("an old .xls workbook or one with a password")},
		{startsWith("CDF\x01", "CDF\x02", "CDF\x05", "\x89HDF"), openNetCDF},
		{isWHP, openWHP},
		{isODV, openODV},
		{isSeaBird, openSeaBird},
		{isDLY, openDLY},
		{isGHCNList, openGHCNList},
		{isJMA, openJMA},
		{isOpenMeteo, openOpenMeteo},
	}
}

func startsWith(magic ...string) func(*input) bool {
	return func(in *input) bool { return hasPrefix(in.head, magic...) }
}

func hasPrefix(text []byte, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return bytes.HasPrefix(text, []byte(p)) })
}

func refuse(what string) func(*input) (*content, error) {
	return func(*input) (*content, error) {
		return nil, fmt.Errorf("this is %s, which cannot be read; save its data as .xlsx or CSV", what)
	}
}

// headBytes is how much of a file a format sees before it claims it.
const headBytes = 64 << 10

// input is a file as a format sees it, with any gzip undone. A format reads it
// once, by one of its methods.
type input struct {
	ctx     context.Context
	name    string // the base name
	path    string // empty unless the content is in a file of its own
	options Options
	head    []byte // up to headBytes; not valid once the file is read
	top     string // the head as UTF-8, without a byte-order mark
	src     *source
	nested  bool // it is in a folder or a zip archive
}

// all returns the file's bytes, or an error if there are more than limit.
func (in *input) all(limit int64) ([]byte, error) {
	in.src.size = 0 // the share that is read no longer shows progress
	var data bytes.Buffer
	for {
		_, err := io.CopyN(&data, in.src.raw, 1<<20)
		switch {
		case int64(data.Len()) > limit:
			return nil, fmt.Errorf("the file is over the limit of %d MB for its format", limit>>20)
		case errors.Is(err, io.EOF):
			return data.Bytes(), nil
		case err != nil:
			return nil, err
		case in.ctx.Err() != nil:
			return nil, in.ctx.Err()
		}
	}
}

// lines returns the file as lines of UTF-8 text.
func (in *input) lines() *lineReader {
	in.src.inLines = true
	s := bufio.NewScanner(&in.src.decoder)
	s.Buffer(nil, MaxLineBytes)
	s.Split(splitLines)
	return &lineReader{ctx: in.ctx, scanner: s}
}

// lineReader reads lines that end in LF, CR LF or CR.
type lineReader struct {
	ctx     context.Context
	scanner *bufio.Scanner
	line    int // of the last one returned, from 1
}

// next returns a line without its end, or io.EOF.
func (r *lineReader) next() (string, error) {
	if r.line%1024 == 0 && r.ctx.Err() != nil {
		return "", r.ctx.Err()
	}
	if r.scanner.Scan() {
		if r.line++; r.line == 1 {
			return strings.TrimPrefix(r.scanner.Text(), byteOrderMark), nil
		}
		return r.scanner.Text(), nil
	}
	switch err := r.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return "", lineTooLong(r.line + 1)
	case err != nil:
		return "", err
	}
	return "", io.EOF
}

func splitLines(text []byte, atEnd bool) (advance int, line []byte, err error) {
	i := bytes.IndexAny(text, "\r\n")
	switch {
	case i >= 0 && (atEnd || i+1 < len(text)):
		return pastLineEnd(text, i), text[:i], nil
	case atEnd && len(text) > 0:
		return len(text), text, nil
	}
	return 0, nil, nil
}

// nextData returns the next line that is neither blank nor starts with a comment mark.
func (r *lineReader) nextData(comments ...string) (string, error) {
	for {
		line, err := r.next()
		if err != nil {
			return "", err
		}
		if strings.Trim(line, " \t\x1a") != "" && !slices.ContainsFunc(comments, func(mark string) bool { return strings.HasPrefix(line, mark) }) {
			return line, nil
		}
	}
}

// splitCells splits a line that has no quotes, and trims its cells. It stops
// splitting past MaxColumns.
func splitCells(line, separator string) []string {
	cells := strings.SplitN(line, separator, MaxColumns+1)
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}

// trimCells drops empty cells from the end of a row that is over width.
func trimCells(cells []string, width int) []string {
	for len(cells) > width && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}
