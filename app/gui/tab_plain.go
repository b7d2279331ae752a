package gui

import (
	"ecotone/app/gui/widgets"
	"ecotone/app/view"
)

// plainTab shows figures that have no tab made for them, with their options at the side.
type plainTab struct {
	w    *Window
	name view.Tab
}

func (t plainTab) build() *page {
	pane := newPane(t.w, t.name, false)
	content := widgets.WithSide(sideWidth, widgets.Scrolling(pane.options.content), pane.content)
	return &page{name: t.name, pane: pane, content: content}
}
