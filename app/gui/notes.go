package gui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ecotone/app/gui/widgets"
)

// noteList shows the first few of the notes on a figure, and a button for the rest.
type noteList struct {
	w       *Window
	content *fyne.Container
	most    int
	shown   []string
}

func newNoteList(w *Window, most int) *noteList {
	return &noteList{w: w, content: container.NewVBox(), most: most}
}

func (l *noteList) show(notes []string) {
	if !slices.Equal(notes, l.shown) {
		l.shown = notes
		widgets.SetContent(l.content, noteLabels(l.w, notes, l.most)...)
	}
}
