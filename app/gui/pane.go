package gui

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/gui/widgets"
	"ecotone/app/study"
	"ecotone/app/study/figures"
	"ecotone/plots"
)

// pane shows one of a tab's figures or tables, or says why it cannot.
type pane struct {
	w       *Window
	content *fyne.Container
	top     *fyne.Container // the switcher and the options, above the figure
	options *optionsForm

	kinds    []*figures.Kind
	kind     *figures.Kind
	switcher *fyne.Container
	chosen   func(*figures.Kind) // if set, is told when the kind changes

	view    *figureView
	grid    *grid
	notice  *fyne.Container
	waiting bool // the notice is that training is under way
	zoom    []*widget.Button
	exports *widget.Button
	tools   *fyne.Container
	tool    *widget.Select
	toolBox *fyne.Container // shown where a figure takes outlines

	building  document.Lane
	shown     built              // empty while out of date
	target    *study.Study       // of the last build
	selection *figures.Selection // likewise
	again     bool               // results arrived during it
	settled   *study.Study       // for which nothing more will change
}

// built is what a kind gave for a study.
type built struct {
	input   *figures.Input
	figure  *plots.Figure
	listing *study.Listing
}

// newPane returns the pane of a tab's kinds.
// Their options lie above the figure if inline, and are otherwise the tab's to place.
func newPane(w *Window, name figures.Tab, inline bool) *pane {
	p := &pane{
		w:        w,
		kinds:    figures.Select(func(k *figures.Kind) bool { return k.Tab == name }),
		options:  newOptionsForm(w, inline),
		switcher: container.NewHBox(),
		grid:     newGrid(),
		notice:   container.NewCenter(),
	}
	p.kind = p.kinds[0]
	p.view = newFigureView(w, p.explain)
	tools := []string{string(panTool), string(boxTool), string(lassoTool)}
	p.tool = widgets.Select(tools, string(panTool), func(name string) { p.view.tool = tool(name) })
	p.toolBox = widgets.FixedWidth(84, p.tool)
	p.zoom = []*widget.Button{
		widgets.Tool("Axes…", theme.DocumentCreateIcon(), p.askAxes),
		widgets.Tool("Reset", theme.ZoomFitIcon(), p.reset),
	}
	p.exports = widgets.Tool("Export…", theme.DocumentSaveIcon(), p.export)
	p.top = container.NewVBox()
	if len(p.kinds) > 1 {
		p.top.Add(container.NewHScroll(p.switcher))
	}
	if inline {
		p.top.Add(p.options.content)
	}
	p.tools = container.NewHBox(p.toolBox, p.zoom[0], p.zoom[1], p.exports)
	bottom := container.NewBorder(nil, nil, nil, p.tools, p.view.readout.label)
	p.content = container.NewBorder(p.top, bottom, nil, nil, container.NewStack(p.view, p.grid.Table, p.notice))
	p.clear()
	return p
}

// below returns a split with the pane beneath something else, and a button that gives the pane all the room.
func (p *pane) below(top fyne.CanvasObject, offset float64) *container.Split {
	split := container.NewVSplit(top, p.content)
	split.Offset = offset
	p.tools.Add(widgets.Tool("Enlarge", theme.ViewFullScreenIcon(), func() {
		widgets.SetVisible(top, !top.Visible())
		split.Refresh()
	}))
	return split
}

// takeSwitcher removes the row of buttons that choose the figure, for the tab to place elsewhere.
func (p *pane) takeSwitcher() fyne.CanvasObject {
	row := p.top.Objects[0]
	p.top.Remove(row)
	return row
}

// clear empties the pane, as for another document or another kind.
func (p *pane) clear() {
	p.building.Stop()
	p.settled = nil
	p.toolBox.Hide()
	p.setShown(built{})
	p.view.setFigure(nil)
	p.options.show(p.kind, nil)
	p.display(nil)
	var buttons []fyne.CanvasObject
	for _, k := range p.kinds {
		b := widgets.Tool(k.Title, nil, func() { p.choose(k) })
		if k == p.kind {
			b.Importance = widget.HighImportance
		}
		buttons = append(buttons, b)
	}
	widgets.SetContent(p.switcher, buttons...)
}

func (p *pane) choose(k *figures.Kind) {
	if p.kind = k; p.chosen != nil {
		p.chosen(k)
	}
	p.clear()
	p.refresh()
}

// display shows one of the view, the grid and the notice, or none.
func (p *pane) display(o fyne.CanvasObject) {
	for _, other := range []fyne.CanvasObject{p.view, p.grid.Table, p.notice} {
		widgets.SetVisible(other, other == o)
	}
	widgets.Relayout(p.content)
}

func (p *pane) setShown(b built) {
	p.shown, p.view.hands = b, figures.Hands{}
	if b.figure != nil {
		p.view.hands = b.input.Hands
		if b.input.Hands.Draws && !p.toolBox.Visible() {
			p.tool.SetSelected(string(lassoTool))
		}
		widgets.SetVisible(p.toolBox, b.input.Hands.Outline != nil)
		widgets.Relayout(p.content)
	}
	widgets.SetEnabled(p.exports, b.figure != nil || b.listing != nil)
	for _, button := range p.zoom {
		widgets.SetVisible(button, p.kind.Draw != nil)
		widgets.SetEnabled(button, b.figure != nil)
	}
}

func (p *pane) refresh() {
	if p.content.Hidden {
		return
	}
	s, kind, selection := p.w.doc.Study(), p.kind, p.w.doc.Selection()
	if s == p.settled && (selection == p.selection || !kind.Linked) {
		return
	}
	// Results may arrive faster than a figure is built, and starting afresh for each would never end.
	if p.again = p.building.Busy() && s == p.target; p.again {
		return
	}
	p.settled, p.target, p.selection = nil, s, selection
	if p.shown.input != nil && !p.shown.input.Study.Is(s) {
		p.setShown(built{})
		// Most results come back before the eye could see them fade.
		p.w.jobs.After(document.Tick, func() {
			if p.shown.input == nil {
				p.view.dim()
				p.grid.Hide()
			}
		})
	}
	work := func(ctx context.Context) (built, error) { return build(ctx, kind, s.Idle(), selection) }
	document.Start(p.w.jobs, &p.building, "Drawing", work, func(b built, err error) {
		if p.again {
			defer p.refresh()
		}
		if b.input != nil {
			p.options.show(kind, b.input.Options)
		}
		if err != nil {
			p.explain(err)
			return
		}
		if !b.input.Unfinished {
			p.settled = s
		}
		if p.setShown(b); b.figure != nil {
			p.display(p.view)
			p.view.setFigure(b.figure)
		} else {
			p.grid.showListing(*b.listing)
			p.display(p.grid.Table)
		}
	})
}

func build(ctx context.Context, kind *figures.Kind, s *study.Study, selection *figures.Selection) (b built, err error) {
	if b.input, err = kind.Prepare(ctx, s); err != nil {
		return b, err
	}
	if b.input.Selection = selection; kind.Draw != nil {
		b.figure, err = kind.Build(ctx, b.input)
		return b, err
	}
	listing, err := kind.List(ctx, b.input)
	b.listing = &listing
	return b, err
}

// explain says why there is nothing to show, and offers what would mend that.
func (p *pane) explain(err error) {
	p.setShown(built{})
	waiting := errors.Is(err, study.ErrPending) && p.w.doc.Training().Busy()
	if waiting && p.view.Visible() {
		return // the old picture fades, and keeps its zoom
	}
	remedy := remedyFor(p.w, p.kind.Tab, p.w.log.record(err))
	if waiting && p.waiting && p.notice.Visible() {
		return // it says so already
	}
	p.waiting = waiting
	text := widgets.Paragraph(remedy.message)
	text.Alignment = fyne.TextAlignCenter
	row := container.NewHBox(layout.NewSpacer())
	for i, a := range remedy.actions {
		b := widget.NewButton(a.Label, a.Do)
		if i == 0 {
			b.Importance = widget.HighImportance
		}
		row.Add(b)
	}
	row.Add(layout.NewSpacer())
	widgets.SetContent(p.notice, container.NewVBox(widgets.FixedWidth(min(480, p.content.Size().Width-20), text), row))
	p.view.dim()
	p.display(p.notice)
}

func (p *pane) export() {
	switch {
	case p.shown.figure != nil:
		exports{p.w}.figure(p.kind.Name, p.shown.figure, p.view.view)
	case p.shown.listing != nil:
		exports{p.w}.listing(p.kind.Name, *p.shown.listing)
	default:
		p.w.status.say("There is nothing here to export yet.")
	}
}
