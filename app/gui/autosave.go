package gui

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"time"

	"ecotone/app/document/recovery"
	"ecotone/app/study"
)

// autosaveDelay is the least wait from an edit to its copy.
const autosaveDelay = time.Second

// autosave keeps a copy of the open study for as long as it has unsaved changes.
type autosave struct {
	lane
	root    string
	copy    *recovery.Copy // nil while there is none
	holds   *study.Study
	took    time.Duration // to write the last
	pending bool
}

// keepSafe brings the copy up to date soon, or removes it if nothing is unsaved. A large study is copied less often.
func (w *Window) keepSafe() {
	a := &w.autosave
	switch {
	case a.pending || a.busy():
	case !w.doc.unsaved():
		a.discard()
	case a.holds != w.doc.study:
		a.pending = true
		w.jobs.after(max(autosaveDelay, 10*a.took), w.writeCopy)
	}
}

func (w *Window) writeCopy() {
	a, s, about, began := &w.autosave, w.doc.study, recovery.About{Name: w.doc.name, Path: w.doc.path}, time.Now()
	if a.pending = false; !w.doc.unsaved() || w.closed {
		a.discard()
		return
	}
	var err error
	if a.copy == nil {
		a.copy, err = recovery.New(a.root)
	}
	kept := a.copy
	start(w.jobs, &a.lane, "", func(ctx context.Context) (any, error) {
		if err != nil {
			return nil, err
		}
		return nil, kept.Write(ctx, s, about)
	}, func(_ any, err error) {
		if a.holds, a.took = s, time.Since(began); err != nil {
			slog.Error("autosave", "error", err)
			w.status.say("No recovery copy could be kept, so save your work. " + sentence(err))
		}
		w.keepSafe()
	})
}

func (a *autosave) discard() {
	if a.stop(); a.copy != nil {
		a.copy.Discard()
	}
	a.copy, a.holds = nil, nil
}

// OfferRecovery asks whether to bring back work that a crash or a kill left unsaved, and then calls otherwise if it was not.
func (w *Window) OfferRecovery(otherwise func()) {
	left := recovery.Abandoned(w.autosave.root)
	if left == nil {
		otherwise()
		return
	}
	message := fmt.Sprintf("%s had changes that were not saved when Ecotone last stopped. The copy is from %s.", left.Name, left.Saved.Format("2 January, 15:04"))
	w.ask("Bring back your work?", message,
		action{"Discard", func() { left.Discard(); w.OfferRecovery(otherwise) }},
		action{"Later", func() { left.Release(); otherwise() }},
		action{"Bring it back", func() { w.recover(left) }})
}

func (w *Window) recover(left *recovery.Copy) {
	start(w.jobs, &w.opening, "Recovering "+left.Name, func(ctx context.Context) (*document, error) {
		s, err := study.Open(left.File())
		if err != nil {
			return nil, fmt.Errorf("the copy in %s cannot be opened: %w", filepath.Dir(left.File()), err)
		}
		f, err := factsOf(ctx, s)
		return &document{study: s, facts: f, name: left.Name, path: left.Path}, err
	}, func(d *document, err error) {
		if w.showError(err); err != nil {
			left.Release()
			return
		}
		w.autosave.discard()
		w.autosave.copy, w.autosave.holds = left, d.study
		w.install(d, "")
	})
}
