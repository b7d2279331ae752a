package gui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/ml"
)

func addModel(w *Window, kind *ml.ModelKind) {
	w.doc.Edit("", func(r *recipe.Recipe) {
		name := r.FreeName(kind.Name)
		r.Models = append(r.Models, recipe.Entry{Kind: kind.Name, Name: name})
		showModel(r, name)
	})
}

// modelsPanel has the parameters of the models that a pane's figure shows.
func modelsPanel(w *Window, of *pane) *panel {
	state := func(r recipe.Recipe) string { return fmt.Sprint(r.Models, of.options.shownModels()) }
	p := newPanel(w, state, func(p *panel) []fyne.CanvasObject {
		var objects []fyne.CanvasObject
		r := w.doc.Recipe()
		for i, m := range r.Models {
			kind, err := r.Kinds().Model(m.Kind)
			if err == nil && len(kind.Params) > 0 && slices.Contains(of.options.shownModels(), m.Name) {
				objects = append(objects, widget.NewSeparator(), widgets.Heading(r.ModelTitle(m.Name)))
				objects = append(objects, p.paramRows(&kind.Declaration, modelRef(i))...)
			}
		}
		return objects
	})
	of.displayed = p.refresh
	return p
}

// modelRef finds model i.
func modelRef(i int) entryRef { return func(r *recipe.Recipe) *recipe.Entry { return &r.Models[i] } }

// modelSteps finds the own steps of model i.
func modelSteps(i int) stepsRef {
	return func(r *recipe.Recipe) *[]recipe.Entry { return &r.Models[i].Steps }
}

// modelForm returns all the controls of model i, among them a button that calls use.
func (p *panel) modelForm(i int, use func()) []fyne.CanvasObject {
	w, r := p.w, p.w.doc.Recipe()
	m := r.Models[i]
	kind, err := r.Kinds().Model(m.Kind)
	if err != nil {
		return nil
	}
	items := func() []*fyne.MenuItem { return modelMenu(w, i) }
	more := widgets.MenuButton(w.Canvas(), "", theme.MoreVerticalIcon(), items)
	more.Importance = widget.LowImportance
	remove := widgets.Tool("", theme.DeleteIcon(), func() {
		w.doc.Edit("", func(r *recipe.Recipe) { r.Models = slices.Delete(r.Models, i, i+1) })
	})
	tools := container.New(layout.NewCustomPaddedHBoxLayout(0), p.helpButton(), more, remove)
	objects := []fyne.CanvasObject{
		widget.NewSeparator(), container.NewBorder(nil, nil, nil, tools, widgets.Heading(r.ModelTitle(m.Name))),
	}
	if p.helps {
		objects = append(objects, widgets.Note(kind.Title+". "+kind.Help))
	}
	objects = append(objects, p.paramRows(&kind.Declaration, modelRef(i))...)
	if len(m.Steps) > 0 {
		objects = append(objects, p.ownSteps(i))
	}
	hint := widgets.Note("")
	if len(kind.Params) > 0 {
		hint.Text = "Type a list, such as 3, 9, 27, to try each value."
	}
	adopt := container.NewCenter(widget.NewButtonWithIcon("Use this", theme.ConfirmIcon(), use))
	return append(objects, container.NewBorder(nil, nil, nil, adopt, hint))
}

func (p *panel) ownSteps(i int) fyne.CanvasObject {
	m := p.w.doc.Recipe().Models[i]
	label := "Its own steps, after the shared ones"
	if m.Alone {
		label = "Its own steps, and no others"
	}
	steps := container.New(layout.NewCustomPaddedLayout(0, 0, 14, 0), container.NewVBox(p.stepForms(modelSteps(i))...))
	return widget.NewAccordion(&widget.AccordionItem{Title: label, Detail: steps, Open: !m.Alone})
}

func modelMenu(w *Window, i int) []*fyne.MenuItem {
	m := w.doc.Recipe().Models[i]
	skip := func(r *recipe.Recipe) { r.Models[i].Alone = !m.Alone }
	items := []*fyne.MenuItem{
		fyne.NewMenuItem("Rename…", func() { renameModel(w, i) }),
		{Label: "Skip the Transform Tab's Steps", Checked: m.Alone, Action: func() { w.doc.Edit("", skip) }},
		{Label: "Add a Step for This Model Only", ChildMenu: fyne.NewMenu("", stepItems(w, modelSteps(i))...)},
	}
	if m.Chosen {
		drop := func(r *recipe.Recipe) { r.Models[i].Chosen = false }
		items = append(items, fyne.NewMenuItem("Use Whichever Is Best Instead", func() { w.doc.Edit("", drop) }))
	}
	return items
}

func renameModel(w *Window, i int) {
	r := w.doc.Recipe()
	name := widgets.Entry(r.ModelTitle(r.Models[i].Name), nil)
	rename := func(r *recipe.Recipe) {
		r.Models[i].Name = name.Text
		showModel(r, name.Text)
	}
	submit := w.dialogs.Form("Rename the model", "Rename", name, func() (func(), error) {
		return func() { w.doc.Edit("", rename) }, w.doc.Recipe().Edited(rename).Check()
	})
	name.OnSubmitted = func(string) { submit() }
	w.Canvas().Focus(name)
}
