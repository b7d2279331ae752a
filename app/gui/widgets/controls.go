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

// Field is a box for one line of text.
type Field struct {
	widget.Entry
	// OnKey, if set, is offered each key first, and reports whether it took it.
	OnKey func(fyne.KeyName) bool
}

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
	if f.OnKey == nil || !f.OnKey(e.Name) {
		f.Entry.TypedKey(e)
	}
}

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
