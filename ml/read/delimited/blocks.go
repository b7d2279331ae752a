package delimited

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"ecotone/ml/read/internal/format"
)

// footerBytes are held back from each block, so that the last has the whole footer.
const footerBytes = 4 << 10

// splitter cuts a text into blocks.
type splitter struct {
	width     int       // of the table
	sideNotes bool      // it has remarks to its right
	names     []byte    // the line of names, if a row that repeats it is to be skipped
	text      io.Reader // UTF-8
	separator byte
	pending   []byte // read, but not yet in a block
	line      int    // of pending
	atEnd     bool
	scanner   scanner
}

// fill reads on until text has size bytes or it ends.
func (s *splitter) fill(text []byte, size int) ([]byte, error) {
	const firstRead = 8 << 10 // a folder may hold thousands of files that are smaller
	for len(text) < size && !s.atEnd {
		room := size - len(text)
		if len(text) < firstRead {
			room = min(room, firstRead)
		}
		text = slices.Grow(text, room)
		n, err := s.text.Read(text[len(text) : len(text)+room])
		text = text[:len(text)+n]
		if placed, ok := errors.AsType[*format.PlacedError](err); ok {
			return nil, placed
		}
		s.atEnd = errors.Is(err, io.EOF)
		if err != nil && !s.atEnd {
			return nil, fmt.Errorf("line %d: %w", s.line+countLines(text), err)
		}
	}
	return text, nil
}

// lastRecordEnd returns the length of the whole records in text, and the open
// quote, if any, that keeps the next from being whole.
func (s *splitter) lastRecordEnd(text []byte) (int, error) {
	text = text[:lastLineStart(text)]
	sc := &s.scanner
	sc.reset(text, s.line, s.separator)
	for {
		quote := bytes.IndexByte(text[sc.pos:], '"')
		if quote < 0 {
			return len(text), nil
		}
		sc.pos += lastLineStart(text[sc.pos : sc.pos+quote])
		if atComment(text[sc.pos:]) {
			sc.skipLine()
		} else if !sc.scan() {
			var open *quoteError
			if errors.As(sc.err, &open) && open.atEnd {
				return sc.pos, open
			}
			return len(text), nil // the block's own scan reports the error in its turn
		}
	}
}

// Next returns a block of about size bytes.
func (s *splitter) Next(size int, spare format.Rows) (format.Block, error) {
	var text []byte
	if old, ok := spare.(*textRows); ok {
		text = old.text[:0]
	}
	text = append(text, s.pending...)
	for ; ; size = min(2*size, format.MaxLineBytes) {
		var err error
		if text, err = s.fill(text, size+footerBytes); err != nil {
			return format.Block{}, err
		}
		if s.atEnd {
			return s.cut(text, len(text)), nil
		}
		end, unclosed := s.lastRecordEnd(text[:size])
		if end > 0 {
			return s.cut(text, format.PastLineEnd(text, end-1)), nil // keep CR LF together
		}
		if size >= format.MaxLineBytes {
			return format.Block{}, cmp.Or(unclosed, format.LineTooLong(s.line))
		}
	}
}

// cut makes a block of text up to end, and keeps the rest for the next.
func (s *splitter) cut(text []byte, end int) format.Block {
	rows := &textRows{text: text[:end], line: s.line, separator: s.separator, width: s.width, last: s.atEnd}
	rows.sideNotes = s.sideNotes
	rows.names = s.names
	lines := countLines(rows.text)
	s.pending = append(s.pending[:0], text[end:]...)
	s.line += lines
	return format.Block{Rows: rows, MostRows: lines + 1, Bytes: end, Last: s.atEnd}
}
