package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/study/recipe"
)

// panel is controls that edit part of the recipe. It is rebuilt when what it
// shows changes from elsewhere, and not under the hands of someone typing in it.
type panel struct {
	w       *Window
	content *fyne.Container
	// state spells out all that the controls show.
	state func(r recipe.Recipe) string
	build func(p *panel) []fyne.CanvasObject
	doc   *document
	shown string
}

func (w *Window) newPanel(state func(recipe.Recipe) string, build func(*panel) []fyne.CanvasObject) *panel {
	return &panel{w: w, content: container.NewVBox(), state: state, build: build}
}

func (p *panel) refresh() {
	if state := p.state(p.w.recipe()); state != p.shown || p.doc != p.w.doc {
		p.shown, p.doc = state, p.w.doc
		setContent(p.content, p.build(p)...)
	}
}

// tweak is Window.edit for a change that the controls already show.
func (p *panel) tweak(topic string, change func(*recipe.Recipe)) {
	next := p.w.recipe().Edited(change)
	p.shown = p.state(next)
	p.w.adopt(topic, p.w.doc.study.With(next))
}

// attempt is tweak for a change that may be wrong, in which case the recipe stays and the label says why.
func (p *panel) attempt(topic string, fault *widget.Label, change func(*recipe.Recipe) error) {
	err := p.w.recipe().Try(change)
	if showFault(fault, err); err == nil {
		p.tweak(topic, func(r *recipe.Recipe) { _ = change(r) })
	}
}

const sideWidth = 290

// withSide lays out a tab: controls in a narrow panel, and the rest for what they control.
func withSide(width float32, side, main fyne.CanvasObject) fyne.CanvasObject {
	return container.NewBorder(nil, nil, container.NewHBox(fixedWidth(width, side), widget.NewSeparator()), nil, main)
}

// scrolling stacks controls, with room for a scroll bar.
func scrolling(objects ...fyne.CanvasObject) fyne.CanvasObject {
	return container.NewVScroll(container.New(layout.NewCustomPaddedLayout(4, 4, 2, 8), container.NewVBox(objects...)))
}
