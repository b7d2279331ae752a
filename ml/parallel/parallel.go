// Package parallel spreads independent jobs over the processor's cores.
//
// Jobs are numbered and write to their own part of a result, so what is
// computed never depends on how many cores there are.
package parallel

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// coreLimit is the most cores that jobs are spread over, or 0 for all.
var coreLimit atomic.Int64

// Cores returns the number of cores that jobs are spread over.
func Cores() int {
	cores := runtime.GOMAXPROCS(0)
	if limit := int(coreLimit.Load()); limit > 0 {
		return min(cores, limit)
	}
	return cores
}

// LimitCores keeps Cores at n or fewer, however high GOMAXPROCS is. An n of 0 lifts the limit.
func LimitCores(n int) { coreLimit.Store(int64(n)) }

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
	return spread(ctx, helpersOf(ctx), n, Cores(), job)
}

// Oversubscribe is For for a handful of long jobs. It runs more of them at once than
// there are cores, so that five jobs on two cores all end together.
func Oversubscribe(ctx context.Context, n int, job func(i int) error) error {
	return AtMost(ctx, n, 3*Cores(), job)
}

// Blocks is For over the ranges [lo, hi) of at most size items that cover n.
func Blocks(ctx context.Context, n, size int, job func(lo, hi int) error) error {
	return For(ctx, (n+size-1)/size, func(i int) error {
		return job(i*size, min(n, (i+1)*size))
	})
}

// AtMost is For with the given number of jobs at once.
func AtMost(ctx context.Context, n, workers int, job func(i int) error) error {
	unlimited := helpers{run: helpersOf(ctx).run} // these jobs may wait for one another
	return spread(ctx, unlimited, n, workers, job)
}

// spread shares the jobs between its caller and workers−1 helpers.
func spread(ctx context.Context, h helpers, n, workers int, job func(i int) error) error {
	failures := make([]error, n)
	var next atomic.Int64
	// Jobs are taken in order and a job that is taken is run, so the lowest that fails always runs.
	work := func() error {
		for ctx.Err() == nil {
			i := int(next.Add(1) - 1)
			if i >= n {
				break
			}
			failures[i] = Guard(func() error { return job(i) })
			if failures[i] != nil {
				next.Store(int64(n))
			}
		}
		return ctx.Err()
	}
	var others errgroup.Group
	allTaken := make(chan struct{})
	for range min(workers, n) - 1 {
		others.Go(func() error { return h.help(work, allTaken) })
	}
	own := work() // the caller works too, since waking a thread takes as long as many a job
	close(allTaken)
	rest := others.Wait()
	return cmp.Or(cmp.Or(failures...), own, rest)
}
