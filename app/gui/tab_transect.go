package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/study/figures"
	"ecotone/app/study/recipe"
	"ecotone/assets"
)

func (w *Window) transectTab() *tab {
	source := w.newPanel(func(r recipe.Recipe) string { return r.Transect.File }, w.aboutSection)
	models, pane := w.modelsPanel(false), w.newPane(figures.TransectTab, false)
	diagram := w.newPane(figures.RegionsTab, false)
	pane.view.hovered = diagram.view.trace
	split := container.NewHSplit(pane.content, diagram.content)
	split.Offset, diagram.content.Hidden = 0.58, true
	beside := newCheck("T–S diagram beside it", false, func(on bool) {
		setVisible(diagram.content, on)
		split.Refresh()
		w.refresh()
	})
	mixing := w.mixingPanel()
	side := scrolling(source.content, widget.NewSeparator(), pane.options.content, mixing.content, beside, models.content)
	return &tab{name: figures.TransectTab, pane: pane, parts: []refresher{source, mixing, models, diagram}, content: withSide(sideWidth, side, split)}
}

func (w *Window) aboutSection(*panel) []fyne.CanvasObject {
	builtin := w.newMenuButton("Others", theme.MenuDropDownIcon(), func() []*fyne.MenuItem {
		items := menuItems(assets.Sections, func(s assets.Section) string { return s.Title }, func(s assets.Section) {
			w.openSection(recipe.Source{File: recipe.Builtin + s.File})
		})
		return append(items, fyne.NewMenuItemSeparator(), fyne.NewMenuItem("A folder of casts…", func() {
			w.chooseFolder("Open a folder of casts", w.folder(readFolderKey), func(path string) { w.openSection(recipe.Source{File: path}) })
		}), fyne.NewMenuItem("The study's own table", func() {
			w.edit("", func(r *recipe.Recipe) { r.Transect = r.Data.Source })
		}))
	})
	name, buttons := "No section", container.NewGridWithColumns(2, widget.NewButtonWithIcon("Open…", theme.FolderOpenIcon(), w.chooseSection), builtin)
	if source := w.recipe().Transect; source.File != "" {
		name = source.Name()
		buttons.Add(widget.NewButtonWithIcon("Roles…", theme.ListIcon(), func() { w.askRoles("transect") }))
		buttons.Add(widget.NewButtonWithIcon("Reading…", theme.SettingsIcon(), func() { w.reread("transect") }))
	}
	return []fyne.CanvasObject{newHeading(name), buttons}
}
