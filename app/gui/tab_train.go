package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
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
	models, validation := modelsPanel(w, true), validationPanel(w)
	board, pane := newBoard(w), newPane(w, view.TrainTab, true)
	parts := []refresher{models, validation, board}

	add := widgets.MenuButton(w.Canvas(), "Add a model", theme.ContentAddIcon(), t.modelItems)
	all := widget.NewButtonWithIcon("Compare all", theme.ListIcon(), func() { t.compare((*study.Rows).CompareAll) })
	side := []fyne.CanvasObject{validation.content, widget.NewSeparator(), container.NewGridWithColumns(2, add, all)}
	for _, c := range gather(w.domains, extension.comparisons) {
		button := widget.NewButtonWithIcon(c.label, theme.DocumentIcon(), func() { t.compare(c.add) })
		side = append(side, button)
		parts = append(parts, refreshFunc(func() { widgets.SetVisible(button, c.applies(w.doc.Recipe())) }))
	}
	side = append(side, widgets.Note("Type a list, such as 3, 9, 27, to search a parameter."), models.content)

	split := pane.below(board.content, 0.38)
	pane.chosen = func(k *view.Kind) { // a figure that is not about scores gets all the room
		widgets.SetVisible(board.content, k.OfCandidate)
		split.Refresh()
	}
	main := container.NewBorder(pane.takeSwitcher(), nil, nil, nil, split)
	content := widgets.WithSide(sideWidth, widgets.Scrolling(side...), main)
	return &page{name: view.TrainTab, pane: pane, parts: parts, content: content, applies: w.hasLabel}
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
	d.Edit("", func(r *recipe.Recipe) { add(facts.Rows, r) })
	d.RunUnlessLong()
}
