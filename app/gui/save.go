package gui

import (
	"context"
	"path/filepath"

	"ecotone/app/study"
)

// save writes the study to its file, asking for one if it has none, and then calls then if it is not nil.
func (w *Window) save(then func()) {
	if w.doc.path == "" {
		w.saveAs(then)
		return
	}
	w.saveTo(w.doc.path, then)
}

func (w *Window) saveAs(then func()) {
	w.chooseToWrite(destination{
		title: "Save the study", verb: "Save", name: w.doc.stem() + study.Extension,
		extension: func(string) string { return study.Extension },
		write:     func(path string) { w.saveTo(path, then) },
	})
}

func (w *Window) saveTo(path string, then func()) {
	d, s := w.doc, w.doc.study
	w.write(path, func(ctx context.Context) error { return s.Save(ctx, path) }, func() {
		d.clean, d.path, d.name = s, path, filepath.Base(path)
		w.remember(path)
		w.refresh()
		if then != nil {
			w.unlessUnsaved(then) // it may have been edited meanwhile
		}
	})
}

// write runs work that writes a file, says how it went, and calls done if it is not nil and all went well.
func (w *Window) write(path string, work func(context.Context) error, done func()) {
	w.writing++
	// In a lane of its own, so that no later write cancels it.
	start(w.jobs, new(lane), "Writing "+filepath.Base(path), func(ctx context.Context) (any, error) { return nil, work(ctx) }, func(_ any, err error) {
		if w.writing--; err != nil {
			w.status.say("Did not write " + path)
			w.showError(err)
			return
		}
		if w.status.say("Wrote " + path); done != nil {
			done()
		}
	})
}

// unlessUnsaved calls proceed, after asking what to do with any unsaved changes.
func (w *Window) unlessUnsaved(proceed func()) {
	if w.doc == nil || !w.doc.unsaved() {
		proceed()
		return
	}
	w.ask("Save your changes?", w.doc.name+" has changes that are not saved.",
		action{"Discard", proceed}, action{"Cancel", nil}, action{"Save", func() { w.save(proceed) }})
}
