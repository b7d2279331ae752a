package gui

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ecotone/app/domain"
	"ecotone/app/gui/widgets"
	"ecotone/app/view"
	"ecotone/plots/palette"
)

// tab builds one page of the window.
type tab interface{ build() *page }

// page is a tab as the shell sees it. Only the one that shows is kept up to date.
type page struct {
	name    view.Tab
	content fyne.CanvasObject
	pane    *pane       // the main one, which Export writes
	parts   []refresher // besides the pane
	item    *container.TabItem
	colors  palette.Theme // of the last theme that reached it

	// The rest may be left out.
	applies  func() bool             // whether the open study has the tab, if not every study does; must be quick
	drop     func(path string)       // takes a data file that is dropped on the tab
	dropsAs  string                  // what such a file becomes, for the help
	remedies func() []widgets.Action // for a fault that nothing else has a remedy for
}

// refresher is a part of a tab that follows the document.
type refresher interface{ refresh() }

type refreshFunc func()

func (f refreshFunc) refresh() { f() }

func (p *page) refresh() {
	for _, part := range p.parts {
		part.refresh()
	}
	p.pane.refresh()
}

func (p *page) panes() []*pane {
	panes := []*pane{p.pane}
	for _, part := range p.parts {
		if other, ok := part.(*pane); ok {
			panes = append(panes, other)
		}
	}
	return panes
}

// shows reports whether one of the page's panes has the figures of a tab.
func (p *page) shows(name view.Tab) bool {
	return slices.ContainsFunc(p.panes(), func(pane *pane) bool { return pane.tab == name })
}

// buildPages returns the window's pages, in the order of their figures. Figures that no tab shows get a plain one.
func buildPages(w *Window) []*page {
	tabs := []tab{&dataTab{w: w}, exploreTab{w}, transformTab{w}, trainTab{w}, regionsTab{w}, mapTab{w}, applyTab{w}}
	tabs = append(tabs, &sheetTab{w: w})
	var pages []*page
	for _, t := range append(tabs, gather(w.domains, extension.tabs)...) {
		pages = append(pages, t.build())
	}
	for _, kind := range domain.Views.Kinds {
		shown := slices.ContainsFunc(pages, func(p *page) bool { return p.shows(kind.Tab) })
		if !shown && kind.Tab != "" { // a kind that names no tab is for the commands alone
			pages = append(pages, plainTab{w, kind.Tab}.build())
		}
	}
	place := func(p *page) int { return slices.Index(domain.Views.Kinds, p.pane.views[0].Kind) }
	slices.SortFunc(pages, func(a, b *page) int { return cmp.Compare(place(a), place(b)) })
	return pages
}
