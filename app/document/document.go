package document

import (
	"context"
	"path/filepath"
	"strings"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/view"
)

// Document is an open study, with its history.
type Document struct {
	session   *Session
	name      string   // of the file or example that it came from
	lost      []string // notes on what the file had, and the study lacks
	study     *study.Study
	facts     Facts
	selection *view.Selection // nil if there is none

	file      savedFile
	saved     *study.Study // as last opened or saved; nil if that lacks some of the work
	originals []string     // the files that a recovered study was made from, which it no longer names

	saving       bool
	waitingSaves []saveRequest

	history  history
	reading  Lane
	training Training
	autosave autosave
	closed   bool
}

// Name returns the name of the file or example that the document came from, or was last saved as.
func (d *Document) Name() string { return d.name }

// Stem returns a file's name without its extensions, for naming what is made from it.
func Stem(name string) string {
	name = strings.TrimSuffix(name, ".gz")
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// Study returns the study as it is now.
func (d *Document) Study() *study.Study { return d.study }

// Recipe returns the study's recipe.
func (d *Document) Recipe() recipe.Recipe { return d.study.Recipe() }

// Facts returns what is known of the study. Just after an edit, they are still those from before it.
func (d *Document) Facts() Facts { return d.facts }

// Unsaved reports whether closing the document would lose work.
func (d *Document) Unsaved() bool { return d.study != d.saved }

// Selection returns the rows that are picked out, or nil.
func (d *Document) Selection() *view.Selection { return d.selection }

// Select picks out rows, in place of the last. A selection that is nil or empty picks none.
func (d *Document) Select(s *view.Selection) {
	d.selection = s
	if s.IsEmpty() {
		d.selection = nil
	}
	d.changed()
}

// Retry takes up the work on the study that was cancelled, training apart.
func (d *Document) Retry() { d.show(d.study) }

// show switches the document to s, and brings everything up to date with it.
func (d *Document) show(s *study.Study) {
	if d.selection != nil && !d.selection.Fits(s) {
		d.selection = nil // it would light up other rows
	}
	d.study = s
	work := func(ctx context.Context) (Facts, error) { return factsOf(ctx, s) }
	Start(d.session.Jobs, &d.reading, "Reading", work, func(f Facts, err error) {
		if err != nil {
			f = Facts{Fault: err}
		}
		d.facts = f
		d.changed()
	})
	if s.TrainingKey() != d.training.key {
		d.train(quickWork)
	}
	d.changed()
}

// changed tells the host of a change, and has the recovery copy follow it.
func (d *Document) changed() {
	if !d.closed {
		d.keepSafe()
		d.session.host.Changed()
	}
}

// close stops the work on the document, and removes its recovery copy.
func (d *Document) close() {
	d.closed = true
	d.reading.Stop()
	d.training.lane.Stop()
	d.autosave.discard()
}
