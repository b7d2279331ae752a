package gui

import (
	"fyne.io/fyne/v2/container"

	"ecotone/app/gui/widgets"
	"ecotone/app/view"
)

// mapTab shows the rows by place, and one place at the side; or else a classified grid, layer by layer.
type mapTab struct{ w *Window }

func (t mapTab) build() *page {
	pane, place := newPane(t.w, view.MapTab, false), newPane(t.w, view.PlaceTab, false)
	side := container.NewBorder(container.NewPadded(pane.options.content), nil, nil, nil, place.content)
	content := widgets.WithSide(sideWidth, side, pane.content)
	pane.chosen = func(k *view.Kind) { widgets.SetVisible(place.content, k.Tab == view.MapTab) }
	applies := func() bool { return t.w.hasPlaces() || len(t.w.doc.Recipe().Apply) > 0 }
	return &page{name: view.MapTab, pane: pane, parts: []refresher{place}, content: content, applies: applies}
}
