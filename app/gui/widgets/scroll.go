package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"
)

// Scrolling stacks controls, with room for a scroll bar.
func Scrolling(objects ...fyne.CanvasObject) fyne.CanvasObject {
	padded := container.New(layout.NewCustomPaddedLayout(4, 4, 2, 8), container.NewVBox(objects...))
	return Wheeled(container.NewVScroll(padded))
}

// Wheeled makes the wheel move a scroller wherever the pointer is in it. Fyne gives the wheel to the topmost
// thing that can scroll, and every text box can, so a clear sheet lies over them all.
func Wheeled(scroll *container.Scroll) fyne.CanvasObject {
	sheet := &wheelSheet{scroll: scroll}
	sheet.ExtendBaseWidget(sheet)
	return container.NewStack(scroll, sheet)
}

type wheelSheet struct {
	widget.BaseWidget
	scroll *container.Scroll
}

func (s *wheelSheet) Scrolled(e *fyne.ScrollEvent) { s.scroll.Scrolled(e) }

func (s *wheelSheet) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewWithoutLayout())
}
