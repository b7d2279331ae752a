package gui

import (
	"context"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"ecotone/ml/parallel"
	"ecotone/ml/progress"
)

// jobs runs work off the UI thread, and brings the results back to it.
type jobs struct {
	dispatch func(func())
	// changed is told of the job to show progress for, or "" if there is none.
	changed func(label string, done float64)
	running []*job
}

type job struct {
	label  string // empty for work too slight to announce
	cancel context.CancelFunc
	began  time.Time
	done   atomic.Uint64 // the bits of the share done
}

// lane is a place for one job at a time: starting another cancels the last, and drops its result.
type lane struct{ current *job }

func (l *lane) busy() bool { return l.current != nil }

func (l *lane) stop() {
	if l.current != nil {
		l.current.cancel()
		l.current = nil
	}
}

// tick is how often progress is shown, and how long a job runs before it is.
const tick = 120 * time.Millisecond

// start runs work in the background, and then finish on the UI thread unless
// the lane has moved on. A panic in the work reaches finish as an error.
func start[T any](js *jobs, l *lane, label string, work func(context.Context) (T, error), finish func(T, error)) {
	l.stop()
	ctx, cancel := context.WithCancel(context.Background())
	j := &job{label: label, cancel: cancel, began: time.Now()}
	ctx = progress.With(ctx, func(_ string, done float64) { j.done.Store(math.Float64bits(done)) })
	l.current, js.running = j, append(js.running, j)
	if label != "" {
		js.watch(j)
	}
	go func() {
		var result T
		err := parallel.Guard(func() (err error) { result, err = work(ctx); return err })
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

// after runs f on the UI thread once the delay has passed.
func (js *jobs) after(delay time.Duration, f func()) {
	time.AfterFunc(delay, func() { js.dispatch(f) })
}

// watch shows progress for as long as the job runs.
func (js *jobs) watch(j *job) {
	js.after(tick, func() {
		if slices.Contains(js.running, j) {
			js.report()
			js.watch(j)
		}
	})
}

func (js *jobs) report() {
	for _, j := range slices.Backward(js.running) {
		if j.label != "" && time.Since(j.began) >= tick {
			js.changed(j.label, math.Float64frombits(j.done.Load()))
			return
		}
	}
	js.changed("", 0)
}

// cancelAll cancels the announced jobs. Each still finishes, with the cancellation as its error.
func (js *jobs) cancelAll() {
	for _, j := range js.running {
		if j.label != "" {
			j.cancel()
		}
	}
}
