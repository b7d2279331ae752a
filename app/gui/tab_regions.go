package gui

import (
	"ecotone/app/gui/widgets"
	"ecotone/app/study/figures"
)

// regionsTab shows what each model decides over two features.
type regionsTab struct{ w *Window }

func (t regionsTab) build() *page {
	models, pane := modelsPanel(t.w, false), newPane(t.w, figures.RegionsTab, false)
	help := widgets.Note("Scroll to zoom, drag to pan, and double-click to see all.")
	content := widgets.WithSide(sideWidth, widgets.Scrolling(pane.options.content, models.content, help), pane.content)
	return &page{name: figures.RegionsTab, pane: pane, parts: []refresher{models}, content: content}
}
