package gui

import (
	"slices"

	"fyne.io/fyne/v2/container"

	"ecotone/app/gui/theme"
	"ecotone/app/view"
	"ecotone/ml/quantity"
)

// page returns the page of a tab, or nil.
func (w *Window) page(name view.Tab) *page {
	if i := slices.IndexFunc(w.pages, func(p *page) bool { return p.name == name }); i >= 0 {
		return w.pages[i]
	}
	return nil
}

func (w *Window) currentTab() *page { return w.current }

// showTab goes to a tab, even one that does not apply yet.
func (w *Window) showTab(name view.Tab) {
	if p := w.page(name); p != nil && p != w.current {
		w.current = p
		w.status.readOut("")
		w.Canvas().Unfocus() // or keys would go on to a box that is now hidden
		w.refresh()
	}
}

// showFigure goes to the named figure, if a tab offers it.
func (w *Window) showFigure(name string) {
	for _, p := range w.pages {
		views := p.pane.viewsOf(w.doc.Recipe(), w.doc.Facts().Table())
		if i := slices.IndexFunc(views, func(v view.View) bool { return v.Name == name }); i >= 0 {
			w.showTab(p.name)
			p.pane.choose(views[i])
		}
	}
}

// followTabs lists the tabs that apply to the study. The one that shows stays until the person leaves it.
func (w *Window) followTabs() {
	var items []*container.TabItem
	for _, p := range w.pages {
		if p == w.current || p.applies == nil || p.applies() {
			items = append(items, p.item)
		}
	}
	w.tabs.OnSelected = nil // these changes are not the person's
	if !slices.Equal(items, w.tabs.Items) {
		w.tabs.SetItems(items)
		w.setMenu()
	}
	w.tabs.Select(w.current.item)
	w.tabs.OnSelected = func(item *container.TabItem) { w.showTab(view.Tab(item.Text)) }
}

// followTheme repaints a tab that was hidden when the theme changed, since Fyne repaints only the one that shows.
func (w *Window) followTheme() {
	if w.current.colors != theme.Figures() {
		theme.Apply(w.app)
	}
}

// hasLabel reports whether the study has classes to learn.
func (w *Window) hasLabel() bool { return w.hasRole(quantity.Label) || w.domains.makeRows() }

// hasPlaces reports whether the study's rows have positions.
func (w *Window) hasPlaces() bool {
	sheet := w.doc.Facts().Table()
	return sheet != nil && sheet.HasPlaces()
}

func (w *Window) hasRole(role quantity.Role) bool {
	sheet := w.doc.Facts().Table()
	return sheet != nil && sheet.First(role) != nil
}
