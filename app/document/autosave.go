package document

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"ecotone/app/document/recovery"
	"ecotone/app/study"
)

// autosaveDelay is the least wait from an edit to its copy.
const autosaveDelay = time.Second

// autosave keeps a copy of a document for as long as it has unsaved changes.
type autosave struct {
	lane    Lane
	copy    *recovery.Copy // nil while there is none
	holds   snapshot
	took    time.Duration // to write the last
	pending bool
}

// snapshot is what a recovery copy must follow.
type snapshot struct {
	study *study.Study
	file  savedFile
}

func (d *Document) snapshot() snapshot { return snapshot{d.study, d.file} }

// keepSafe brings the copy up to date soon, or removes it if nothing is unsaved. A large study is copied less often.
func (d *Document) keepSafe() {
	a := &d.autosave
	switch {
	case a.pending || a.lane.Busy():
	case !d.Unsaved():
		a.discard()
	case a.holds != d.snapshot():
		a.pending = true
		d.session.Jobs.After(max(autosaveDelay, 10*a.took), d.writeCopy)
	}
}

func (d *Document) writeCopy() {
	a := &d.autosave
	a.pending = false
	if !d.Unsaved() || d.closed {
		a.discard()
		return
	}
	now, began := d.snapshot(), time.Now()
	finish := func(_ any, err error) {
		a.holds = now
		a.took = time.Since(began)
		if err != nil {
			slog.Error("autosave", "error", err)
			d.session.host.Warn("No recovery copy could be kept, so save your work.", err)
		}
		d.keepSafe()
	}
	if a.copy == nil {
		var err error
		if a.copy, err = recovery.New(d.session.recoveryRoot); err != nil {
			finish(nil, err)
			return
		}
	}
	kept := a.copy
	about := recovery.About{
		Name:   d.name,
		Path:   d.file.path,
		Digest: d.file.digest,
		Inputs: slices.Concat(d.originals, d.study.Inputs()),
	}
	work := func(ctx context.Context) (any, error) { return nil, kept.Write(ctx, now.study, about) }
	Start(d.session.Jobs, &a.lane, "", work, finish)
}

func (a *autosave) discard() {
	a.lane.Stop()
	if a.copy != nil {
		a.copy.Discard()
	}
	a.copy = nil
	a.holds = snapshot{}
}
