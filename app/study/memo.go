package study

import (
	"context"
	"sync"
	"sync/atomic"

	"ecotone/ml/parallel"
)

// memo keeps results, failures too, so that each is computed once.
type memo struct {
	mu    sync.Mutex
	slots map[string]*slot
}

// slot is shared by the studies to which its key applies.
type slot struct {
	turn   chan struct{} // held by whoever is computing
	result atomic.Pointer[result]
}

type result struct {
	value  any
	err    error
	pinned bool // it cannot be computed again
}

func newMemo() *memo { return &memo{slots: map[string]*slot{}} }

func (m *memo) slot(key string) *slot {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.slots[key] == nil {
		m.slots[key] = &slot{turn: make(chan struct{}, 1)}
	}
	return m.slots[key]
}

// keep returns a memo that shares the given slots with m, and its pinned ones, and has no others.
func (m *memo) keep(keys []string) *memo {
	next := newMemo()
	for _, key := range keys {
		next.slots[key] = m.slot(key)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for key, s := range m.slots {
		if r := s.result.Load(); r != nil && r.pinned {
			next.slots[key] = s
		}
	}
	return next
}

func (m *memo) put(key string, value any, err error) {
	m.slot(key).result.Store(&result{value: value, err: err})
}

// pin stores a value that no edit may drop, such as a table whose file is on another machine.
func (m *memo) pin(key string, value any) {
	m.slot(key).result.Store(&result{value: value, pinned: true})
}

func (m *memo) pinned(key string) bool {
	r := m.slot(key).result.Load()
	return r != nil && r.pinned
}

func (m *memo) has(key string) bool { return m.slot(key).result.Load() != nil }

// recall returns the result under key, or ErrPending.
func recall[T any](m *memo, key string) (value T, err error) {
	r := m.slot(key).result.Load()
	if r == nil {
		return value, ErrPending
	}
	value, _ = r.value.(T)
	return value, r.err
}

// remember returns the result under key, computing it if nobody has. A
// computation that is cancelled leaves the work to the next caller.
func remember[T any](ctx context.Context, m *memo, key string, compute func() (T, error)) (value T, err error) {
	if m.has(key) {
		return recall[T](m, key)
	}
	s := m.slot(key)
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return value, ctx.Err()
	}
	if !m.has(key) {
		err = parallel.Guard(func() (err error) { value, err = compute(); return err })
		if err != nil && ctx.Err() != nil {
			return value, ctx.Err()
		}
		m.put(key, value, err)
	}
	return recall[T](m, key)
}
