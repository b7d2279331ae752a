package gui

import (
	"slices"

	"fyne.io/fyne/v2/container"

	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/view"
	"ecotone/ml/read"
)

// mapTab shows the rows by place, and one place at the side; or else a classified grid, layer by layer.
type mapTab struct{ w *Window }

func (t mapTab) build() *page {
	pane, place := newPane(t.w, view.MapTab, false), newPane(t.w, view.PlaceTab, false)
	pane.displayed = func() { // with no map, it would only say the same
		widgets.SetVisible(place.content, pane.view.Visible() && pane.current.Kind.Tab == view.MapTab)
		place.refresh()
	}
	side := container.NewBorder(container.NewPadded(pane.options.content), nil, nil, nil, place.content)
	content := widgets.WithSide(sideWidth, side, pane.content)
	return &page{name: view.MapTab, pane: pane, parts: []refresher{place}, content: content, applies: t.applies}
}

func (t mapTab) applies() bool {
	mayBeGrid := func(a recipe.Apply) bool { return !read.IsTableName(a.File) }
	return t.w.hasPlaces() || slices.ContainsFunc(t.w.doc.Recipe().Apply, mayBeGrid) || t.grids() != nil
}

// grids returns the ways to map a study by classifying a built-in grid, if it has a model to do so.
func (t mapTab) grids() []widgets.Action {
	if apply := applyTab(t); apply.applies() {
		return apply.builtinWays()
	}
	return nil
}
