package gui

import (
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"

	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml/names"
)

func hex(c color.Color) string {
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

// askClasses lets a person rename, recolour and reorder the classes.
func askClasses(w *Window) {
	rows := w.doc.Facts().Rows
	if rows == nil {
		w.showError(w.doc.Facts().Fault)
		return
	}
	styles := make([]recipe.ClassStyle, len(rows.Classes))
	for i, c := range rows.Classes {
		styles[i] = recipe.ClassStyle{Label: c.Label, Name: c.Name, Color: hex(c.Color)}
	}
	list := container.NewVBox()
	var fill func()
	fill = func() {
		lines := make([]fyne.CanvasObject, len(styles))
		for i := range styles {
			move := func(icon fyne.Resource, to int) fyne.CanvasObject {
				b := widgets.Tool("", icon, func() {
					styles[i], styles[to] = styles[to], styles[i]
					fill()
				})
				widgets.SetEnabled(b, to >= 0 && to < len(styles) && !w.domains.makeRows())
				return b
			}
			name := widgets.Entry(styles[i].Name, func(name string) { styles[i].Name = strings.TrimSpace(name) })
			moves := container.NewHBox(move(theme.MoveUpIcon(), i-1), move(theme.MoveDownIcon(), i+1))
			well := colorWell(w, &styles[i])
			lines[i] = container.NewBorder(nil, nil, well, moves, widgets.Labelled(styles[i].Label, name))
		}
		widgets.SetContent(list, lines...)
	}
	fill()
	scroll := container.NewVScroll(list)
	scroll.SetMinSize(fyne.NewSize(0, min(list.MinSize().Height, 400)))
	w.dialogs.Form("Names, colours and order of the classes", "Apply", widgets.Wheeled(scroll), func() (func(), error) {
		for i, s := range styles {
			if s.Name == "" || slices.IndexFunc(styles, func(other recipe.ClassStyle) bool { return other.Name == s.Name }) != i {
				return nil, errors.New("each class needs a name of its own")
			}
		}
		return func() {
			w.doc.Edit("", func(r *recipe.Recipe) {
				// Models number the classes in their order, so only a new order means training again.
				order := names.Of(styles, func(s recipe.ClassStyle) string { return s.Label })
				if r.Classes = styles; !slices.Equal(order, names.Of(rows.Classes, func(c study.Class) string { return c.Label })) {
					r.Data.ClassOrder = order
				}
			})
		}, nil
	})
}

// colorWell shows a class's colour, and opens a picker for it.
func colorWell(w *Window, style *recipe.ClassStyle) fyne.CanvasObject {
	current, _ := style.RGB()
	swatch := &canvas.Rectangle{FillColor: current, CornerRadius: 4}
	button := widgets.Tool("", nil, func() {
		picker := dialog.NewColorPicker("The colour of "+widgets.Shorten(style.Name, 30), "", func(c color.Color) {
			style.Color = hex(c)
			swatch.FillColor, _ = style.RGB()
			swatch.Refresh()
		}, w.Window)
		picker.Advanced = true
		picker.SetColor(swatch.FillColor)
		picker.Show()
	})
	return widgets.FixedWidth(36, container.NewStack(button, container.NewPadded(swatch)))
}
