package gui

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"ecotone/app/study/figures"
	"ecotone/assets"
)

func (w *Window) setMenu() {
	// item returns an entry that is disabled until something is open.
	item := func(label string, do func()) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Disabled: w.doc == nil, Action: func() {
			if w.doc != nil {
				do()
			}
		}}
	}
	const command, shift = fyne.KeyModifierShortcutDefault, fyne.KeyModifierShift
	bound := func(i *fyne.MenuItem, shortcut fyne.Shortcut) *fyne.MenuItem {
		do := i.Action
		i.Shortcut, i.Action = shortcut, func() {
			if w.Canvas().Overlays().Top() == nil { // a shortcut must not reach past an open dialog
				do()
			}
		}
		return i
	}
	keyed := func(i *fyne.MenuItem, modifier fyne.KeyModifier, key fyne.KeyName) *fyne.MenuItem {
		return bound(i, &desktop.CustomShortcut{KeyName: key, Modifier: modifier})
	}
	undo, redo := bound(item("Undo", w.undo), &fyne.ShortcutUndo{}), bound(item("Redo", w.redo), &fyne.ShortcutRedo{})
	quit := keyed(fyne.NewMenuItem("Quit", w.quit), command, fyne.KeyQ)
	quit.IsQuit = true
	separator := fyne.NewMenuItemSeparator
	var tabs []*fyne.MenuItem
	for i, name := range []figures.Tab{figures.DataTab, figures.TransformTab, figures.TrainTab, figures.RegionsTab, figures.TransectTab, figures.MapTab, figures.ForecastTab} {
		tabs = append(tabs, keyed(item(string(name), func() { w.showTab(name) }), command, fyne.KeyName(strconv.Itoa(i+1))))
	}
	w.SetMainMenu(fyne.NewMainMenu(
		fyne.NewMenu("File",
			keyed(fyne.NewMenuItem("Open…", w.chooseFile), command, fyne.KeyO),
			fyne.NewMenuItem("Open a Folder of Casts…", func() { w.chooseFolder("Open a folder of casts", w.folder(readFolderKey), w.Open) }),
			submenu("Open Recent", w.recent(), func(path string) string { return path }, w.Open),
			submenu("Open Example", assets.Examples, func(e assets.Example) string { return e.Title }, w.openExample),
			item("Open Section…", w.chooseSection), separator(),
			keyed(item("Save", func() { w.save(nil) }), command, fyne.KeyS),
			keyed(item("Save As…", func() { w.saveAs(nil) }), command|shift, fyne.KeyS), separator(),
			keyed(item("Export Figure or Table…", func() { w.currentTab().pane.export() }), command, fyne.KeyE),
			item("Export All Figures…", w.exportAll),
			item("Export Recipe…", w.exportRecipe),
			item("Export Report…", w.exportReport),
			item("Export Transformed Features…", w.exportTransformed),
			item("Classify a File…", w.classifyFile), separator(), quit),
		fyne.NewMenu("Edit", undo, redo, separator(), item("Classes…", w.askClasses), item("Clear the Selection", func() { w.selectRows(nil) })),
		fyne.NewMenu("Study", keyed(item("Run", w.run), command, fyne.KeyR), fyne.NewMenuItem("Cancel", w.jobs.cancelAll), item("Use a Sample…", w.askSample)),
		fyne.NewMenu("View", slices.Concat(tabs, []*fyne.MenuItem{separator()}, w.appearanceItems())...),
		fyne.NewMenu("Help", fyne.NewMenuItem("Gestures", w.showGestures), fyne.NewMenuItem("About Ecotone", w.showAbout)),
	))
}

func submenu[T any](label string, values []T, name func(T) string, choose func(T)) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, Disabled: len(values) == 0, ChildMenu: fyne.NewMenu("", menuItems(values, name, choose)...)}
}

func menuItems[T any](values []T, name func(T) string, choose func(T)) []*fyne.MenuItem {
	items := make([]*fyne.MenuItem, len(values))
	for i, v := range values {
		items[i] = fyne.NewMenuItem(name(v), func() { choose(v) })
	}
	return items
}

func (w *Window) appearanceItems() []*fyne.MenuItem {
	all := []appearance{followSystem, light, dark}
	items := menuItems(all, func(a appearance) string { return string(a) + " Theme" }, func(a appearance) {
		w.app.Preferences().SetString(appearanceKey, string(a))
		w.applyTheme()
		w.setMenu()
	})
	for i, a := range all {
		items[i].Checked = a == w.appearance()
	}
	return items
}
