package gui

import (
	"cmp"
	"errors"
	"maps"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"ecotone/plots"
)

// askBounds lets a person type the limits of the first panel's axes, and so of all that are linked to them.
func (p *pane) askBounds() {
	x, y := p.shown.figure.Axes(0, p.view.view)
	axes, form := []plots.Axis{x, y}, widget.NewForm()
	var entries [2][2]*widget.Entry
	for i, a := range axes {
		for end, v := range []float64{a.Min, a.Max} {
			entries[i][end] = newEntry(strconv.FormatFloat(v, 'g', 6, 64), nil)
		}
		form.Append(shorten(cmp.Or(a.Label, []string{"Across", "Up"}[i]), 30), container.NewGridWithColumns(2, entries[i][0], entries[i][1]))
	}
	p.w.form("Axis bounds", "Apply", form, func() (func(), error) {
		view := plots.View{}
		maps.Copy(view, p.view.view)
		for i, a := range axes {
			lo, err1 := parseNumber(entries[i][0].Text)
			hi, err2 := parseNumber(entries[i][1].Text)
			if view[a.Link] = (plots.Range{Min: lo, Max: hi}); cmp.Or(err1, err2) != nil || !view[a.Link].Drawable() {
				return nil, errors.New("each axis needs two numbers, the lower first")
			}
		}
		return func() { p.view.setView(view) }, nil
	})
}

// parseNumber reads one number as a person types it, with a decimal point or comma.
func parseNumber(text string) (float64, error) {
	return strconv.ParseFloat(strings.NewReplacer(",", ".", "−", "-").Replace(strings.TrimSpace(text)), 64)
}
