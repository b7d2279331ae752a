package gui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/study"
	"ecotone/app/study/figures"
	"ecotone/app/study/recipe"
	"ecotone/ml"
)

func (w *Window) trainTab() *tab {
	models, validation := w.modelsPanel(true), w.validationPanel()
	board, pane := w.newBoard(), w.newPane(figures.TrainTab, true)
	add := w.newMenuButton("Add a model", theme.ContentAddIcon(), func() []*fyne.MenuItem {
		return menuItems(recipe.Kinds.Models, func(k *ml.ModelKind) string { return k.Title }, w.addModel)
	})
	compare := widget.NewButtonWithIcon("Compare all", theme.ListIcon(), func() { w.compare((*study.Rows).CompareAll) })
	paper := widget.NewButtonWithIcon("Compare the paper's methods", theme.DocumentIcon(), func() { w.compare((*study.Rows).ComparePaper) })
	offer := refreshFunc(func() { setVisible(paper, w.recipe().IsEventStudy()) })
	side := scrolling(validation.content, widget.NewSeparator(), container.NewGridWithColumns(2, add, compare), paper, newNote("Type a list, such as 3, 9, 27, to search a parameter."), models.content)
	split := pane.below(board.content, 0.34)
	pane.chosen = func(k *figures.Kind) { // a figure that is not about scores gets all the room
		setVisible(board.content, k.OfCandidate)
		split.Refresh()
	}
	return &tab{name: figures.TrainTab, pane: pane, parts: []refresher{models, validation, board, offer}, content: withSide(sideWidth, side, container.NewBorder(pane.takeSwitcher(), nil, nil, nil, split))}
}

// compare adds a set of models, and runs them.
func (w *Window) compare(add func(*study.Rows, *recipe.Recipe)) {
	if rows := w.doc.facts.rows; rows != nil {
		w.edit("", func(r *recipe.Recipe) { add(rows, r) })
		w.runUnlessLong()
	} else {
		w.showError(w.doc.facts.fault)
	}
}

func (w *Window) addModel(kind *ml.ModelKind) {
	w.edit("", func(r *recipe.Recipe) {
		r.Models = append(r.Models, recipe.Entry{Kind: kind.Name, Name: r.FreeName(kind.Name)})
	})
}

// modelsPanel has a form for each model. A full one adds help, the model's own steps and a button to remove it.
func (w *Window) modelsPanel(full bool) *panel {
	return w.newPanel(func(r recipe.Recipe) string { return fmt.Sprint(r.Models, w.doc.facts.features, w.doc.facts.groups()) }, func(p *panel) []fyne.CanvasObject {
		var objects []fyne.CanvasObject
		for i, m := range w.recipe().Models {
			if kind, err := recipe.Kinds.Model(m.Kind); err == nil && (full || len(kind.Params) > 0) {
				objects = append(objects, p.modelForm(i, kind, full)...)
			}
		}
		return objects
	})
}

func (p *panel) modelForm(i int, kind *ml.ModelKind, full bool) []fyne.CanvasObject {
	m := p.w.recipe().Models[i]
	title := newHeading(m.Name + " (" + kind.Title + ")")
	if m.Chosen {
		title.Importance = widget.HighImportance
	}
	params := p.paramRows(&kind.Declaration, func(r *recipe.Recipe) *recipe.Entry { return &r.Models[i] }, full)
	if !full {
		return append([]fyne.CanvasObject{widget.NewSeparator(), title}, params...)
	}
	own := func(r *recipe.Recipe) *[]recipe.Entry { return &r.Models[i].Steps }
	more := p.w.newMenuButton("", theme.MoreVerticalIcon(), func() []*fyne.MenuItem {
		return []*fyne.MenuItem{
			fyne.NewMenuItem("Rename…", func() { p.w.renameModel(i) }),
			{Label: "Use This Model", Checked: m.Chosen, Action: func() {
				p.w.edit("", func(r *recipe.Recipe) {
					r.Adopt(recipe.Candidate{Model: m.Name})
					r.Models[i].Chosen = !m.Chosen
				})
			}},
			{Label: "Skip the Transform Tab's Steps", Checked: m.Alone, Action: func() { p.w.edit("", func(r *recipe.Recipe) { r.Models[i].Alone = !m.Alone }) }},
			{Label: "Add a Step for This Model Only", ChildMenu: fyne.NewMenu("", p.w.stepItems(own)()...)},
		}
	})
	more.Importance = widget.LowImportance
	remove := newTool("", theme.DeleteIcon(), func() { p.w.edit("", func(r *recipe.Recipe) { r.Models = slices.Delete(r.Models, i, i+1) }) })
	head := container.NewBorder(nil, nil, nil, container.NewHBox(more, remove), title)
	steps := container.New(layout.NewCustomPaddedLayout(0, 0, 14, 0), container.NewVBox(p.stepForms(own)...))
	if len(m.Steps) == 0 {
		return slices.Concat([]fyne.CanvasObject{widget.NewSeparator(), head, newNote(kind.Help)}, params)
	}
	label := map[bool]string{true: "Its own steps, and no others", false: "Its own steps, after the shared ones"}[m.Alone]
	folded := widget.NewAccordion(&widget.AccordionItem{Title: label, Detail: steps, Open: !m.Alone})
	return slices.Concat([]fyne.CanvasObject{widget.NewSeparator(), head, newNote(kind.Help)}, params, []fyne.CanvasObject{folded})
}

func (w *Window) renameModel(i int) {
	name := newEntry(w.recipe().Models[i].Name, nil)
	rename := func(r *recipe.Recipe) { r.Models[i].Name = name.Text }
	submit := w.form("Rename the model", "Rename", name, func() (func(), error) {
		return func() { w.edit("", rename) }, w.recipe().Edited(rename).Check()
	})
	name.OnSubmitted = func(string) { submit() }
	w.Canvas().Focus(name)
}
