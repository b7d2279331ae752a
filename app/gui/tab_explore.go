package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/gui/widgets"
	"ecotone/app/view"
)

// exploreTab plots the rows with no need of a label, and is where they are selected and labelled.
type exploreTab struct{ w *Window }

func (t exploreTab) build() *page {
	pane, bar := newPane(t.w, view.ExploreTab, false), newDataBar(t.w)
	var shown *document.Document
	startAfresh := func() { // each table opens on the figure that suits it best
		if shown != t.w.doc {
			shown = t.w.doc
			pane.followViews()
			pane.choose(pane.views[0])
		}
	}
	parts := []refresher{refreshFunc(startAfresh), bar}
	side := []fyne.CanvasObject{pane.options.content}
	for _, d := range t.w.domains {
		if controls, content := d.exploreControls(); controls != nil {
			parts = append(parts, controls)
			side = append(side, widget.NewSeparator(), content)
		}
	}
	main := container.NewBorder(bar.content, nil, nil, nil, pane.content)
	content := widgets.WithSide(sideWidth, widgets.Scrolling(side...), main)
	return &page{name: view.ExploreTab, pane: pane, parts: parts, content: content}
}
