package gui

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

func newHeading(text string) *widget.Label {
	return &widget.Label{Text: text, TextStyle: fyne.TextStyle{Bold: true}, Truncation: fyne.TextTruncateEllipsis}
}

func newParagraph(text string) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord}
}

// newNote returns small, quiet text.
func newNote(text string) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord, Importance: widget.LowImportance, SizeName: theme.SizeNameCaptionText}
}

// newFault returns a label for showFault.
func newFault() *widget.Label {
	l := newNote("")
	l.Importance, l.Hidden = widget.DangerImportance, true
	return l
}

// showFault shows err in the label, or hides the label if err is nil.
func showFault(l *widget.Label, err error) {
	if setVisible(l, err != nil); err != nil {
		l.SetText(sentence(err))
	}
}

func setVisible(o fyne.CanvasObject, visible bool) {
	switch {
	case visible == o.Visible():
	case visible:
		o.Show()
		repaint(o)
	default:
		o.Hide()
	}
}

// repaint is canvas.Refresh, which does nothing for an object that has never been on screen.
func repaint(o fyne.CanvasObject) {
	for _, w := range fyne.CurrentApp().Driver().AllWindows() {
		w.Canvas().Refresh(o)
	}
}

func setEnabled(o fyne.Disableable, enabled bool) {
	switch {
	case enabled != o.Disabled():
	case enabled:
		o.Enable()
	default:
		o.Disable()
	}
}

func setContent(c *fyne.Container, objects ...fyne.CanvasObject) {
	c.Objects = objects
	c.Refresh()
}

// The constructors below set a first value without calling back.

func newSelect(choices []string, chosen string, changed func(string)) *widget.Select {
	s := widget.NewSelect(choices, nil)
	s.Selected, s.OnChanged, s.PlaceHolder = chosen, changed, " "
	return s
}

func newEntry(text string, changed func(string)) *field {
	f := new(field)
	f.Text, f.OnChanged, f.Wrapping = text, changed, fyne.TextWrap(fyne.TextTruncateClip) // as widget.NewEntry has it
	f.ExtendBaseWidget(f)
	return f
}

// field is an entry that passes Escape on, so that it still closes a dialog.
type field struct{ widget.Entry }

// TypedKey implements fyne.Focusable.
func (f *field) TypedKey(e *fyne.KeyEvent) {
	if c := fyne.CurrentApp().Driver().CanvasForObject(f); e.Name == fyne.KeyEscape && c != nil && c.OnTypedKey() != nil {
		c.OnTypedKey()(e)
		return
	}
	f.Entry.TypedKey(e)
}

func newCheck(label string, on bool, changed func(bool)) *widget.Check {
	c := widget.NewCheck(label, changed)
	c.Checked = on
	return c
}

// newTool returns a flat button.
func newTool(label string, icon fyne.Resource, tapped func()) *widget.Button {
	return &widget.Button{Text: label, Icon: icon, OnTapped: tapped, Importance: widget.LowImportance}
}

// newMenuButton returns a button that opens the menu which items gives at that moment.
func (w *Window) newMenuButton(label string, icon fyne.Resource, items func() []*fyne.MenuItem) *widget.Button {
	b := widget.NewButtonWithIcon(label, icon, nil)
	b.OnTapped = func() {
		widget.ShowPopUpMenuAtRelativePosition(fyne.NewMenu("", items()...), w.Canvas(), fyne.NewPos(0, b.Size().Height), b)
	}
	return b
}

// newPicker returns a button that opens a list in which any of the choices can be ticked.
func (w *Window) newPicker(choices, chosen []string, none string, changed func([]string)) *widget.Button {
	b := &widget.Button{Icon: theme.MenuDropDownIcon(), IconPlacement: widget.ButtonIconTrailingText, Alignment: widget.ButtonAlignLeading}
	relabel := func() {
		switch text := strings.Join(chosen, ", "); {
		case len(chosen) == 0:
			b.SetText(none)
		case len(text) > 22 && len(chosen) > 1:
			b.SetText(fmt.Sprintf("%d of %d", len(chosen), len(choices)))
		default:
			b.SetText(shorten(text, 22))
		}
	}
	relabel()
	b.OnTapped = func() {
		list := widget.NewList(func() int { return len(choices) }, func() fyne.CanvasObject { return widget.NewCheck("", nil) }, func(i int, o fyne.CanvasObject) {
			check, _ := o.(*widget.Check)
			check.Text, check.Checked = choices[i], slices.Contains(chosen, choices[i])
			check.OnChanged = func(on bool) {
				chosen = toggled(choices, chosen, choices[i], on)
				relabel()
				changed(chosen)
			}
			check.Refresh()
		})
		list.HideSeparators = true
		popup := widget.NewPopUp(list, w.Canvas())
		popup.Resize(fyne.NewSize(max(b.Size().Width, 230), min(float32(len(choices))*(list.MinSize().Height+theme.Padding())+2*theme.Padding(), 400)))
		popup.ShowAtRelativePosition(fyne.NewPos(0, b.Size().Height), b)
	}
	return b
}

// toggled returns chosen with or without one item, in the order of all.
func toggled(all, chosen []string, item string, on bool) []string {
	next := []string{}
	for _, name := range all {
		if name == item && on || name != item && slices.Contains(chosen, name) {
			next = append(next, name)
		}
	}
	return next
}

// labelled puts a label of fixed width before a control.
func labelled(label string, control fyne.CanvasObject) fyne.CanvasObject {
	return container.NewBorder(nil, nil, fixedWidth(96, &widget.Label{Text: label, Truncation: fyne.TextTruncateEllipsis}), nil, control)
}

// widthLayout gives its one object a set width, and the height that it needs at that width.
type widthLayout float32

func fixedWidth(width float32, o fyne.CanvasObject) *fyne.Container {
	o.Resize(fyne.NewSize(width, o.MinSize().Height)) // wrapped text learns its height from its width
	return container.New(widthLayout(width), o)
}

func (l widthLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) { objects[0].Resize(size) }

func (l widthLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(float32(l), objects[0].MinSize().Height)
}

// relayout places a container's objects again, all the way down. Refresh would also draw all their text and images anew.
func relayout(c *fyne.Container) {
	if c.Layout != nil {
		c.Layout.Layout(c.Objects, c.Size())
	}
	for _, o := range c.Objects {
		if inner, ok := o.(*fyne.Container); ok && inner.Visible() {
			relayout(inner)
		}
	}
}

// measured wraps a large part of the window. For every frame, Fyne asks each object for its least size, and each asks all
// those within it, hidden tabs too. This one remembers, which holds since Fyne lays it out again when the size within changes.
func measured(o fyne.CanvasObject) *fyne.Container {
	return container.New(&measuredLayout{o.MinSize()}, o)
}

type measuredLayout struct{ least fyne.Size }

func (l *measuredLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	objects[0].Resize(size)
	l.least = objects[0].MinSize()
}

func (l *measuredLayout) MinSize([]fyne.CanvasObject) fyne.Size { return l.least }
