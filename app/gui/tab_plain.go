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
	offers := func() bool { return len(pane.viewsOf(t.w.doc.Recipe(), t.w.doc.Facts().Table())) > 0 }
	return &page{name: t.name, pane: pane, content: content, applies: offers}
}
