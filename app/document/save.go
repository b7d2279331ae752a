package document

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"ecotone/app/archive"
	"ecotone/app/safefile"
	"ecotone/app/study"
)

// Save writes the study to its file. It asks for one if there is none, and asks first if the file has changed.
func (d *Document) Save() { d.save(nil) }

// SaveAs asks for a file, and writes the study to it.
func (d *Document) SaveAs() { d.saveAs(nil) }

// The functions below call then, unless it is nil, once the study is saved.

func (d *Document) save(then func()) { d.enqueue(saveRequest{study: d.study, then: then}) }

func (d *Document) saveAs(then func()) {
	d.session.host.AskWhereToSave(Stem(d.name)+archive.Extension, func(path string) {
		path, err := filepath.Abs(path)
		if err != nil {
			d.session.fail(err)
			return
		}
		d.saveTo(path, func() error { return nil }, then) // the host has asked about replacing it
	})
}

// saveTo writes the study to an absolute path, unless check fails.
func (d *Document) saveTo(path string, check func() error, then func()) {
	d.enqueue(saveRequest{study: d.study, path: path, check: check, then: then})
}

// saveRequest is one save that was asked for. They run one at a time, in that order.
type saveRequest struct {
	study *study.Study // as it was when the save was asked for
	path  string       // empty for whichever file the document has when its turn comes
	check func() error // goes with path
	then  func()
}

func (d *Document) enqueue(r saveRequest) {
	d.waitingSaves = append(d.waitingSaves, r)
	d.startNextSave()
}

// startNextSave starts the save that has waited longest, unless one is running.
func (d *Document) startNextSave() {
	if d.saving || len(d.waitingSaves) == 0 {
		return
	}
	r := d.waitingSaves[0]
	d.waitingSaves = slices.Delete(d.waitingSaves, 0, 1)
	if r.path == "" {
		r.path = d.file.path
		r.check = d.file.check
	}
	if r.path == "" {
		d.saveAs(r.then)
		return
	}
	var written savedFile
	work := func(ctx context.Context) (err error) {
		if err := r.check(); err != nil {
			return err
		}
		if err := archive.Save(ctx, r.study, r.path); err != nil {
			return err
		}
		written, err = savedFileAt(r.path)
		return err
	}
	d.saving = true
	d.write(r.path, work, func(err error) {
		d.saving = false
		if err != nil {
			d.saveFailed(r, err)
		} else {
			d.saveSucceeded(r, written)
		}
		d.startNextSave()
	})
}

// saveFailed says why, and drops the waiting saves that name no file. They would fail in the same way,
// or go to the file that a Save As was meant to leave alone.
func (d *Document) saveFailed(r saveRequest, err error) {
	d.waitingSaves = slices.DeleteFunc(d.waitingSaves, func(waiting saveRequest) bool { return waiting.path == "" })
	if changed, ok := errors.AsType[changedError](err); ok && !d.closed {
		d.askToReplace(changed.now, r.then)
		return
	}
	d.report(r.path, err)
}

func (d *Document) saveSucceeded(r saveRequest, written savedFile) {
	d.report(r.path, nil)
	d.saved = r.study
	d.file = written
	d.name = filepath.Base(r.path)
	d.session.host.UsedFile(r.path)
	d.changed()
	switch {
	case r.then == nil || d.closed:
	case len(d.waitingSaves) == 0:
		d.session.unlessUnsaved(r.then) // it may have been edited meanwhile
	case d.waitingSaves[0].then == nil:
		d.waitingSaves[0].then = r.then // to quit now would cut the next save short
	}
}

// askToReplace asks whether to save over a file that holds something other than what the document knows of.
func (d *Document) askToReplace(now savedFile, then func()) {
	name := filepath.Base(now.path)
	title := name + " has changed"
	message := now.path + " was changed or replaced after this study was opened or last saved, " +
		"perhaps by another window."
	if d.file.digest == "" {
		title = "Replace " + name + "?"
		message = "This study was recovered, and " + now.path + " may have changed since."
	}
	d.session.host.Ask(title, message+" Replacing it loses what it holds now.",
		Choice{"Replace", func() { d.saveTo(now.path, now.check, then) }},
		Choice{Label: "Cancel"},
		Choice{"Save As…", func() { d.saveAs(then) }})
}

// Export runs work that writes to path, says how it went, and calls done if it is not nil and all went well.
func (d *Document) Export(path string, work func(context.Context) error, done func()) {
	d.write(path, work, func(err error) {
		d.report(path, err)
		if err == nil && done != nil {
			done()
		}
	})
}

// write runs work that writes to path, unless the study was made from that file.
func (d *Document) write(path string, work func(context.Context) error, finish func(error)) {
	s, originals := d.session, d.originals
	guarded := func(ctx context.Context) (any, error) {
		if err := safefile.Spare(path, originals...); err != nil {
			return nil, err
		}
		return nil, work(ctx)
	}
	s.writing++
	// In a lane of its own, so that no later write cancels it.
	Start(s.Jobs, new(Lane), "Writing "+filepath.Base(path), guarded, func(_ any, err error) {
		s.writing--
		finish(err)
	})
}

// report says how the writing of a file went.
func (d *Document) report(path string, err error) {
	if err != nil {
		d.session.host.Say("Did not write " + path)
		d.session.fail(err)
		return
	}
	d.session.host.Say("Wrote " + path)
}

// unlessUnsaved calls proceed, after asking what to do with any unsaved changes.
func (s *Session) unlessUnsaved(proceed func()) {
	d := s.current
	if d == nil || !d.Unsaved() {
		proceed()
		return
	}
	s.host.Ask("Save your changes?", d.name+" has changes that are not saved.",
		Choice{"Discard", proceed}, Choice{Label: "Cancel"}, Choice{"Save", func() { d.save(proceed) }})
}
