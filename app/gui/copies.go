package gui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/view"
)

// askCopy asks for the name of another instance of the figure that shows, and then shows that.
func (p *pane) askCopy() {
	v := p.current
	name := widgets.Entry(v.Title()+" 2", nil)
	copyTo := func(r *recipe.Recipe) error { return v.Copy(r, strings.TrimSpace(name.Text)) }
	content := container.NewVBox(widgets.Labelled("Name", name),
		widgets.Note("The copy keeps settings of its own, and is exported with the other figures."))
	submit := p.w.dialogs.Form("Duplicate "+v.Title(), "Duplicate", content, func() (func(), error) {
		return func() {
			p.w.doc.Edit("", func(r *recipe.Recipe) { _ = copyTo(r) }) // it has just been tried
			added := func(v view.View) bool { return v.Name == strings.TrimSpace(name.Text) }
			p.choose(p.views[slices.IndexFunc(p.views, added)])
		}, p.w.doc.Recipe().Try(copyTo)
	})
	name.OnSubmitted = func(string) { submit() }
	p.w.Canvas().Focus(name)
	name.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// removeCopy removes the figure that shows, if it is a copy.
func (p *pane) removeCopy() {
	v := p.current
	if !v.IsCopy() {
		p.w.status.say("Only a duplicate can be removed.")
		return
	}
	p.w.doc.Edit("", v.Remove)
}
