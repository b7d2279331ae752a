package document

import (
	"slices"
	"strings"
	"time"

	"ecotone/app/recipe"
	"ecotone/app/study"
)

// mostUndos bounds the history, whose studies keep their fitted models alive.
const mostUndos = 100

// history is the studies that Undo and Redo go to, the nearest last.
type history struct {
	undo, redo []*study.Study
	topic      string // of the last edit
	edited     time.Time
	dragging   bool // the last edit was by a drag that goes on
}

// record notes an edit of the study before.
func (h *history) record(topic string, before *study.Study) {
	goesOn := h.dragging || time.Since(h.edited) <= time.Second
	if topic == "" || topic != h.topic || !goesOn {
		oldest := max(0, len(h.undo)-mostUndos+1)
		h.undo = append(h.undo[oldest:], before)
	}
	h.redo = nil
	h.topic = topic
	h.edited = time.Now()
}

// Edit changes the recipe. Quick edits on one topic, such as the digits of a number, are undone as one.
// An empty topic stands alone.
func (d *Document) Edit(topic string, change func(*recipe.Recipe)) {
	d.SetRecipe(topic, d.Recipe().Edited(change))
}

// Drag is Edit for one move of the pointer. All the moves until EndDrag are undone as one.
func (d *Document) Drag(change func(*recipe.Recipe)) {
	if !d.history.dragging {
		d.history.topic = ""
	}
	d.history.dragging = true
	d.Edit("drag", change)
}

// EndDrag ends a run of Drag.
func (d *Document) EndDrag() { d.history.dragging = false }

// Dragging reports whether a run of Drag is under way, in which edits come faster than figures can follow.
func (d *Document) Dragging() bool { return d.history.dragging }

// SetRecipe is Edit for a recipe that is already changed.
func (d *Document) SetRecipe(topic string, r recipe.Recipe) { d.adopt(topic, d.study.With(r)) }

// adopt makes s the open study, as an edit that can be undone.
func (d *Document) adopt(topic string, s *study.Study) {
	s, reasons := s.Amended(d.study)
	if reasons != nil {
		d.session.host.Say(strings.Join(reasons, " "))
	}
	d.history.record(topic, d.study)
	d.show(s)
}

// SetFeatures makes columns features, or stops them being so. It refuses to leave none.
func (d *Document) SetFeatures(columns []string, on bool) {
	features := slices.DeleteFunc(slices.Clone(d.facts.Features), func(name string) bool {
		return slices.Contains(columns, name)
	})
	if on {
		features = append(features, columns...)
	}
	if len(features) == 0 {
		d.session.host.Say("A study needs at least one feature. Tick another first.")
		d.changed()
		return
	}
	d.facts.Features = features // the next tick may come before the new facts
	d.Edit("", func(r *recipe.Recipe) { r.Data.Features = features })
}

// CanUndo reports whether Undo would do anything.
func (d *Document) CanUndo() bool { return len(d.history.undo) > 0 }

// CanRedo reports whether Redo would do anything.
func (d *Document) CanRedo() bool { return len(d.history.redo) > 0 }

// Undo takes back the last edit.
func (d *Document) Undo() { d.travel(&d.history.undo, &d.history.redo) }

// Redo makes the last edit that was undone again.
func (d *Document) Redo() { d.travel(&d.history.redo, &d.history.undo) }

func (d *Document) travel(from, to *[]*study.Study) {
	last := len(*from) - 1
	if last < 0 {
		return
	}
	s := (*from)[last]
	*from = (*from)[:last]
	*to = append(*to, d.study)
	d.history.topic = ""
	d.session.host.Say("")
	d.show(s)
}
