// Package gui is Ecotone's window. It edits a recipe and shows its study, and computes nothing itself.
//
// Everything here runs on the UI thread, except the work functions passed to
// start, which must not touch widgets or the Window's fields.
package gui

import (
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ecotone/app/study/figures"
	"ecotone/app/study/recipe"
	"ecotone/ml/parallel"
)

// Window is the main window.
type Window struct {
	fyne.Window
	app  fyne.App
	jobs *jobs

	doc      *document // nil until something is opened
	training training
	opening  lane
	autosave autosave

	home      string // the folder of the log and the recovery copies
	lastCrash *parallel.PanicError
	writing   int // files
	closed    bool

	status  *statusBar
	welcome *fyne.Container
	tabs    *container.AppTabs
	pages   []*tab
}

// New builds the window, which keeps its own files in the folder home. dispatch must run a function on the UI thread.
func New(a fyne.App, home string, dispatch func(func())) *Window {
	w := &Window{Window: a.NewWindow("Ecotone"), app: a, home: home, tabs: container.NewAppTabs(), welcome: container.NewCenter()}
	w.autosave.root = filepath.Join(home, "recovery")
	w.applyTheme()
	w.status = newStatusBar(func() { w.jobs.cancelAll() }, w.run, w.askSample, func() { w.selectRows(nil) })
	w.jobs = &jobs{dispatch: dispatch, changed: w.status.showProgress}
	w.pages = []*tab{w.dataTab(), w.labelTab(), w.transformTab(), w.trainTab(), w.regionsTab(), w.transectTab(), w.mapTab(), w.forecastTab()}
	for _, t := range w.pages {
		if t.item = container.NewTabItem(string(t.name), measured(t.content)); t.wanted == nil {
			w.tabs.Append(t.item)
		}
	}
	w.tabs.OnSelected = func(*container.TabItem) { w.refresh() }
	w.tabs.Hide()
	w.showWelcome()
	w.SetContent(container.NewBorder(nil, w.status.content, nil, nil, container.NewStack(w.tabs, w.welcome)))
	w.setMenu()
	w.SetOnDropped(func(_ fyne.Position, files []fyne.URI) { w.drop(files) })
	w.SetCloseIntercept(w.quit)
	w.SetMaster()
	prefs := a.Preferences()
	w.Resize(fyne.NewSize(float32(prefs.FloatWithFallback(widthKey, 1200)), float32(prefs.FloatWithFallback(heightKey, 680))))
	return w
}

// The preferences that hold the size of the window.
const (
	widthKey  = "window.width"
	heightKey = "window.height"
)

// tab is one page of the window. Only the one that shows is kept up to date.
type tab struct {
	name    figures.Tab
	content fyne.CanvasObject
	pane    *pane
	parts   []refresher              // besides the pane
	wanted  func(recipe.Recipe) bool // if set, says when the tab is present
	item    *container.TabItem
}

// refresher is a part of a tab that follows the document.
type refresher interface{ refresh() }

type refreshFunc func()

func (f refreshFunc) refresh() { f() }

func (w *Window) currentTab() *tab {
	return w.pages[slices.IndexFunc(w.pages, func(t *tab) bool { return t.item == w.tabs.Selected() })]
}

// arrangeTabs shows the tabs that the recipe has a use for. If the current one goes, the first takes its place.
func (w *Window) arrangeTabs() {
	var items []*container.TabItem
	for _, t := range w.pages {
		if t.wanted == nil || t.wanted(w.recipe()) {
			items = append(items, t.item)
		}
	}
	if slices.Equal(items, w.tabs.Items) {
		return
	}
	current, selected := w.tabs.Selected(), w.tabs.OnSelected
	w.tabs.OnSelected = nil
	w.tabs.SelectIndex(0)
	w.tabs.SetItems(items)
	w.tabs.Select(current)
	w.tabs.OnSelected = selected
}

func (w *Window) showTab(name figures.Tab) {
	for _, t := range w.pages {
		if t.name == name {
			w.tabs.Select(t.item)
		}
	}
}

// refresh brings what shows up to date with the document.
func (w *Window) refresh() {
	if w.doc == nil {
		return
	}
	if title := w.doc.title() + " – Ecotone"; title != w.Title() {
		w.SetTitle(title)
	}
	w.keepSafe()
	setVisible(w.status.sample, w.training.left > longWork && !w.recipe().IsEventStudy())
	w.status.showWaiting(w.training.waiting())
	w.arrangeTabs()
	t := w.currentTab()
	for _, part := range t.parts {
		part.refresh()
	}
	t.pane.refresh()
}

func (w *Window) quit() {
	if w.writing > 0 {
		w.ask("A file is still being written", "Wait for it to finish, or stop it with Cancel in the status bar, and then quit.", action{"Close", nil})
		return
	}
	w.unlessUnsaved(func() {
		w.app.Preferences().SetFloat(widthKey, float64(w.Canvas().Size().Width))
		w.app.Preferences().SetFloat(heightKey, float64(w.Canvas().Size().Height))
		w.closed = true
		w.jobs.cancelAll()
		w.autosave.discard()
		w.Close()
	})
}
