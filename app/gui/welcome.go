package gui

import (
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/gui/widgets"
	"ecotone/assets"
)

// showWelcome fills the view that shows until something is opened.
func (w *Window) showWelcome() {
	icon := canvas.NewImageFromResource(fyne.NewStaticResource("icon.png", assets.Icon))
	icon.FillMode = canvas.ImageFillContain
	icon.SetMinSize(fyne.NewSquareSize(76))
	name := widgets.Heading("Ecotone")
	name.SizeName = theme.SizeNameHeadingText
	purpose := widgets.Paragraph("Train classifiers on a table, and see what they decide.")
	column := container.NewVBox(
		container.NewBorder(nil, nil, icon, nil, container.NewVBox(name, purpose)),
		widgets.MainButton("Open a file…", theme.FolderOpenIcon(), w.chooseFile),
		widgets.Note("Or drop one on this window: a table, a cruise, a recipe, or a saved study."),
		widgets.Heading("Examples"),
	)
	entry := func(label string, icon fyne.Resource, detail string, open func()) {
		b := widget.NewButtonWithIcon(widgets.Shorten(label, 26), icon, open)
		b.Alignment = widget.ButtonAlignLeading
		column.Add(container.NewBorder(nil, nil, widgets.FixedWidth(220, b), nil, widgets.Note(detail)))
	}
	for _, e := range assets.Examples {
		entry(e.Title, theme.MediaPlayIcon(), e.Summary, func() { w.session.OpenExample(e) })
	}
	for i, path := range w.files.recent() {
		if i == 0 {
			column.Add(widgets.Heading("Recent"))
		}
		folder := widgets.Shorten(filepath.Dir(path), 70)
		entry(filepath.Base(path), theme.HistoryIcon(), folder, func() { w.Open(path) })
	}
	widgets.SetContent(w.welcome, widgets.FixedWidth(700, column))
}
