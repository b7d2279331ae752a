package geotiff

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
)

// block is one strip or tile.
type block struct {
	image *image
	index int
}

// cursor decodes the rows of a block in order.
type cursor struct {
	block
	io.ReadCloser
	row int // the next
}

// start returns a cursor at a row of the block if it can, and else at the first.
func (b block) start(row int) (*cursor, error) {
	m := b.image
	offset, length := m.offsets.integer(b.index), m.byteCounts.integer(b.index)
	if m.codec.open == nil {
		skipped := min(row*m.storedRowBytes(), length)
		rest := io.NewSectionReader(m.file, int64(offset+skipped), int64(length-skipped))
		return &cursor{b, io.NopCloser(rest), row}, nil
	}
	decoder, err := m.codec.open(io.NewSectionReader(m.file, int64(offset), int64(length)))
	if err != nil {
		return nil, b.failure(err)
	}
	return &cursor{b, decoder, 0}, nil
}

// skipTo passes over any rows before the given one.
func (c *cursor) skipTo(ctx context.Context, row int) error {
	stored := make([]byte, c.image.storedRowBytes())
	for ; c.row < row; c.row++ {
		if err := c.readRow(ctx, stored); err != nil {
			return err
		}
	}
	return nil
}

func (c *cursor) readRow(ctx context.Context, stored []byte) error {
	if _, err := io.ReadFull(c, stored); err != nil {
		return c.failure(err)
	}
	return ctx.Err()
}

// next decodes some rows, or as many as are left.
func (c *cursor) next(ctx context.Context, rows int) ([]byte, error) {
	m := c.image
	rows = min(rows, m.rowsIn(c.index)-c.row)
	decoded, stored := make([]byte, rows*m.rowBytes()), make([]byte, m.storedRowBytes())
	for row := range rows {
		if err := c.readRow(ctx, stored); err != nil {
			return nil, err
		}
		m.decodeRow(decoded[row*m.rowBytes():][:m.rowBytes()], stored)
	}
	c.row += rows
	if c.isDone() && m.codec.checks {
		// The checksum comes after any rows that lie beyond the image.
		padding := min((m.blockHeight-c.row)*m.storedRowBytes(), maxRowBytes)
		if _, err := io.CopyN(io.Discard, c, int64(padding)+1); err != nil && !isEnd(err) {
			return nil, c.failure(err)
		}
	}
	return decoded, nil
}

func (c *cursor) isDone() bool { return c.row == c.image.rowsIn(c.index) }

func isEnd(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

// failure says which block could not be decoded, and why.
func (b block) failure(err error) error {
	name := fmt.Sprintf("%s %d", b.image.blockNoun(), b.index+1)
	if _, isDisk := errors.AsType[*fs.PathError](err); isDisk {
		return err
	}
	if isEnd(err) {
		return damaged("%s ends too soon", name)
	}
	return damaged("%s cannot be unpacked (%w)", name, err)
}
