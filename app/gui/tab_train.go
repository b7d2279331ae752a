package gui

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/domain"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/ml"
)

// trainTab edits the models and their validation, and shows their scores.
type trainTab struct{ w *Window }

func (t trainTab) build() *page {
	w := t.w
	scores := &standings{w: w}
	list, board := newModelList(scores), newBoard(scores)
	settings, validation := t.settingsPanel(list), validationPanel(w)
	scores.changed = func() {
		list.show()
		board.show()
		settings.refresh()
	}
	parts := []refresher{scores, refreshFunc(list.show), settings, validation}

	add := widgets.MenuButton(w.Canvas(), "Add a model", theme.ContentAddIcon(), t.modelItems)
	all := widget.NewButtonWithIcon("Compare all", theme.ListIcon(), func() { t.compare((*study.Rows).CompareAll) })
	side := []fyne.CanvasObject{list.content, container.NewGridWithColumns(2, add, all)}
	for _, c := range gather(w.domains, extension.comparisons) {
		button := widget.NewButtonWithIcon(c.label, theme.DocumentIcon(), func() { t.compare(c.add) })
		side = append(side, button)
		parts = append(parts, refreshFunc(func() { widgets.SetVisible(button, c.applies(w.doc.Recipe())) }))
	}
	side = append(side, settings.content, widget.NewSeparator(), validation.content)

	pane := newPane(w, view.TrainTab, true)
	pane.options.omits = func(v view.View, o view.Option) bool { return !v.IsCopy() && v.Kind.Follows(o) }
	split := pane.below(board.table, 0.5)
	verdict := container.New(layout.NewCustomPaddedVBoxLayout(-10), board.verdict, board.task)
	top := container.NewVBox(pane.takeBar(), verdict)
	pane.chosen = func(k *view.Kind) {
		// The first figure gets the room, and so does the search, which shows the other candidates itself.
		withTable := k.OfCandidate && k != pane.views[0].Kind && k != view.Search
		widgets.SetVisible(verdict, k.OfCandidate)
		widgets.SetVisible(board.table, withTable)
		pane.keepTools(withTable, "The model in view")
		split.Refresh()
	}
	pane.chosen(pane.current.Kind)
	main := container.NewBorder(top, nil, nil, nil, split)
	content := widgets.WithSide(sideWidth, widgets.Scrolling(side...), main)
	return &page{name: view.TrainTab, pane: pane, parts: parts, content: content, applies: w.hasLabel}
}

// settingsPanel edits the model that is marked in the list.
func (t trainTab) settingsPanel(list *modelList) *panel {
	state := func(r recipe.Recipe) string {
		f := t.w.doc.Facts()
		return fmt.Sprint(list.markedModel(r), r.Models, f.Features, f.Groups())
	}
	return newPanel(t.w, state, func(p *panel) []fyne.CanvasObject {
		r := t.w.doc.Recipe()
		i := list.markedModel(r)
		if i < 0 {
			return nil
		}
		p.withTweak = func(r *recipe.Recipe) { showModel(r, r.Models[i].Name) } // though another becomes the best
		return p.modelForm(i, list.use)
	})
}

func (t trainTab) modelItems() []*fyne.MenuItem {
	title := func(k *ml.ModelKind) string { return k.Title }
	return widgets.MenuItems(domain.Views.Studies.Grammar.Kinds.Models, title, func(k *ml.ModelKind) { addModel(t.w, k) })
}

// compare adds a set of models, and runs them.
func (t trainTab) compare(add func(*study.Rows, *recipe.Recipe)) {
	d := t.w.doc
	facts := d.Facts()
	if facts.Rows == nil {
		t.w.showError(facts.Fault)
		return
	}
	d.Edit("", func(r *recipe.Recipe) {
		add(facts.Rows, r)
		showModel(r, "")
	})
	d.RunUnlessLong()
}
