package gui

import (
	"context"
	"errors"
	"math"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2/container"

	"ecotone/app/study"
	"ecotone/app/study/recipe"
	"ecotone/app/tuning"
)

// quickWork is how long training may be expected to take and still start by itself.
const quickWork = 3 * time.Second

// longWork is how long training may be expected to take before a sample is offered, and before anything but Run starts it.
const longWork = 2 * time.Minute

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
	s, t, began := w.doc.study, &w.training, time.Now()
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
	start(w.jobs, &t.lane, "Training", func(ctx context.Context) (left time.Duration, err error) {
		err = tuning.Yielding(ctx, func(ctx context.Context) (err error) {
			if left, err = s.Train(ctx, budget, arrived); errors.Is(err, study.ErrTooLong) {
				return err
			}
			return ctx.Err() // faults of the study show where their results would
		})
		return left, err
	}, func(left time.Duration, err error) {
		if t.left, t.cancelled = left, err != nil; budget > quickWork && time.Since(began) > quickWork {
			w.doc.clean, w.autosave.holds = nil, nil // results that took a while are work to be saved too
		}
		w.showError(err)
		w.refresh()
	})
}

// runUnlessLong is run for an edit that asks for results, but leaves very long work to be confirmed.
func (w *Window) runUnlessLong() {
	w.train(longWork)
	w.refresh()
}

// askSample lets a person train on a random part of the rows, and proposes one that would not take long.
func (w *Window) askSample() {
	rows, sample := w.doc.facts.rows, w.recipe().Data.Sample
	if rows == nil {
		return
	}
	if w.training.left > longWork { // the slowest models take time as the square of the rows
		sample = int(float64(len(rows.Source)) * math.Sqrt(float64(longWork/4)/float64(w.training.left)))
		sample = max(sample/1000*1000, 1000)
	}
	count := newEntry(strings.TrimPrefix(strconv.Itoa(sample), "0"), nil)
	count.PlaceHolder = "all"
	note := newNote("Models learn from, and are scored on, this many rows chosen at random, with every class among them. Leave it empty for all rows.")
	w.form("Use a sample of the rows", "Apply", container.NewVBox(labelled("Rows", count), note), func() (func(), error) {
		change := func(r *recipe.Recipe) error { return parseCount(&r.Data.Sample, strings.TrimSpace(count.Text)) }
		return func() {
			w.edit("", func(r *recipe.Recipe) { _ = change(r) })
			w.runUnlessLong()
		}, w.recipe().Try(change)
	})
}
