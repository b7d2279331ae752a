package gui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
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
	content := widgets.WithSide(sideWidth, widgets.Scrolling(steps.content), pane.content)
	return &page{name: view.TransformTab, pane: pane, parts: []refresher{steps}, content: content, applies: t.w.hasLabel}
}

func (t transformTab) state(r recipe.Recipe) string {
	f := t.w.doc.Facts()
	return fmt.Sprint(r.Steps, f.Features, f.Groups())
}

func (t transformTab) controls(p *panel) []fyne.CanvasObject {
	items := func() []*fyne.MenuItem { return stepItems(t.w, sharedSteps) }
	add := widgets.MenuButton(t.w.Canvas(), "Add a step", theme.ContentAddIcon(), items)
	about := widgets.Note("Steps prepare the features, in order. Each is fitted again inside every fold.")
	head := container.NewBorder(nil, nil, nil, container.NewCenter(p.helpButton()), about)
	return append(slices.Insert(p.stepForms(sharedSteps), 0, fyne.CanvasObject(head)), widget.NewSeparator(), add)
}
