package gui

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"ecotone/app/study"
)

// quickWork is how long training may be expected to take and still start by itself.
const quickWork = 3 * time.Second

// training is the one background job that fits and scores models. Figures only pick up its results.
type training struct {
	lane
	key       string        // of the study that it is for
	left      time.Duration // the estimate for what waits for Run
	cancelled bool
}

// waiting says what Run would start, or "" if there is nothing.
func (t *training) waiting() string {
	switch {
	case t.busy():
		return ""
	case t.cancelled:
		return "Training was cancelled."
	case t.left > 0:
		return "Training will take " + study.Roughly(t.left) + "."
	}
	return ""
}

// retrain starts the quick work of the open study, unless its models and scores are those already under way.
func (w *Window) retrain() {
	if w.doc.study.TrainingKey() != w.training.key {
		w.train(quickWork)
	}
}

// run starts all the work of the open study, however long.
func (w *Window) run() {
	if w.doc != nil {
		w.train(study.Unlimited)
		w.refresh()
	}
}

func (w *Window) train(budget time.Duration) {
	s, t := w.doc.study, &w.training
	t.key, t.left, t.cancelled = s.TrainingKey(), 0, false
	var queued atomic.Bool // results that arrive together are shown together
	arrived := func() {
		if queued.CompareAndSwap(false, true) {
			w.jobs.dispatch(func() {
				w.refresh()
				w.jobs.after(2*tick, func() {
					queued.Store(false)
					if t.busy() {
						w.refresh()
					}
				})
			})
		}
	}
	start(w.jobs, &t.lane, "Training", func(ctx context.Context) (time.Duration, error) {
		// Faults of the study show where their results would.
		left, err := s.Train(ctx, budget, arrived)
		if !errors.Is(err, study.ErrTooLong) {
			err = ctx.Err()
		}
		return left, err
	}, func(left time.Duration, err error) {
		t.left, t.cancelled = left, err != nil
		w.showError(err)
		w.refresh()
	})
}
