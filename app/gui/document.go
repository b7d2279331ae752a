package gui

import (
	"context"
	"path/filepath"
	"strings"
	"time"

	"ecotone/app/study"
	"ecotone/app/study/figures"
	"ecotone/app/study/recipe"
)

// document is the open study, with its history.
type document struct {
	study     *study.Study
	facts     facts
	selection *figures.Selection // nil if there is none
	name      string             // of the file or example that it came from
	path      string             // where Save writes; empty until it has been saved

	clean       *study.Study // as last opened or saved
	undo, redo  []*study.Study
	lastTopic   string
	lastEditing time.Time
	reading     lane
}

// facts is what the side panels show of a study, worked out in the background.
type facts struct {
	file     *study.Sheet // as read; nil if it cannot be
	sheet    *study.Sheet // as the recipe makes it; nil if it cannot
	rows     *study.Rows  // nil if there is a fault
	features []string     // the columns in use as features, even if there are no rows
	fault    error

	labelling *study.Labelling // nil unless polygons or clusters make the labels
}

func factsOf(ctx context.Context, s *study.Study) (f facts, err error) {
	f.file, _ = s.SourceSheet(ctx, "data")
	if f.sheet, f.fault = s.Sheet(ctx); f.fault == nil {
		f.rows, f.fault = s.Rows(ctx)
		f.features = s.FeatureNames(f.sheet)
		f.labelling, _ = s.Labelling(ctx)
	}
	return f, ctx.Err()
}

// groups returns the groups whose columns are all features.
func (f facts) groups() []study.Group {
	if f.rows == nil {
		return nil
	}
	return f.rows.Groups()
}

func (d *document) unsaved() bool { return d.study != d.clean }

func (d *document) title() string {
	if d.unsaved() {
		return d.name + " •"
	}
	return d.name
}

// stem returns the document's name without extensions, for naming what is made from it.
func (d *document) stem() string { return stem(d.name) }

func stem(name string) string {
	name = strings.TrimSuffix(name, ".gz")
	return strings.TrimSuffix(name, filepath.Ext(name))
}

func (w *Window) recipe() recipe.Recipe { return w.doc.study.Recipe() }

// mostUndos bounds the history, whose studies keep their fitted models alive.
const mostUndos = 100

// edit changes the recipe. Quick edits on one topic, such as the digits of a
// number, are undone as one. An empty topic stands alone.
func (w *Window) edit(topic string, change func(*recipe.Recipe)) {
	w.adopt(topic, w.doc.study.With(w.recipe().Edited(change)))
}

// adopt makes s the open study, as an edit that can be undone.
func (w *Window) adopt(topic string, s *study.Study) {
	d := w.doc
	if s.MovesClusters(d.study) {
		s = s.With(s.Recipe().Edited(func(r *recipe.Recipe) { r.Labels.Names = nil }))
		w.status.say("The clusters are found afresh, so their names are cleared. Undo brings both back.")
	}
	if topic == "" || topic != d.lastTopic || time.Since(d.lastEditing) > time.Second {
		d.undo = append(d.undo[max(0, len(d.undo)-mostUndos+1):], d.study)
	}
	d.redo, d.lastTopic, d.lastEditing = nil, topic, time.Now()
	w.show(s)
}

func (w *Window) undo() { w.travel(&w.doc.undo, &w.doc.redo) }

func (w *Window) redo() { w.travel(&w.doc.redo, &w.doc.undo) }

func (w *Window) travel(from, to *[]*study.Study) {
	if last := len(*from) - 1; last >= 0 {
		s := (*from)[last]
		*from, *to, w.doc.lastTopic = (*from)[:last], append(*to, w.doc.study), ""
		w.status.say("")
		w.show(s)
	}
}

// show switches the document to s, and brings everything up to date with it.
func (w *Window) show(s *study.Study) {
	d := w.doc
	if d.selection != nil && s.RowsKey() != d.study.RowsKey() { // it would light up other rows
		w.selectRows(nil)
	}
	d.study = s
	start(w.jobs, &d.reading, "Reading", func(ctx context.Context) (facts, error) { return factsOf(ctx, s) }, func(f facts, err error) {
		if err != nil {
			f = facts{fault: err}
		}
		d.facts = f
		w.status.showSummary(f)
		w.refresh()
	})
	w.retrain()
	w.refresh()
}
