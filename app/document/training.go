package document

import (
	"context"
	"errors"
	"math"
	"sync/atomic"
	"time"

	"ecotone/app/stage"
	"ecotone/app/study"
	"ecotone/app/tuning"
	"ecotone/app/words"
)

const (
	// quickWork is how long training may be expected to take and still start by itself.
	quickWork = 3 * time.Second
	// longWork is how long it may be expected to take before nothing but Run starts it.
	longWork = 2 * time.Minute
)

// Training is the one background job that fits and scores models. Figures only pick up its results.
type Training struct {
	lane      Lane
	key       stage.Key     // of the study that it is for
	left      time.Duration // the estimate for what waits for Run
	cancelled bool
}

// Training returns the state of the document's training.
func (d *Document) Training() *Training { return &d.training }

// Busy reports whether training is under way.
func (t *Training) Busy() bool { return t.lane.Busy() }

// Long reports whether what waits for Run would take so long that a sample of the rows is worth offering.
func (t *Training) Long() bool { return t.left > longWork }

// QuickSample returns how many of the rows could be trained on without a long wait.
func (t *Training) QuickSample(rows int) int {
	share := math.Sqrt(float64(longWork/4) / float64(t.left)) // the slowest models take time as the square of the rows
	sample := int(float64(rows) * share)
	return max(sample/1000*1000, 1000)
}

// Waiting says what Run would start, or "" if there is nothing.
func (t *Training) Waiting() string {
	switch {
	case t.Busy():
		return ""
	case t.cancelled:
		return "Training was cancelled."
	case t.left > 0:
		return "Training will take " + words.Roughly(t.left) + "."
	}
	return ""
}

// Run starts all the work of the study, however long.
func (d *Document) Run() {
	d.train(study.Unlimited)
	d.changed()
}

// RunUnlessLong is Run for an edit that asks for results, but leaves very long work to be confirmed.
func (d *Document) RunUnlessLong() {
	d.train(longWork)
	d.changed()
}

func (d *Document) train(budget time.Duration) {
	s, t := d.study, &d.training
	t.key = s.TrainingKey()
	t.left = 0
	t.cancelled = false
	began := time.Now()
	arrived := d.announcer()
	work := func(ctx context.Context) (left time.Duration, err error) {
		err = tuning.Yielding(ctx, func(ctx context.Context) (err error) {
			left, err = s.Train(ctx, budget, arrived)
			if errors.Is(err, study.ErrTooLong) {
				return err
			}
			return ctx.Err() // faults of the study show where their results would
		})
		return left, err
	}
	Start(d.session.Jobs, &t.lane, "Training", work, func(left time.Duration, err error) {
		t.left = left
		t.cancelled = err != nil
		if budget > quickWork && time.Since(began) > quickWork { // results that took a while are work to be saved too
			d.saved = nil
			d.autosave.holds = snapshot{}
		}
		if err != nil {
			d.session.fail(err)
		}
		d.changed()
	})
}

// announcer returns the function that training calls, from any goroutine, as each result arrives.
// Results that arrive together are shown together.
func (d *Document) announcer() func() {
	jobs := d.session.Jobs
	var queued atomic.Bool
	showLater := func() {
		queued.Store(false)
		if d.training.Busy() {
			d.changed()
		}
	}
	return func() {
		if queued.CompareAndSwap(false, true) {
			jobs.dispatch(func() {
				d.changed()
				jobs.After(2*Tick, showLater)
			})
		}
	}
}
