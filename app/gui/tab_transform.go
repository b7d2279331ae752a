package gui

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/view"
)

// transformTab edits the steps that all models have, and shows what they do.
type transformTab struct{ w *Window }

func (t transformTab) build() *page {
	steps, pane := newPanel(t.w, t.state, t.controls), newPane(t.w, view.TransformTab, true)
	help := widgets.Note("Steps prepare the features, in order. Each is fitted again inside every fold.")
	content := widgets.WithSide(sideWidth, widgets.Scrolling(help, steps.content), pane.content)
	return &page{name: view.TransformTab, pane: pane, parts: []refresher{steps}, content: content, applies: t.w.hasLabel}
}

func (t transformTab) state(r recipe.Recipe) string {
	f := t.w.doc.Facts()
	return fmt.Sprint(r.Steps, f.Features, f.Groups())
}

func (t transformTab) controls(p *panel) []fyne.CanvasObject {
	items := func() []*fyne.MenuItem { return stepItems(t.w, sharedSteps) }
	add := widgets.MenuButton(t.w.Canvas(), "Add a step", theme.ContentAddIcon(), items)
	return append(p.stepForms(sharedSteps), widget.NewSeparator(), add)
}
