package document

import (
	"context"
	"errors"
	"path/filepath"

	"ecotone/app/archive"
	"ecotone/app/safefile"
)

// Save writes the study to its file. It asks for one if there is none, and asks first if the file has changed.
func (d *Document) Save() { d.save(nil) }

// SaveAs asks for a file, and writes the study to it.
func (d *Document) SaveAs() { d.saveAs(nil) }

// The functions below call then, unless it is nil, once the study is saved.

func (d *Document) save(then func()) {
	switch {
	case d.saving: // the file is about to change, by our own hand
		d.nextSave = func() { d.save(then) }
	case d.file.path == "":
		d.saveAs(then)
	default:
		d.saveTo(d.file.path, d.file.check, then)
	}
}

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
	if d.saving {
		d.nextSave = func() { d.saveTo(path, check, then) }
		return
	}
	d.saving = true
	s := d.study
	var written savedFile
	work := func(ctx context.Context) (err error) {
		if err := check(); err != nil {
			return err
		}
		if err := archive.Save(ctx, s, path); err != nil {
			return err
		}
		written, err = savedFileAt(path)
		return err
	}
	d.write(path, work, func(err error) {
		next := d.nextSave
		d.nextSave = nil
		d.saving = false
		if changed, ok := errors.AsType[changedError](err); ok {
			d.askToReplace(changed.now, then)
			return
		}
		d.report(path, err)
		if err != nil {
			return
		}
		d.saved = s
		d.file = written
		d.name = filepath.Base(path)
		d.session.host.UsedFile(path)
		d.changed()
		if next != nil {
			next()
		}
		if then != nil {
			d.session.unlessUnsaved(then) // it may have been edited meanwhile
		}
	})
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
