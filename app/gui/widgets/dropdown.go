package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Dropdown looks like a Select, but opens something of its own, such as a list of ticks or a nested menu.
type Dropdown struct {
	widget.Select
	OnTapped func()
}

// NewDropdown returns a dropdown that shows some text.
func NewDropdown(text string) *Dropdown {
	d := new(Dropdown)
	d.Selected = text
	d.PlaceHolder = " "
	d.ExtendBaseWidget(d)
	return d
}

// SetText changes the text that shows.
func (d *Dropdown) SetText(text string) {
	d.Selected = text
	d.Refresh()
}

// Tapped implements fyne.Tappable.
func (d *Dropdown) Tapped(*fyne.PointEvent) { d.OnTapped() }

// TypedKey implements fyne.Focusable.
func (d *Dropdown) TypedKey(e *fyne.KeyEvent) {
	if e.Name == fyne.KeySpace || e.Name == fyne.KeyDown {
		d.OnTapped()
	}
}
