package gui

import (
	"context"

	"fyne.io/fyne/v2"

	"ecotone/app/document"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/view"
)

// selectionUse is something to do with the selected rows.
type selectionUse struct {
	label   string
	applies func() bool
	edit    func(context.Context, *study.Study, *view.Selection) (func(*recipe.Recipe), error)
	done    func() // may be nil
}

// selectionButtons are the status bar's buttons for the uses of a selection.
type selectionButtons struct {
	uses    []selectionUse
	objects []fyne.CanvasObject
}

func newSelectionButtons(w *Window) *selectionButtons {
	narrowing := func(label string, keep bool) selectionUse {
		edit := func(ctx context.Context, s *study.Study, selection *view.Selection) (func(*recipe.Recipe), error) {
			return selection.Narrowing(ctx, s, keep)
		}
		return selectionUse{label: label, applies: func() bool { return !w.domains.makeRows() }, edit: edit}
	}
	b := &selectionButtons{uses: []selectionUse{narrowing("Exclude", false), narrowing("Keep only", true)}}
	b.uses = append(b.uses, gather(w.domains, extension.selectionUses)...)
	for _, use := range b.uses {
		b.objects = append(b.objects, widgets.Tool(use.label, nil, func() { use.carryOut(w) }))
	}
	return b
}

func (b *selectionButtons) refresh() {
	for i, use := range b.uses {
		widgets.SetVisible(b.objects[i], use.applies())
	}
}

func (u selectionUse) carryOut(w *Window) {
	s, selection := w.doc.Study(), w.doc.Selection()
	if selection == nil {
		return
	}
	work := func(ctx context.Context) (func(*recipe.Recipe), error) { return u.edit(ctx, s, selection) }
	document.Start(w.jobs, &w.session.Opening, "Choosing rows", work, func(edit func(*recipe.Recipe), err error) {
		w.showError(err)
		if err != nil || s != w.doc.Study() {
			return
		}
		w.doc.Edit("", edit)
		w.doc.Select(nil)
		if u.done != nil {
			u.done()
		}
	})
}
