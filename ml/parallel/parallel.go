// Package parallel spreads independent jobs over the processor's cores.
//
// Jobs are numbered and write to their own part of a result, so what is
// computed never depends on how many cores there are.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// spare is how much of GOMAXPROCS is not for jobs.
var spare atomic.Int64

// Cores returns the number of cores that jobs are spread over.
func Cores() int { return max(runtime.GOMAXPROCS(0)-int(spare.Load()), 1) }

// Spare raises GOMAXPROCS by n, and leaves Cores as it is. With a thread for every
// busy goroutine, one that wakes is run at once by the system, where Go would
// queue it behind the others for 10 ms each.
func Spare(n int) { runtime.GOMAXPROCS(Cores() + int(spare.Add(int64(n)))) }

// PanicError is a panic in a job, turned into an error.
type PanicError struct {
	Value any
	Stack []byte
}

func (e *PanicError) Error() string { return fmt.Sprintf("internal error: %v", e.Value) }

// Guard runs job, and returns a panic in it as a *PanicError.
func Guard(job func() error) (err error) {
	defer func() {
		if v := recover(); v != nil {
			err = &PanicError{Value: v, Stack: debug.Stack()}
		}
	}()
	return job()
}

// Detached returns the result of work that cannot be interrupted, or leaves it behind once ctx is done.
func Detached[T any](ctx context.Context, work func() T) (T, error) {
	var result, none T
	done := make(chan error, 1)
	go func() { done <- Guard(func() error { result = work(); return nil }) }()
	select {
	case <-ctx.Done():
		return none, ctx.Err()
	case err := <-done:
		return result, err
	}
}

// For runs job(0) to job(n-1), one on each core. It starts no more jobs after
// a failure or once ctx is done, and returns the error of the lowest-numbered
// job that failed.
func For(ctx context.Context, n int, job func(i int) error) error {
	return AtMost(ctx, n, Cores(), job)
}

// Oversubscribe is For for a handful of long jobs. It runs more of them at once than
// there are cores, so that five jobs on two cores all end together.
func Oversubscribe(ctx context.Context, n int, job func(i int) error) error {
	return AtMost(ctx, n, MaxOversubscribed(), job)
}

// MaxOversubscribed is how many jobs Oversubscribe runs at once.
func MaxOversubscribed() int { return 3 * Cores() }

// Blocks is For over the ranges [lo, hi) of at most size items that cover n.
func Blocks(ctx context.Context, n, size int, job func(lo, hi int) error) error {
	return For(ctx, (n+size-1)/size, func(i int) error {
		return job(i*size, min(n, (i+1)*size))
	})
}

// AtMost is For with the given number of jobs at once.
func AtMost(ctx context.Context, n, workers int, job func(i int) error) error {
	var (
		next     atomic.Int64
		mu       sync.Mutex
		failedAt = n
		failure  error
	)
	work := func() {
		for i := int(next.Add(1) - 1); i < n && ctx.Err() == nil; i = int(next.Add(1) - 1) {
			if err := Guard(func() error { return job(i) }); err != nil {
				next.Store(int64(n))
				mu.Lock()
				if i < failedAt {
					failedAt, failure = i, err
				}
				mu.Unlock()
			}
		}
	}
	var wg sync.WaitGroup
	for range min(workers, n) - 1 {
		spawn(ctx, &wg, work)
	}
	work()
	wg.Wait()
	if failure != nil {
		return failure
	}
	return ctx.Err()
}
