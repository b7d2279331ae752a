package parallel

import (
	"context"
	"sync"
	"time"
)

type yieldingKey struct{}

// Yielding runs work, and the jobs that it spreads with the context it is given, at a low priority where the system
// allows. The rest of the program is then not kept waiting for a core. A panic in work is returned as a *PanicError.
func Yielding(ctx context.Context, work func(context.Context) error) (err error) {
	ctx = context.WithValue(ctx, yieldingKey{}, true)
	var wg sync.WaitGroup
	spawn(ctx, &wg, func() { err = Guard(func() error { return work(ctx) }) })
	wg.Wait()
	return err
}

// spawn runs work on another goroutine, at the priority of ctx.
func spawn(ctx context.Context, wg *sync.WaitGroup, work func()) {
	if ctx.Value(yieldingKey{}) == nil {
		wg.Go(work)
		return
	}
	wg.Add(1)
	job := func() { defer wg.Done(); work() }
	select {
	case idle <- job:
	default:
		go serve(job)
	}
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
