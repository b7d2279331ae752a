package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// The constructors here set a first value without calling back.

// Select returns a list from which one thing is chosen.
func Select(choices []string, chosen string, changed func(string)) *widget.Select {
	s := widget.NewSelect(choices, changed)
	s.Selected = chosen
	s.PlaceHolder = " "
	return s
}

// Field is an entry that passes Escape on, so that it still closes a dialog.
type Field struct{ widget.Entry }

// Entry returns a box for one line of text.
func Entry(text string, changed func(string)) *Field {
	f := new(Field)
	f.Text = text
	f.OnChanged = changed
	f.Wrapping = fyne.TextWrap(fyne.TextTruncateClip) // as widget.NewEntry has it
	f.ExtendBaseWidget(f)
	return f
}

// TypedKey implements fyne.Focusable.
func (f *Field) TypedKey(e *fyne.KeyEvent) {
	if c := canvasOf(f); e.Name == fyne.KeyEscape && c != nil && c.OnTypedKey() != nil {
		c.OnTypedKey()(e)
		return
	}
	f.Entry.TypedKey(e)
}

func canvasOf(o fyne.CanvasObject) fyne.Canvas { return fyne.CurrentApp().Driver().CanvasForObject(o) }

// Check returns a box to tick.
func Check(label string, on bool, changed func(bool)) *widget.Check {
	c := widget.NewCheck(label, changed)
	c.Checked = on
	return c
}

// Tool returns a flat button.
func Tool(label string, icon fyne.Resource, tapped func()) *widget.Button {
	return &widget.Button{Text: label, Icon: icon, OnTapped: tapped, Importance: widget.LowImportance}
}

// MainButton returns a button that stands out.
func MainButton(label string, icon fyne.Resource, tapped func()) *widget.Button {
	return &widget.Button{Text: label, Icon: icon, OnTapped: tapped, Importance: widget.HighImportance}
}
