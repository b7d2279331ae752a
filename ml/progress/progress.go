// Package progress lets long work tell whoever started it how far it has come.
package progress

import (
	"context"
	"slices"
	"sync/atomic"
)

// Listener receives the name of a stage and the share of it that is done, from
// 0 to 1. It is called from any goroutine, often, and must return quickly.
type Listener func(stage string, done float64)

type listenerKey struct{}

// With returns a context whose work reports to l. A nil l silences the work.
func With(ctx context.Context, l Listener) context.Context {
	return context.WithValue(ctx, listenerKey{}, l)
}

type lossKey struct{}

// WithLoss returns a context in which a network tells watch of its training loss after each pass.
func WithLoss(ctx context.Context, watch func(sofar []float64)) context.Context {
	return context.WithValue(ctx, lossKey{}, watch)
}

// Loss reports the loss of each pass so far. The watcher gets its own copy.
func Loss(ctx context.Context, sofar []float64) {
	if watch, ok := ctx.Value(lossKey{}).(func([]float64)); ok {
		watch(slices.Clone(sofar))
	}
}

// Meter counts the finished units of one stage. It is safe for concurrent use.
type Meter struct {
	listener Listener
	stage    string
	total    float64
	done     atomic.Int64
}

// Start announces a stage of total units.
func Start(ctx context.Context, stage string, total int64) *Meter {
	l, _ := ctx.Value(listenerKey{}).(Listener)
	m := &Meter{listener: l, stage: stage, total: float64(max(total, 1))}
	m.Add(0)
	return m
}

// Add records n more finished units.
func (m *Meter) Add(n int64) {
	if m.listener != nil {
		m.listener(m.stage, min(1, float64(m.done.Add(n))/m.total))
	}
}

// Part returns a context for work that makes up the given number of the
// meter's units, so that its own reports move this meter. Call finish after it.
func (m *Meter) Part(ctx context.Context, units int64) (part context.Context, finish func()) {
	var counted atomic.Int64
	advance := func(_ string, done float64) {
		now := int64(done * float64(units))
		if before := counted.Load(); now > before && counted.CompareAndSwap(before, now) {
			m.Add(now - before)
		}
	}
	return With(ctx, advance), func() { advance("", 1) }
}
