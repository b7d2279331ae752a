package gui

import (
	"ecotone/app/gui/widgets"
	"ecotone/app/view"
)

// regionsTab shows what each model decides over two features.
type regionsTab struct{ w *Window }

func (t regionsTab) build() *page {
	pane := newPane(t.w, view.RegionsTab, false)
	models := modelsPanel(t.w, pane)
	content := widgets.WithSide(sideWidth, widgets.Scrolling(pane.options.content, models.content), pane.content)
	return &page{name: view.RegionsTab, pane: pane, parts: []refresher{models}, content: content, applies: t.w.hasLabel}
}
