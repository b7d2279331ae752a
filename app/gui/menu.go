package gui

import (
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"ecotone/app/gui/theme"
	"ecotone/app/gui/widgets"
	"ecotone/assets"
)

func (w *Window) setMenu() {
	m := menus{w}
	w.SetMainMenu(fyne.NewMainMenu(m.file(), m.edit(), m.study(), m.view(), m.help()))
}

// menus builds the main menu.
type menus struct{ w *Window }

func (m menus) file() *fyne.Menu {
	w := m.w
	export := exports{w}
	title := func(e assets.Example) string { return e.Title }
	items := []*fyne.MenuItem{m.keyed(fyne.NewMenuItem("Open…", w.chooseFile), fyne.KeyO)}
	for _, a := range gather(w.domains, extension.openItems) {
		items = append(items, fyne.NewMenuItem(a.Label, a.Do))
	}
	items = append(items,
		widgets.Submenu("Open Recent", w.files.recent(), func(path string) string { return path }, w.Open),
		widgets.Submenu("Open Example", assets.Examples, title, w.session.OpenExample))
	for _, a := range gather(w.domains, extension.attachItems) {
		items = append(items, m.item(a.Label, a.Do))
	}
	const withShift = fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift
	shiftS := &desktop.CustomShortcut{KeyName: fyne.KeyS, Modifier: withShift}
	quit := m.keyed(fyne.NewMenuItem("Quit", w.quit), fyne.KeyQ)
	quit.IsQuit = true
	items = append(items,
		fyne.NewMenuItemSeparator(),
		m.keyed(m.item("Save", func() { w.doc.Save() }), fyne.KeyS),
		m.bound(m.item("Save As…", func() { w.doc.SaveAs() }), shiftS),
		fyne.NewMenuItemSeparator(),
		m.keyed(m.item("Export Figure or Table…", func() { w.currentTab().pane.export() }), fyne.KeyE),
		m.item("Export All Figures…", export.allFigures),
		m.item("Export Recipe…", export.recipe),
		m.item("Export Report…", export.report),
		m.item("Export Transformed Features…", export.transformed),
		m.item("Classify a File…", applyTab{w}.choose),
		fyne.NewMenuItemSeparator(),
		quit)
	return fyne.NewMenu("File", items...)
}

func (m menus) edit() *fyne.Menu {
	w := m.w
	return fyne.NewMenu("Edit",
		m.bound(m.item("Undo", func() { w.doc.Undo() }), &fyne.ShortcutUndo{}),
		m.bound(m.item("Redo", func() { w.doc.Redo() }), &fyne.ShortcutRedo{}),
		fyne.NewMenuItemSeparator(),
		m.item("Copy Table", clipboard{w}.copyShown),
		fyne.NewMenuItem("Paste a Table as Data", clipboard{w}.paste),
		fyne.NewMenuItemSeparator(),
		m.item("Classes…", func() { askClasses(w) }),
		m.item("Add This Figure to the Sheet", func() { w.currentTab().pane.addToSheet() }),
		m.item("Duplicate This Figure…", func() { w.currentTab().pane.askCopy() }),
		m.item("Remove This Duplicate", func() { w.currentTab().pane.removeCopy() }),
		m.item("Clear the Selection", func() { w.doc.Select(nil) }))
}

// bindClipboard gives the keys to copy and paste to tables. As a menu's, they would be taken from text boxes too.
func (m menus) bindClipboard() {
	c := clipboard(m)
	for shortcut, item := range map[fyne.Shortcut]*fyne.MenuItem{
		new(fyne.ShortcutCopy):  m.item("", c.copyShown),
		new(fyne.ShortcutPaste): fyne.NewMenuItem("", c.paste),
	} {
		do := m.bound(item, shortcut).Action
		m.w.Canvas().AddShortcut(shortcut, func(fyne.Shortcut) { do() })
	}
}

func (m menus) study() *fyne.Menu {
	w := m.w
	return fyne.NewMenu("Study",
		m.keyed(m.item("Run", func() { w.doc.Run() }), fyne.KeyR),
		fyne.NewMenuItem("Cancel", w.jobs.CancelAll),
		m.item("Use a Sample…", func() { askSample(w) }))
}

func (m menus) view() *fyne.Menu {
	w := m.w
	var items []*fyne.MenuItem
	for _, tab := range w.tabs.Items {
		item := m.item(tab.Text, func() { w.tabs.Select(tab) })
		items = append(items, item)
		if len(items) <= 9 {
			m.keyed(item, fyne.KeyName(strconv.Itoa(len(items))))
		}
	}
	if items != nil {
		items = append(items, fyne.NewMenuItemSeparator())
	}
	for _, a := range []theme.Appearance{theme.System, theme.Light, theme.Dark} {
		item := fyne.NewMenuItem(string(a)+" Theme", func() {
			theme.Choose(w.app, a)
			w.setMenu()
		})
		item.Checked = a == theme.Chosen(w.app)
		items = append(items, item)
	}
	return fyne.NewMenu("View", items...)
}

func (m menus) help() *fyne.Menu {
	return fyne.NewMenu("Help",
		fyne.NewMenuItem("Gestures", m.w.showGestures),
		fyne.NewMenuItem("About Ecotone", m.w.showAbout))
}

// item returns an entry that is disabled until something is open.
func (m menus) item(label string, do func()) *fyne.MenuItem {
	item := fyne.NewMenuItem(label, func() {
		if m.w.doc != nil {
			do()
		}
	})
	item.Disabled = m.w.doc == nil
	return item
}

// keyed gives an item the shortcut of a key with Ctrl, or with Command on a Mac.
func (m menus) keyed(item *fyne.MenuItem, key fyne.KeyName) *fyne.MenuItem {
	return m.bound(item, &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault})
}

// bound gives an item a shortcut, which does not reach past an open dialog.
func (m menus) bound(item *fyne.MenuItem, shortcut fyne.Shortcut) *fyne.MenuItem {
	do := item.Action
	item.Shortcut = shortcut
	item.Action = func() {
		if m.w.Canvas().Overlays().Top() == nil {
			do()
		}
	}
	return item
}
