package svm

import "ecotone/ml/internal/kernel"

// cache keeps the latest rows of a kernel matrix, within a bound on memory.
type cache struct {
	batch
	source *placed
	rows   []int32 // of source: the matrix is the kernel among these

	store  []float32
	slotOf []int32 // each row's slot plus one, or 0
	rowIn  []int32 // for each slot in use
	slots  int
	next   int // the slot to fill next
	latest int // the slot last returned, which must outlive the next call
}

// cacheValues is the bound, from 4 to 64 MB. With few features, a row is
// computed about as quickly as it is fetched from main memory.
func cacheValues(features int) int { return min(max(features/2, 4), 64) << 18 }

// open empties the cache, and makes it that of the given rows.
func (c *cache) open(source *placed, rows []int32) {
	c.load(source, rows)
	c.source, c.rows = source, rows
	c.slots = max(2, min(len(rows), cacheValues(len(source.Origin))/c.width))
	if need := c.slots * c.width; len(c.store) < need {
		c.store = make([]float32, max(need, min(4*need, cacheValues(len(source.Origin)))))
	}
	c.slotOf, c.rowIn, c.next, c.latest = kernel.Zeroed(c.slotOf, len(rows)), c.rowIn[:0], 0, -1
}

// row returns row i of the matrix, padded. It stays valid through one more call.
func (c *cache) row(i int) []float32 {
	if slot := int(c.slotOf[i]) - 1; slot >= 0 {
		c.latest = slot
		return c.store[slot*c.width:][:c.width]
	}
	if c.next == c.latest {
		c.next = (c.next + 1) % c.slots
	}
	slot := c.next
	if slot == len(c.rowIn) {
		c.rowIn = append(c.rowIn, 0)
	} else {
		c.slotOf[c.rowIn[slot]] = 0
	}
	c.rowIn[slot], c.slotOf[i], c.next, c.latest = int32(i), int32(slot+1), (slot+1)%c.slots, slot
	row := c.store[slot*c.width:][:c.width]
	c.measure(row, c.source.row(c.rows[i]))
	return row
}
