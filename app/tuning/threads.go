package tuning

import (
	"context"
	"runtime"
	"time"

	"ecotone/ml/parallel"
)

// SpareThreads gives Go many more threads than jobs are spread over, until restore is called.
// With a thread for every busy goroutine, the window's is run at once by the system when
// it wakes, where Go would queue it behind the others for 10 ms each.
func SpareThreads() (restore func()) {
	cores := parallel.Cores()
	parallel.LimitCores(cores)
	usual := runtime.GOMAXPROCS(cores + min(10*cores, 128)) // several models are scored at once, each on several folds
	return func() {
		runtime.GOMAXPROCS(usual)
		parallel.LimitCores(0)
	}
}

// Yielding runs work, and the jobs that it spreads with the context it is given, on few threads and at a lower
// priority where the system allows. The window is then kept waiting neither for a core nor for the collector,
// which has to pause each of those threads in turn.
// A panic in work is returned as a *parallel.PanicError.
func Yielding(ctx context.Context, work func(context.Context) error) error {
	ctx = parallel.InBackground(ctx, atLowPriority)
	return atLowPriority(func() error {
		return parallel.Guard(func() error { return work(ctx) })
	})
}

// atLowPriority runs work on a goroutine of low priority, and waits for it.
func atLowPriority(work func() error) error {
	done := make(chan error, 1)
	job := func() { done <- work() }
	select {
	case idle <- job:
	default:
		go serve(job)
	}
	return <-done
}

// idle reaches the goroutines of low priority that have no job.
var idle = make(chan func())

// serve runs a job at low priority, and any that soon follow, since such a goroutine costs a thread.
func serve(job func()) {
	lowerPriority()
	for {
		job()
		select {
		case job = <-idle:
		case <-time.After(time.Second):
			return
		}
	}
}
