// Package stage caches results under keys that derive from how they are computed.
//
// A specification is a struct with a Compute method. Its fields are all that the computation can see, and all of them
// go into the key, so no input can be forgotten. A field that is itself a [Stage] makes that stage a parent.
package stage

import (
	"context"
	"errors"

	"ecotone/ml/parallel"
)

// ErrPending says that a result has not been computed.
var ErrPending = errors.New("not trained yet")

// Spec says how to compute a T. Compute gets the results of its parents from the cache, and uses nothing else
// but its own fields.
type Spec[T any] interface {
	Compute(ctx context.Context, c *Cache) (T, error)
}

// Stage is a result that can be asked for. Making one computes nothing.
type Stage[T any] struct {
	node *node
	spec Spec[T]
}

// Any is a Stage of any type.
type Any interface{ identity() *node }

// node is a stage's place among the others.
type node struct {
	key       Key
	parents   []*node
	byproduct bool
}

// New returns the stage of a specification. A cache hands its result on only while the stage is wanted.
func New[T any](spec Spec[T]) Stage[T] {
	return Stage[T]{node: newNode(spec), spec: spec}
}

// Byproduct is New for a result that a cache hands on for as long as it does all the parents.
func Byproduct[T any](spec Spec[T]) Stage[T] {
	s := New(spec)
	s.node.byproduct = true
	return s
}

func (s Stage[T]) identity() *node { return s.node }

// Key is equal for stages that give the same result.
func (s Stage[T]) Key() Key { return s.node.key }

// IsSet reports whether s is a stage, and not the zero value.
func (s Stage[T]) IsSet() bool { return s.node != nil }

// Get returns the result, computing it if nobody has. A failure is kept too, unless ctx was cancelled.
func (s Stage[T]) Get(ctx context.Context, c *Cache) (T, error) {
	var value T
	slot := c.slot(s.node)
	if slot.result.Load() != nil {
		return s.Peek(c)
	}
	select {
	case slot.turn <- struct{}{}:
		defer func() { <-slot.turn }()
	case <-ctx.Done():
		return value, ctx.Err()
	}
	if slot.result.Load() != nil {
		return s.Peek(c)
	}
	err := parallel.Guard(func() (err error) {
		value, err = s.spec.Compute(ctx, c)
		return err
	})
	if err != nil && ctx.Err() != nil {
		return value, ctx.Err()
	}
	s.Put(c, value, err)
	return value, err
}

// Peek returns the result if it is known, and otherwise ErrPending.
func (s Stage[T]) Peek(c *Cache) (T, error) {
	var value T
	r := c.slot(s.node).result.Load()
	if r == nil {
		return value, ErrPending
	}
	value, _ = r.value.(T)
	return value, r.err
}

// Known reports whether the stage has been computed, or has failed.
func (s Stage[T]) Known(c *Cache) bool { return c.slot(s.node).result.Load() != nil }

// Put stores a result that was computed elsewhere, such as together with others.
func (s Stage[T]) Put(c *Cache, value T, err error) {
	c.slot(s.node).result.Store(&result{value: value, err: err})
}

// Pin stores a result that cannot be computed again, such as a table whose file is on another machine.
// Every later cache keeps it.
func (s Stage[T]) Pin(c *Cache, value T) {
	c.slot(s.node).result.Store(&result{value: value, pinned: true})
}

// Pinned reports whether the result was stored by Pin.
func (s Stage[T]) Pinned(c *Cache) bool { return c.slot(s.node).pinned() }
