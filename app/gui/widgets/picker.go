package widgets

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Picker returns a button that opens a list in which any of the choices can be ticked. With no ticks, it shows none.
func Picker(c fyne.Canvas, choices, chosen []string, none string, changed func([]string)) *Dropdown {
	b := NewDropdown(pickedText(choices, chosen, none))
	length := func() int { return len(choices) }
	create := func() fyne.CanvasObject { return widget.NewCheck("", nil) }
	update := func(i int, o fyne.CanvasObject) {
		check, _ := o.(*widget.Check)
		check.Text = choices[i]
		check.Checked = slices.Contains(chosen, choices[i])
		check.OnChanged = func(on bool) {
			chosen = toggled(choices, chosen, choices[i], on)
			b.SetText(pickedText(choices, chosen, none))
			changed(chosen)
		}
		check.Refresh()
	}
	b.OnTapped = func() {
		list := widget.NewList(length, create, update)
		list.HideSeparators = true
		popup := widget.NewPopUp(list, c)
		height := float32(len(choices))*(list.MinSize().Height+theme.Padding()) + 2*theme.Padding()
		popup.Resize(fyne.NewSize(max(b.Size().Width, 260), min(height, 400)))
		popup.ShowAtRelativePosition(fyne.NewPos(0, b.Size().Height), b)
		onEscape(c, popup.Hide)
	}
	return b
}

func pickedText(choices, chosen []string, none string) string {
	text := strings.Join(chosen, ", ")
	switch {
	case len(chosen) == 0:
		return none
	case len(text) > 20 && len(chosen) > 1:
		return fmt.Sprintf("%d of %d: %s", len(chosen), len(choices), Shorten(text, 80))
	}
	return text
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
