package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// MenuButton returns a button that opens the menu which items gives at that moment.
func MenuButton(c fyne.Canvas, label string, icon fyne.Resource, items func() []*fyne.MenuItem) *widget.Button {
	b := widget.NewButtonWithIcon(label, icon, nil)
	b.OnTapped = func() { ShowMenu(c, b, items()) }
	return b
}

// ShowMenu opens a menu beneath a control.
func ShowMenu(c fyne.Canvas, control fyne.CanvasObject, items []*fyne.MenuItem) {
	beneath := fyne.NewPos(0, control.Size().Height)
	widget.ShowPopUpMenuAtRelativePosition(fyne.NewMenu("", items...), c, beneath, control)
}

// MenuItems returns an item for each value.
func MenuItems[T any](values []T, name func(T) string, choose func(T)) []*fyne.MenuItem {
	items := make([]*fyne.MenuItem, len(values))
	for i, v := range values {
		items[i] = fyne.NewMenuItem(name(v), func() { choose(v) })
	}
	return items
}

// Submenu returns an item that opens a menu of the values.
func Submenu[T any](label string, values []T, name func(T) string, choose func(T)) *fyne.MenuItem {
	menu := fyne.NewMenu("", MenuItems(values, name, choose)...)
	return &fyne.MenuItem{Label: label, Disabled: len(values) == 0, ChildMenu: menu}
}
