package gui

import (
	"slices"

	"ecotone/app/archive"
	"ecotone/app/document"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/view"
	"ecotone/ml/read"
)

// host is the window as its session sees it. It implements document.Host.
type host struct{ w *Window }

func (h host) Opened(d *document.Document) {
	w := h.w
	w.doc = d
	w.setMenu()
	for _, p := range w.pages {
		for _, pane := range p.panes() {
			pane.clear()
		}
	}
	w.welcome.Hide()
	w.tabs.Show()
	w.status.say("")
	if d.Facts().Fault != nil {
		w.current = w.page(w.domains.firstTab(d))
	} else if w.current.applies != nil && !w.current.applies() {
		w.current = w.page(view.DataTab)
	}
}

func (h host) Changed() { h.w.refresh() }

func (h host) Progress(label string, done float64) { h.w.status.showProgress(label, done) }

func (h host) UsedFile(path string) {
	h.w.files.remember(path)
	h.w.setMenu()
}

func (h host) Say(message string) { h.w.status.say(message) }

func (h host) Warn(message string, err error) { h.Say(message + " " + widgets.Sentence(err)) }

func (h host) ShowError(err error) { h.w.showError(err) }

func (h host) Ask(title, message string, choices ...document.Choice) {
	actions := make([]widgets.Action, len(choices))
	for i, c := range choices {
		actions[i] = widgets.Action(c)
	}
	h.w.dialogs.Ask(title, message, actions...)
}

func (h host) AskAbout(title string, err error, choices ...document.Choice) {
	h.Ask(title, widgets.Sentence(err), choices...)
}

func (h host) AskWhereToSave(name string, save func(path string)) {
	h.w.files.chooseToWrite(destination{
		title: "Save the study", verb: "Save", name: name, extension: always(archive.Extension), write: save,
	})
}

func (h host) AskHowToRead(err error, tried recipe.Source, retry func(read.Options)) {
	options := widgets.Action{Label: "Reading options…", Do: func() { askReading(h.w, tried, retry) }}
	h.w.dialogs.Ask("The file cannot be read", widgets.Sentence(err), options, widgets.Action{Label: "Close"})
}

func (h host) Claims(source recipe.Source, facts document.Facts) bool {
	return slices.ContainsFunc(h.w.domains, func(d extension) bool { return d.claims(source, facts) })
}
