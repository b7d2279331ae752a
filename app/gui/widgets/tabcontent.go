package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// TabContent wraps what a tab shows, and spares it two things that Fyne does to every tab, hidden ones too.
// For each frame, Fyne asks all objects for their least size. At each change of tab, it refreshes them all.
func TabContent(o fyne.CanvasObject) fyne.CanvasObject {
	t := &tabContent{content: container.New(&measuredLayout{o.MinSize()}, o)}
	t.ExtendBaseWidget(t)
	return t
}

type tabContent struct {
	widget.BaseWidget
	content *fyne.Container
}

func (t *tabContent) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(t.content) }

// Refresh does nothing, since a change of tab changes nothing within one. A new theme reaches each object by itself.
func (t *tabContent) Refresh() {}

// measuredLayout remembers its least size, which holds since Fyne lays it out again when the size within changes.
type measuredLayout struct{ least fyne.Size }

func (l *measuredLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	objects[0].Resize(size)
	l.least = objects[0].MinSize()
}

func (l *measuredLayout) MinSize([]fyne.CanvasObject) fyne.Size { return l.least }
