package gui

import "ecotone/app/study/figures"

func (w *Window) regionsTab() *tab {
	models, pane := w.modelsPanel(false), w.newPane(figures.RegionsTab, false)
	side := scrolling(pane.options.content, models.content, newNote("Scroll to zoom, drag to pan, and double-click to see all."))
	return &tab{name: figures.RegionsTab, pane: pane, parts: []refresher{models}, content: withSide(sideWidth, side, pane.content)}
}
