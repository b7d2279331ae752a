package read

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"ecotone/ml/parallel"
)

const (
	blockBytes = 128 << 10
	// footerBytes are held back from each block, so that the last has the whole footer.
	footerBytes = 4 << 10
)

// block is a run of whole records.
type block struct {
	text []byte
	line int     // of its first byte
	last bool    // nothing follows it
	done float64 // about what share of the file ends with it; 0 if unknown
}

// splitter cuts a source into blocks.
type splitter struct {
	src       *source
	text      io.Reader // UTF-8
	separator byte
	pending   []byte // read, but not yet in a block
	line      int    // of pending
	atEnd     bool
	scanner   scanner
}

// fill reads on until text has size bytes or the source ends.
func (s *splitter) fill(text []byte, size int) ([]byte, error) {
	text = slices.Grow(text, max(0, size-len(text)))
	for len(text) < size && !s.atEnd {
		n, err := s.text.Read(text[len(text):size])
		text = text[:len(text)+n]
		if placed, ok := errors.AsType[*placedError](err); ok {
			return nil, placed
		}
		if s.atEnd = errors.Is(err, io.EOF); err != nil && !s.atEnd {
			return nil, fmt.Errorf("line %d: %w", s.line+countLines(text), err)
		}
	}
	return text, nil
}

// next returns a block of about size bytes, reusing the memory of text.
func (s *splitter) next(text []byte, size int) (block, error) {
	text = append(text[:0], s.pending...)
	for ; ; size = min(2*size, MaxLineBytes) {
		var err error
		if text, err = s.fill(text, size+footerBytes); err != nil {
			return block{}, err
		}
		if s.atEnd {
			s.pending = nil
			return block{text: text, line: s.line, last: true, done: 1}, nil
		}
		cut, unclosed := s.lastRecordEnd(text[:size])
		if cut > 0 {
			cut = pastLineEnd(text, cut-1) // keep CR LF together
			b := block{text: text[:cut], line: s.line}
			if s.src.size > 0 {
				b.done = float64(s.src.file.bytes) / float64(s.src.size)
			}
			s.pending = append(s.pending[:0], text[cut:]...)
			s.line += countLines(b.text)
			return b, nil
		}
		if size >= MaxLineBytes {
			if unclosed != nil {
				return block{}, unclosed
			}
			return block{}, lineTooLong(s.line)
		}
	}
}

func lineTooLong(line int) error {
	return fmt.Errorf("line %d is longer than the limit of %d MB", line, MaxLineBytes>>20)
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

// blockSize aims at about 2,500 rows, which is enough to share among cores, and at 30 or so in the widest tables.
func blockSize(columns int) int {
	return max(blockBytes, min(20<<10*columns, 4*blockBytes), min(256*columns, MaxLineBytes))
}

// A worker handles one block at a time: first at the same time as other
// workers, then alone and in the file's order.
type worker interface {
	process(b block) error
	commit(b block) error
}

// forBlocks gives the file's blocks to workers, and returns the error that
// comes first in the file. Errors in reading it start with its name.
func (f *file) forBlocks(ctx context.Context, stage string, newWorker func() worker) error {
	var (
		mu      sync.Mutex
		started bool
		stopped bool
		failure error // passed along with the turn
		turn    = make(chan struct{})
		report  = f.src.start(ctx, stage)
		size    = blockSize(len(f.columns))
	)
	close(turn)
	take := func(buffer *[]byte) (b block, before, after chan struct{}, err error) {
		mu.Lock()
		defer mu.Unlock()
		if stopped {
			return b, nil, nil, nil
		}
		err = parallel.Guard(func() (err error) {
			if b = f.head; started {
				b, err = f.next(*buffer, size)
				*buffer = b.text
			}
			report()
			if err != nil {
				return inFile(f.name, err)
			}
			return nil
		})
		started, stopped = true, b.last || err != nil
		before, turn = turn, make(chan struct{})
		return b, before, turn, err
	}
	workers := min(2*parallel.Cores(), 16) // so that no core idles while a worker waits its turn
	if f.head.last {
		workers = 1
	}
	err := parallel.Oversubscribe(ctx, workers, func(int) error {
		var buffer []byte
		for w, ok := newWorker(), true; ok && ctx.Err() == nil; {
			b, before, after, err := take(&buffer)
			if after == nil {
				break
			}
			if err == nil {
				err = parallel.Guard(func() error { return w.process(b) })
			}
			<-before
			if failure == nil {
				if failure = err; err == nil {
					failure = parallel.Guard(func() error { return w.commit(b) })
				}
			}
			ok = failure == nil
			close(after)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return failure
}
