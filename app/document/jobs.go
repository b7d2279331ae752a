package document

import (
	"context"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"ecotone/ml/parallel"
	"ecotone/ml/progress"
)

// Tick is how often progress is shown, and how long a job runs before it is.
const Tick = 120 * time.Millisecond

// Jobs runs work off the UI thread, and brings the results back to it.
type Jobs struct {
	dispatch func(func())
	progress func(label string, done float64)
	running  []*job
}

type job struct {
	label  string // empty for work too slight to announce
	cancel context.CancelFunc
	began  time.Time
	done   atomic.Uint64 // the bits of the share done
}

// Lane is a place for one job at a time: starting another cancels the last, and drops its result.
type Lane struct{ current *job }

// Busy reports whether the lane waits for a result.
func (l *Lane) Busy() bool { return l.current != nil }

// Stop cancels the lane's job, if it has one, and drops its result.
func (l *Lane) Stop() {
	if l.current != nil {
		l.current.cancel()
		l.current = nil
	}
}

// Start runs work in the background, and then finish on the UI thread unless the lane has moved on.
// A job with a label shows its progress, and can be cancelled. A panic in the work reaches finish as an error.
func Start[T any](js *Jobs, l *Lane, label string, work func(context.Context) (T, error), finish func(T, error)) {
	l.Stop()
	ctx, cancel := context.WithCancel(context.Background())
	j := &job{label: label, cancel: cancel, began: time.Now()}
	ctx = progress.With(ctx, func(_ string, done float64) { j.done.Store(math.Float64bits(done)) })
	l.current = j
	js.running = append(js.running, j)
	if label != "" {
		js.watch(j)
	}
	go func() {
		var result T
		err := parallel.Guard(func() (err error) {
			result, err = work(ctx)
			return err
		})
		js.dispatch(func() {
			cancel()
			js.running = slices.DeleteFunc(js.running, func(other *job) bool { return other == j })
			js.report()
			if l.current == j {
				l.current = nil
				finish(result, err)
			}
		})
	}()
}

// Latest is a lane for work that cannot be cancelled, and that may be asked for faster than it is done.
// One job runs at a time, and of those asked for meanwhile only the last follows it.
type Latest struct {
	lane   Lane
	wanted bool   // the result of the running job
	next   func() // starts the job that waits; may be nil
}

// Stop drops the result of the running job, and the job that waits.
func (l *Latest) Stop() {
	l.wanted = false
	l.next = nil
}

// StartLatest is Start for a Latest lane.
func StartLatest[T any](js *Jobs, l *Latest, work func() T, finish func(T, error)) {
	l.Stop()
	if l.lane.Busy() {
		l.next = func() { StartLatest(js, l, work, finish) }
		return
	}
	l.wanted = true
	Start(js, &l.lane, "", func(context.Context) (T, error) { return work(), nil }, func(result T, err error) {
		switch {
		case l.wanted:
			finish(result, err)
		case l.next != nil:
			l.next()
		}
	})
}

// After runs f on the UI thread once the delay has passed.
func (js *Jobs) After(delay time.Duration, f func()) {
	time.AfterFunc(delay, func() { js.dispatch(f) })
}

// Idle reports whether every job has ended, cancelled ones too.
func (js *Jobs) Idle() bool { return len(js.running) == 0 }

// CancelAll cancels the jobs that have a label. Each still finishes, with the cancellation as its error.
func (js *Jobs) CancelAll() {
	for _, j := range js.running {
		if j.label != "" {
			j.cancel()
		}
	}
}

// watch shows progress for as long as the job runs.
func (js *Jobs) watch(j *job) {
	js.After(Tick, func() {
		if slices.Contains(js.running, j) {
			js.report()
			js.watch(j)
		}
	})
}

func (js *Jobs) report() {
	for _, j := range slices.Backward(js.running) {
		if j.label != "" && time.Since(j.began) >= Tick {
			js.progress(j.label, math.Float64frombits(j.done.Load()))
			return
		}
	}
	js.progress("", 0)
}
