package stage

import (
	"sync"
	"sync/atomic"
)

// Cache holds the results of stages. It is safe for concurrent use, and its zero value is empty.
type Cache struct {
	mu    sync.Mutex
	slots map[Key]*slot
}

// slot holds one cached result. Caches share it, so that each sees the result as soon as any has computed it.
type slot struct {
	node   *node
	turn   chan struct{} // held by whoever is computing
	result atomic.Pointer[result]
}

type result struct {
	value  any
	err    error
	pinned bool
}

func (s *slot) pinned() bool {
	r := s.result.Load()
	return r != nil && r.pinned
}

func (c *Cache) slot(n *node) *slot {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.slots == nil {
		c.slots = map[Key]*slot{}
	}
	if c.slots[n.key] == nil {
		c.slots[n.key] = &slot{node: n, turn: make(chan struct{}, 1)}
	}
	return c.slots[n.key]
}

// Keep returns a cache that shares with c the wanted stages, their ancestors, the by-products of those, and whatever
// is pinned. The rest is left for the collector.
func (c *Cache) Keep(wanted ...Any) *Cache {
	next := &Cache{slots: map[Key]*slot{}}
	var keep func(n *node)
	keep = func(n *node) {
		if next.slots[n.key] != nil {
			return
		}
		next.slots[n.key] = c.slot(n)
		for _, parent := range n.parents {
			keep(parent)
		}
	}
	for _, s := range wanted {
		keep(s.identity())
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	var byproducts []*slot
	for _, s := range c.slots {
		if next.supports(s.node) {
			byproducts = append(byproducts, s)
		}
	}
	for _, s := range byproducts {
		next.slots[s.node.key] = s
	}
	for key, s := range c.slots {
		if s.pinned() {
			next.slots[key] = s
		}
	}
	return next
}

// supports reports whether c has the stage, or else all that it is a by-product of.
func (c *Cache) supports(n *node) bool {
	if c.slots[n.key] != nil {
		return true
	}
	if !n.byproduct {
		return false
	}
	for _, parent := range n.parents {
		if !c.supports(parent) {
			return false
		}
	}
	return true
}

// Borrow takes from another cache each result that c has a place for and has not computed.
func (c *Cache) Borrow(from *Cache) {
	from.mu.Lock()
	known := map[Key]*result{}
	for key, s := range from.slots {
		known[key] = s.result.Load()
	}
	from.mu.Unlock()

	c.mu.Lock()
	defer c.mu.Unlock()
	for key, s := range c.slots {
		s.result.CompareAndSwap(nil, known[key])
	}
}
