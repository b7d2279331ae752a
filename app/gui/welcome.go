package gui

import (
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/gui/widgets"
	"ecotone/assets"
)

const welcomeWidth = 900

// pictureSize is that of an example's picture, which is drawn with twice as many pixels each way.
var pictureSize = fyne.NewSize(204, 136)

// showWelcome fills the view that shows until something is opened.
func (w *Window) showWelcome() {
	cards := container.NewGridWithColumns(4)
	for _, e := range assets.Examples {
		cards.Add(exampleCard(e, func() { w.session.OpenExample(e) }))
	}
	column := container.New(layout.NewCustomPaddedVBoxLayout(14),
		w.welcomeHead(), container.NewVBox(widgets.Heading("Examples"), cards))
	if recent := w.recentRows(); recent != nil {
		list := container.NewVBox()
		widgets.SetRows(list, recent)
		column.Add(container.NewVBox(widgets.Heading("Recent"), list))
	}
	widgets.SetContent(w.welcome, container.NewScroll(container.NewCenter(widgets.FixedWidth(welcomeWidth, column))))
}

func (w *Window) welcomeHead() fyne.CanvasObject {
	name := widgets.Heading("Ecotone")
	name.SizeName = theme.SizeNameHeadingText
	purpose := widgets.Paragraph("Train classifiers on a table, and see what they decide.")
	title := container.New(layout.NewCustomPaddedVBoxLayout(-10), name, purpose)
	buttons := container.NewGridWithColumns(2,
		widgets.MainButton("Open a file…", theme.FolderOpenIcon(), w.chooseFile),
		widget.NewButtonWithIcon("Paste a table", theme.ContentPasteIcon(), clipboard{w}.paste))
	drop := widgets.Note("Or drop a table, a cruise, a grid or a study on this window.")
	drop.Alignment = fyne.TextAlignCenter
	opening := widgets.FixedWidth(340, container.NewVBox(buttons, drop))
	return container.NewBorder(nil, nil, picture("icon.png", assets.Icon, fyne.NewSquareSize(64)), opening, title)
}

// exampleCard returns a large button with an example's picture.
func exampleCard(e assets.Example, open func()) fyne.CanvasObject {
	about := container.New(layout.NewCustomPaddedVBoxLayout(-10), widgets.Heading(e.Title), widgets.Note(e.Summary))
	face := container.NewVBox(picture(e.Name+".png", e.Picture(), pictureSize), about)
	return container.NewStack(widget.NewButton("", open), container.New(layout.NewCustomPaddedLayout(9, 4, 3, 3), face))
}

func picture(name string, content []byte, size fyne.Size) fyne.CanvasObject {
	image := canvas.NewImageFromResource(fyne.NewStaticResource(name, content))
	image.FillMode = canvas.ImageFillContain
	image.ScaleMode = canvas.ImageScaleFastest // on the graphics card, which spares the launch
	image.SetMinSize(size)
	return image
}

func (w *Window) recentRows() (rows []widgets.Row) {
	for _, path := range w.files.recent() {
		rows = append(rows, widgets.Row{
			Icon: theme.HistoryIcon(), Text: filepath.Base(path), Detail: widgets.ShortenStart(filepath.Dir(path), 64),
			OnTapped: func() { w.Open(path) },
		})
	}
	return rows
}
