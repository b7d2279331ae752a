package geotiff

import (
	"container/list"
	"context"
	"math"
	"sync"
)

// What the cache of one grid holds: usually, and at most.
const (
	usualCacheBytes = 32 << 20
	mostCacheBytes  = 120 << 20
	mostCursorBytes = 100 << 20 // of that
)

// piece is a run of rows of a block: all of them, unless a grid is too wide or has too many bands for that.
type piece struct {
	block
	top int // its first row in the block
}

// cache holds the pieces that were last used, so that windows of a few rows do not each decode the same tiles.
// Where a block has several pieces, it also keeps a cursor at the next.
type cache struct {
	pieceRows                     int
	mostRowBytes, mostCursorBytes int

	mutex       sync.Mutex
	pieces      map[piece]*list.Element // of a cached, in recent
	recent      list.List               // the last used first
	rowBytes    int
	cursors     map[block]*cursor
	cursorBytes int
	decoding    map[block]chan struct{} // closed when the block is free again
}

type cached struct {
	piece
	rows []byte
}

// size includes the cache's own record of the piece.
func (c cached) size() int { return len(c.rows) + 256 }

// newCache returns a cache that suits reading all the images from top to bottom, a few rows at a time.
func newCache(images []*image) *cache {
	rowBytes, blockBytes, cursorBytes := 0, 0, 0 // of one row of cells, and of one row of blocks, in all the images
	for _, m := range images {
		blocks := m.across() * m.bands / m.interleaved
		rowBytes += blocks * m.rowBytes()
		blockBytes += blocks * m.rowBytes() * m.blockHeight
		cursorBytes += blocks * m.codec.memory
	}
	c := &cache{pieces: map[piece]*list.Element{}, cursors: map[block]*cursor{}, decoding: map[block]chan struct{}{}}
	switch {
	case 2*blockBytes <= usualCacheBytes: // whole blocks
		c.mostRowBytes = usualCacheBytes
		c.pieceRows = math.MaxInt32
	case cursorBytes <= mostCursorBytes: // low pieces, each decoded from where the last ended
		c.mostRowBytes = min(usualCacheBytes, mostCacheBytes-cursorBytes)
		c.mostCursorBytes = min(2*cursorBytes, mostCacheBytes-c.mostRowBytes)
		c.pieceRows = max(1, c.mostRowBytes/4/rowBytes)
	default: // pieces as high as they can be, since each is decoded from the top of its block
		c.mostRowBytes = mostCacheBytes
		c.pieceRows = max(1, c.mostRowBytes/2/rowBytes)
	}
	return c
}

// rows returns the decoded rows of a piece, which the caller must not change.
func (c *cache) rows(ctx context.Context, p piece) ([]byte, error) {
	for ctx.Err() == nil {
		rows, busy := c.findOrClaim(p)
		switch {
		case rows != nil:
			return rows, nil
		case busy == nil:
			defer c.release(p.block)
			return c.decode(ctx, p)
		}
		select {
		case <-busy:
		case <-ctx.Done():
		}
	}
	return nil, ctx.Err()
}

// findOrClaim returns the rows of a piece, or else a channel to wait on while another caller decodes its block.
// If it returns neither, this caller is to decode the block, and release it.
func (c *cache) findOrClaim(p piece) (rows []byte, busy <-chan struct{}) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if element, found := c.pieces[p]; found {
		c.recent.MoveToFront(element)
		return element.Value.(cached).rows, nil
	}
	if busy, found := c.decoding[p.block]; found {
		return nil, busy
	}
	c.decoding[p.block] = make(chan struct{})
	return nil, nil
}

func (c *cache) release(b block) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	close(c.decoding[b])
	delete(c.decoding, b)
}

// decode returns the rows of a piece. Where the cursor will not come back, it keeps the pieces just before too,
// which a slower reader may be about to want.
func (c *cache) decode(ctx context.Context, p piece) (rows []byte, err error) {
	at := c.takeCursor(p)
	if at == nil {
		if at, err = p.start(p.top); err != nil {
			return nil, err
		}
	}
	const keptRows = 64
	firstKept := p.top
	if c.mostCursorBytes > 0 {
		firstKept -= divideUp(keptRows, c.pieceRows) * c.pieceRows
	}
	if err := at.skipTo(ctx, firstKept); err != nil {
		return nil, err
	}
	for at.row <= p.top {
		passed := piece{p.block, at.row}
		if rows, err = at.next(ctx, c.pieceRows); err != nil {
			return nil, err
		}
		c.keep(cached{passed, rows})
	}
	if at.isDone() || p.image.codec.open == nil || c.mostCursorBytes == 0 {
		return rows, at.Close()
	}
	c.keepCursor(at)
	return rows, nil
}

// empty drops all that is held.
func (c *cache) empty() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	clear(c.pieces)
	clear(c.cursors)
	c.recent.Init()
	c.rowBytes, c.cursorBytes = 0, 0
}

func (c *cache) keep(entry cached) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.pieces[entry.piece] != nil {
		return
	}
	c.pieces[entry.piece] = c.recent.PushFront(entry)
	c.rowBytes += entry.size()
	for c.rowBytes > c.mostRowBytes {
		oldest := c.recent.Remove(c.recent.Back()).(cached)
		delete(c.pieces, oldest.piece)
		c.rowBytes -= oldest.size()
	}
}

// takeCursor returns the cursor of a piece's block, unless it has none or that is past the piece.
func (c *cache) takeCursor(p piece) *cursor {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	at := c.cursors[p.block]
	if at == nil || at.row > p.top {
		return nil
	}
	delete(c.cursors, p.block)
	c.cursorBytes -= p.image.codec.memory
	return at
}

// keepCursor makes room by dropping cursors at random. They are used in turn, so the oldest is the next one wanted.
func (c *cache) keepCursor(at *cursor) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if ahead := c.cursors[at.block]; ahead != nil {
		at.Close()
		return
	}
	c.cursorBytes += at.image.codec.memory
	for b, dropped := range c.cursors {
		if c.cursorBytes <= c.mostCursorBytes {
			break
		}
		delete(c.cursors, b)
		c.cursorBytes -= b.image.codec.memory
		dropped.Close()
	}
	c.cursors[at.block] = at
}
