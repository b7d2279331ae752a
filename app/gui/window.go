// Package gui is Ecotone's window. It shows a document and edits its recipe, and computes nothing itself.
//
// The shell is the window with its menu, status bar and welcome view. Each tab_*.go builds a tab that any study has.
// Each domain_*.go adds what belongs to one field of science, and is reached only through the list in domains.go.
//
// Everything here runs on the UI thread, except the work functions passed to document.Start, which must not touch
// widgets or the Window's fields.
package gui

import (
	"context"
	"errors"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ecotone/app/document"
	"ecotone/app/domain"
	"ecotone/app/gui/theme"
	"ecotone/app/gui/widgets"
)

// Window is the main window.
type Window struct {
	fyne.Window
	app     fyne.App
	home    string // the folder of its own files
	session *document.Session
	jobs    *document.Jobs
	doc     *document.Document // nil until something is opened
	domains domains

	dialogs widgets.Dialogs
	files   *fileDialogs
	copying document.Lane
	log     crashLog

	status  *statusBar
	welcome *fyne.Container
	tabs    *container.AppTabs
	pages   []*page // all of them, whether or not they apply to the study
	current *page
}

// The preferences that hold the size of the window.
const (
	widthKey  = "window.width"
	heightKey = "window.height"
)

// New builds the window, which keeps its own files in the folder home. dispatch must run a function on the UI thread.
func New(a fyne.App, home string, dispatch func(func())) *Window {
	w := &Window{Window: a.NewWindow("Ecotone"), app: a, home: home, tabs: container.NewAppTabs(), welcome: container.NewStack()}
	theme.Apply(a)
	w.session = document.NewSession(host{w}, filepath.Join(home, "recovery"), dispatch)
	w.jobs = w.session.Jobs
	w.domains = newDomains(w)
	w.dialogs = widgets.Dialogs{Window: w.Window}
	w.files = &fileDialogs{w: w}
	w.log = crashLog{path: filepath.Join(home, "ecotone.log")}
	w.status = newStatusBar(w)

	w.pages = buildPages(w)
	for _, p := range w.pages {
		p.item = container.NewTabItem(string(p.name), widgets.TabContent(p.content))
		p.colors = theme.Figures()
	}
	w.current = w.pages[0]
	a.Settings().AddListener(func(fyne.Settings) { w.current.colors = theme.Figures() })
	w.tabs.Hide()
	w.showWelcome()
	w.SetContent(container.NewBorder(nil, w.status.content, nil, nil, container.NewStack(w.tabs, w.welcome)))
	w.setMenu()
	menus{w}.bindClipboard()
	w.SetOnDropped(func(_ fyne.Position, files []fyne.URI) { w.drop(files) })
	w.SetCloseIntercept(w.quit)
	w.SetMaster()
	width := a.Preferences().FloatWithFallback(widthKey, 1200)
	height := a.Preferences().FloatWithFallback(heightKey, 680)
	w.Resize(fyne.NewSize(float32(width), float32(height)))
	return w
}

// Open opens a data file, a recipe or a study in place of the open one. If it cannot, the open one stays.
func (w *Window) Open(path string) { w.session.Open(path) }

// OfferRecovery asks whether to bring back work that a crash or a kill left unsaved, and calls otherwise if it is not.
func (w *Window) OfferRecovery(otherwise func()) { w.session.OfferRecovery(otherwise) }

// LogCrashes makes a crash that ends the program leave its trace in the log.
func (w *Window) LogCrashes() error { return w.log.catchCrashes() }

// BeforeEscape must be called as Escape is pressed, so that it closes a dialog whatever has the focus there.
func (w *Window) BeforeEscape() { w.dialogs.BeforeEscape() }

func (w *Window) chooseFile() {
	w.files.chooseToOpen("Open a data file, recipe or study", w.Open, ourFiles, dataFiles, studyFiles)
}

func (w *Window) drop(files []fyne.URI) {
	if len(files) > 0 {
		w.receive(files[0].Path())
	}
}

// receive opens a file that was dropped or pasted: as what the tab that shows is waiting for, or else as Open does.
func (w *Window) receive(path string) {
	if w.doc == nil || !domain.IsData(path) || w.currentTab().drop == nil {
		w.Open(path)
		return
	}
	w.currentTab().drop(path)
}

// showError shows an error, unless it is nil or the person's own cancellation.
func (w *Window) showError(err error) {
	if err != nil && !errors.Is(err, context.Canceled) {
		w.dialogs.Ask("That did not work", widgets.Sentence(w.log.record(err)), widgets.Action{Label: "Close"})
	}
}

// refresh brings what shows up to date with the document.
func (w *Window) refresh() {
	if w.doc == nil {
		return
	}
	title := w.doc.Name()
	if w.doc.Unsaved() {
		title += " •"
	}
	title += " – Ecotone"
	if title != w.Title() {
		w.SetTitle(title)
	}
	w.followTabs()
	w.followTheme()
	w.status.refresh()
	w.currentTab().refresh()
}

func (w *Window) quit() {
	w.session.Quit(func() {
		size := w.Canvas().Size()
		w.app.Preferences().SetFloat(widthKey, float64(size.Width))
		w.app.Preferences().SetFloat(heightKey, float64(size.Height))
		w.Close()
	})
}
