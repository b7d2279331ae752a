package gui

import (
	"ecotone/app/gui/widgets"
	"ecotone/app/view"
)

// regionsTab shows what each model decides over two features.
type regionsTab struct{ w *Window }

func (t regionsTab) build() *page {
	models, pane := modelsPanel(t.w, false), newPane(t.w, view.RegionsTab, false)
	help := widgets.Note("Scroll to zoom, drag to pan, and double-click to see all.")
	content := widgets.WithSide(sideWidth, widgets.Scrolling(pane.options.content, models.content, help), pane.content)
	return &page{name: view.RegionsTab, pane: pane, parts: []refresher{models}, content: content, applies: t.w.hasLabel}
}
