package gui

import (
	"fyne.io/fyne/v2/container"

	"ecotone/app/study/figures"
)

func (w *Window) mapTab() *tab {
	pane, place := w.newPane(figures.MapTab, false), w.newPane(figures.PlaceTab, false)
	side := container.NewBorder(container.NewPadded(pane.options.content), nil, nil, nil, place.content)
	return &tab{name: figures.MapTab, pane: pane, parts: []refresher{place}, content: withSide(sideWidth, side, pane.content)}
}
