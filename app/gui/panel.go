package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
)

// panel is controls that edit part of the recipe. It is rebuilt when what it
// shows changes from elsewhere, and not under the interactions of someone typing in it.
type panel struct {
	w       *Window
	content *fyne.Container
	// state spells out all that the controls show.
	state func(r recipe.Recipe) string
	build func(p *panel) []fyne.CanvasObject
	doc   *document.Document
	shown string

	helps     bool                 // the controls have their help beneath them
	withTweak func(*recipe.Recipe) // if set, is part of every tweak
}

func newPanel(w *Window, state func(recipe.Recipe) string, build func(*panel) []fyne.CanvasObject) *panel {
	return &panel{w: w, content: container.NewVBox(), state: state, build: build}
}

func (p *panel) refresh() {
	if state := p.state(p.w.doc.Recipe()); state != p.shown || p.doc != p.w.doc {
		p.shown, p.doc = state, p.w.doc
		widgets.SetContent(p.content, p.build(p)...)
	}
}

// helpButton returns the button that shows and hides the help.
func (p *panel) helpButton() *widget.Button {
	b := widgets.Tool("", theme.HelpIcon(), func() {
		p.helps = !p.helps
		widgets.SetContent(p.content, p.build(p)...)
	})
	if p.helps {
		b.Importance = widget.MediumImportance
	}
	return b
}

// tweak is Document.Edit for a change that the controls already show.
func (p *panel) tweak(topic string, change func(*recipe.Recipe)) {
	next := p.w.doc.Recipe().Edited(func(r *recipe.Recipe) {
		change(r)
		if p.withTweak != nil {
			p.withTweak(r)
		}
	})
	p.shown = p.state(next)
	p.w.doc.SetRecipe(topic, next)
}

// attempt is tweak for a change that may be wrong, in which case the recipe stays and the label says why.
func (p *panel) attempt(topic string, fault *widget.Label, change func(*recipe.Recipe) error) {
	err := p.w.doc.Recipe().Try(change)
	if widgets.ShowFault(fault, err); err == nil {
		p.tweak(topic, func(r *recipe.Recipe) { _ = change(r) })
	}
}

const sideWidth = 300
