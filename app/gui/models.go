package gui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/domain"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/ml"
)

func addModel(w *Window, kind *ml.ModelKind) {
	w.doc.Edit("", func(r *recipe.Recipe) {
		r.Models = append(r.Models, recipe.Entry{Kind: kind.Name, Name: r.FreeName(kind.Name)})
	})
}

// modelsPanel has a form for each model. A full one adds help, the model's own steps and a button to remove it.
func modelsPanel(w *Window, full bool) *panel {
	state := func(r recipe.Recipe) string {
		f := w.doc.Facts()
		return fmt.Sprint(r.Models, f.Features, f.Groups())
	}
	return newPanel(w, state, func(p *panel) []fyne.CanvasObject {
		var objects []fyne.CanvasObject
		for i, m := range w.doc.Recipe().Models {
			if kind, err := domain.Views.Studies.Grammar.Kinds.Model(m.Kind); err == nil && (full || len(kind.Params) > 0) {
				objects = append(objects, p.modelForm(i, kind, full)...)
			}
		}
		return objects
	})
}

// modelSteps finds the own steps of model i.
func modelSteps(i int) stepsRef {
	return func(r *recipe.Recipe) *[]recipe.Entry { return &r.Models[i].Steps }
}

func (p *panel) modelForm(i int, kind *ml.ModelKind, full bool) []fyne.CanvasObject {
	w, m := p.w, p.w.doc.Recipe().Models[i]
	title := widgets.Heading(m.Name + " (" + kind.Title + ")")
	if m.Chosen {
		title.Importance = widget.HighImportance
	}
	params := p.paramRows(&kind.Declaration, func(r *recipe.Recipe) *recipe.Entry { return &r.Models[i] }, full)
	if !full {
		return append([]fyne.CanvasObject{widget.NewSeparator(), title}, params...)
	}
	items := func() []*fyne.MenuItem { return modelMenu(w, i) }
	more := widgets.MenuButton(w.Canvas(), "", theme.MoreVerticalIcon(), items)
	more.Importance = widget.LowImportance
	remove := widgets.Tool("", theme.DeleteIcon(), func() {
		w.doc.Edit("", func(r *recipe.Recipe) { r.Models = slices.Delete(r.Models, i, i+1) })
	})
	head := container.NewBorder(nil, nil, nil, container.NewHBox(more, remove), title)
	objects := append([]fyne.CanvasObject{widget.NewSeparator(), head, widgets.Note(kind.Help)}, params...)
	if len(m.Steps) == 0 {
		return objects
	}
	label := "Its own steps, after the shared ones"
	if m.Alone {
		label = "Its own steps, and no others"
	}
	steps := container.New(layout.NewCustomPaddedLayout(0, 0, 14, 0), container.NewVBox(p.stepForms(modelSteps(i))...))
	return append(objects, widget.NewAccordion(&widget.AccordionItem{Title: label, Detail: steps, Open: !m.Alone}))
}

func modelMenu(w *Window, i int) []*fyne.MenuItem {
	m := w.doc.Recipe().Models[i]
	use := func(r *recipe.Recipe) {
		r.Adopt(recipe.Candidate{Model: m.Name})
		r.Models[i].Chosen = !m.Chosen
	}
	skip := func(r *recipe.Recipe) { r.Models[i].Alone = !m.Alone }
	return []*fyne.MenuItem{
		fyne.NewMenuItem("Rename…", func() { renameModel(w, i) }),
		{Label: "Use This Model", Checked: m.Chosen, Action: func() { w.doc.Edit("", use) }},
		{Label: "Skip the Transform Tab's Steps", Checked: m.Alone, Action: func() { w.doc.Edit("", skip) }},
		{Label: "Add a Step for This Model Only", ChildMenu: fyne.NewMenu("", stepItems(w, modelSteps(i))...)},
	}
}

func renameModel(w *Window, i int) {
	name := widgets.Entry(w.doc.Recipe().Models[i].Name, nil)
	rename := func(r *recipe.Recipe) { r.Models[i].Name = name.Text }
	submit := w.dialogs.Form("Rename the model", "Rename", name, func() (func(), error) {
		return func() { w.doc.Edit("", rename) }, w.doc.Recipe().Edited(rename).Check()
	})
	name.OnSubmitted = func(string) { submit() }
	w.Canvas().Focus(name)
}
