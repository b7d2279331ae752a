package gui

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"
)

// action is a button. One with no function only closes its dialog.
type action struct {
	label string
	do    func()
}

const dialogWidth = 500

// present shows content in a dialog above a row of buttons, the last of which is the main one.
func (w *Window) present(title string, content fyne.CanvasObject, buttons ...*widget.Button) *dialog.CustomDialog {
	d := dialog.NewCustomWithoutButtons(shorten(title, 60), fixedWidth(dialogWidth, content), w)
	row := make([]fyne.CanvasObject, len(buttons))
	for i, b := range buttons {
		row[i] = b
	}
	buttons[len(buttons)-1].Importance = widget.HighImportance
	d.SetButtons(row)
	d.Show()
	if i := slices.IndexFunc(buttons, func(b *widget.Button) bool { return b.Text == "Cancel" || b.Text == "Close" }); i >= 0 {
		w.onEscape(buttons[i].OnTapped)
	}
	return d
}

// onEscape makes the Escape key call dismiss, for as long as the dialog now on top stays there.
func (w *Window) onEscape(dismiss func()) {
	c := w.Canvas()
	dialog, beneath := c.Overlays().Top(), c.OnTypedKey()
	if len(c.Overlays().List()) == 1 {
		beneath = nil // it belongs to a dialog that has closed
	}
	c.SetOnTypedKey(func(e *fyne.KeyEvent) {
		if e.Name == fyne.KeyEscape && c.Overlays().Top() == dialog {
			dismiss()
		} else if beneath != nil {
			beneath(e)
		}
	})
}

// ask shows a message, with a button for each action.
func (w *Window) ask(title, message string, actions ...action) {
	var d *dialog.CustomDialog
	buttons := make([]*widget.Button, len(actions))
	for i, a := range actions {
		buttons[i] = widget.NewButton(a.label, func() {
			if d.Hide(); a.do != nil {
				a.do()
			}
		})
	}
	d = w.present(title, newParagraph(shorten(message, 900)), buttons...)
}

// form shows questions. When they are submitted, accept returns what to do, or
// what is wrong, in which case the form stays. form returns the function that submits it.
func (w *Window) form(title, verb string, content fyne.CanvasObject, accept func() (func(), error)) (submit func()) {
	var d *dialog.CustomDialog
	fault := newFault()
	submit = func() {
		do, err := accept()
		if showFault(fault, err); err != nil {
			d.Refresh()
			return
		}
		d.Hide()
		do()
	}
	d = w.present(title, container.NewVBox(content, fault), widget.NewButton("Cancel", func() { d.Hide() }), widget.NewButton(verb, submit))
	return submit
}

// showError shows an error, unless it is nil or the person's own cancellation.
func (w *Window) showError(err error) {
	if err != nil && !errors.Is(err, context.Canceled) {
		w.ask("That did not work", sentence(w.logged(err)), action{"Close", nil})
	}
}

// sentence writes an error for a person. A first word that may be a name, as of a file, keeps its case.
func sentence(err error) string {
	text := strings.TrimSpace(err.Error())
	if word, _, _ := strings.Cut(text, " "); len(word) > 1 && strings.IndexFunc(word, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLower(r) }) < 0 {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	if !strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "?") {
		text += "."
	}
	return text
}

func shorten(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}

// inform shows content until it is closed.
func (w *Window) inform(title string, content fyne.CanvasObject) {
	var d *dialog.CustomDialog
	d = w.present(title, content, widget.NewButton("Close", func() { d.Hide() }))
}
