package parallel

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func inBackground(ctx context.Context) context.Context {
	return InBackground(ctx, func(work func() error) error { return work() })
}

func TestNestedLoopsInTheBackgroundShareTheirHelpers(t *testing.T) {
	const outer, inner = 6, 10
	ctx := inBackground(t.Context())
	var running, done atomic.Int64
	err := For(ctx, outer, func(int) error {
		return For(ctx, inner, func(int) error {
			defer running.Add(-1)
			if now := running.Add(1); now > int64(Cores()+1) {
				t.Errorf("%d jobs run at once on %d cores", now, Cores())
			}
			time.Sleep(time.Millisecond)
			done.Add(1)
			return nil
		})
	})
	if err != nil || done.Load() != outer*inner {
		t.Errorf("%d jobs were done, with the error %v", done.Load(), err)
	}
}

func TestLongJobsInTheBackgroundStartTogether(t *testing.T) {
	n := 3 * Cores()
	var started sync.WaitGroup
	started.Add(n)
	err := Oversubscribe(inBackground(t.Context()), n, func(int) error {
		started.Done()
		started.Wait()
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}
