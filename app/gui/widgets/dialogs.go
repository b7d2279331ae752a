package widgets

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"
)

// Action is a button. One with no function only closes its dialog.
type Action struct {
	Label string
	Do    func()
}

// Dialogs shows dialogs over a window. Escape closes any that has a Cancel or a Close button.
type Dialogs struct {
	Window fyne.Window
	width  float32 // 0 for dialogWidth
}

const dialogWidth = 500

// Wide returns dialogs that have room for a table, as far as the window has.
func (ds Dialogs) Wide() Dialogs {
	return ds.Width(1000)
}

// Width returns dialogs of a width, as far as the window has room.
func (ds Dialogs) Width(width float32) Dialogs {
	const margin = 80
	ds.width = max(dialogWidth, min(width, ds.Window.Canvas().Size().Width-margin))
	return ds
}

// present shows content in a dialog above a row of buttons, the last of which is the main one.
func (ds Dialogs) present(title string, content fyne.CanvasObject, buttons ...*widget.Button) *dialog.CustomDialog {
	d := dialog.NewCustomWithoutButtons(Shorten(title, 60), FixedWidth(max(ds.width, dialogWidth), content), ds.Window)
	row := make([]fyne.CanvasObject, len(buttons))
	for i, b := range buttons {
		row[i] = b
	}
	buttons[len(buttons)-1].Importance = widget.HighImportance
	d.SetButtons(row)
	d.Show()
	dismisses := func(b *widget.Button) bool { return b.Text == "Cancel" || b.Text == "Close" }
	if i := slices.IndexFunc(buttons, dismisses); i >= 0 {
		onEscape(ds.Window.Canvas(), buttons[i].OnTapped)
	}
	return d
}

// onEscape makes the Escape key call dismiss, for as long as the dialog now on top stays there.
func onEscape(c fyne.Canvas, dismiss func()) {
	top, beneath := c.Overlays().Top(), c.OnTypedKey()
	if len(c.Overlays().List()) == 1 {
		beneath = nil // it belongs to a dialog that has closed
	}
	c.SetOnTypedKey(func(e *fyne.KeyEvent) {
		if e.Name == fyne.KeyEscape && c.Overlays().Top() == top {
			dismiss()
		} else if beneath != nil {
			beneath(e)
		}
	})
}

// BeforeEscape must be called as Escape is pressed, ahead of Fyne. That gives a key to the control with the focus,
// which keeps it, so in a dialog this takes the focus away. An open menu closes itself.
func (ds Dialogs) BeforeEscape() {
	c := ds.Window.Canvas()
	if _, isMenu := c.Focused().(*widget.PopUpMenu); c.Overlays().Top() != nil && !isMenu {
		c.Unfocus()
	}
}

// Wait shows a message until it is cancelled, or until end is called.
func (ds Dialogs) Wait(title, message string, cancel func()) (end func()) {
	var d *dialog.CustomDialog
	d = ds.present(title, Paragraph(message), widget.NewButton("Cancel", func() {
		d.Hide()
		cancel()
	}))
	return d.Hide
}

// Ask shows a message, with a button for each action.
func (ds Dialogs) Ask(title, message string, actions ...Action) {
	var d *dialog.CustomDialog
	buttons := make([]*widget.Button, len(actions))
	for i, a := range actions {
		buttons[i] = widget.NewButton(a.Label, func() {
			d.Hide()
			if a.Do != nil {
				a.Do()
			}
		})
	}
	d = ds.present(title, Paragraph(Shorten(message, 900)), buttons...)
}

// Inform shows content until it is closed.
func (ds Dialogs) Inform(title string, content fyne.CanvasObject) {
	var d *dialog.CustomDialog
	d = ds.present(title, content, widget.NewButton("Close", func() { d.Hide() }))
}

// Form shows questions. When they are submitted, accept returns what to do, or what is wrong, in which case the form
// stays. Form returns the function that submits it.
func (ds Dialogs) Form(title, verb string, content fyne.CanvasObject, accept func() (func(), error)) (submit func()) {
	return ds.SlowForm(title, verb, content, func(answer Answer) { answer(accept()) })
}

// Answer gives a form what to do, or what is wrong.
type Answer func(do func(), err error)

// SlowForm is Form for questions that take time to check. An answer that comes after the form has closed is dropped.
func (ds Dialogs) SlowForm(title, verb string, content fyne.CanvasObject, check func(Answer)) func() {
	var d *dialog.CustomDialog
	fault := Fault()
	closed := false
	dismiss := func() {
		closed = true
		d.Hide()
	}
	answer := func(do func(), err error) {
		if closed {
			return
		}
		ShowFault(fault, err)
		if err != nil {
			d.Refresh()
			return
		}
		dismiss()
		do()
	}
	submit := func() { check(answer) }
	cancel := widget.NewButton("Cancel", dismiss)
	d = ds.present(title, container.NewVBox(content, fault), cancel, widget.NewButton(verb, submit))
	return submit
}

// ExplainAt shows text by the pointer, until the next click or Escape.
func (ds Dialogs) ExplainAt(at fyne.Position, text string) {
	popup := widget.NewPopUp(widget.NewLabel(text), ds.Window.Canvas())
	popup.ShowAtPosition(at.AddXY(12, 12))
	onEscape(ds.Window.Canvas(), popup.Hide)
}
