package gui

import (
	"context"
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/domain"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/ml/names"
)

// pane shows one of a tab's figures or tables, or says why it cannot.
type pane struct {
	w       *Window
	content *fyne.Container
	top     *fyne.Container // the bar and the options, above the figure
	body    *fyne.Container // the figure, the table or the notice
	options *optionsForm

	tab      view.Tab
	views    []view.View // that the tab has
	current  view.View
	switcher *widgets.Switcher
	barEnd   *fyne.Container  // holds the tools, unless the pane keeps them
	bar      *fyne.Container  // the switcher and the tools
	chosen   func(*view.Kind) // if set, is told when the view changes

	displayed func()         // if set, is told when a figure, a table or a notice takes its place
	noted     func([]string) // if set, is told the notes of each figure or table that is built

	view    *figureView
	grid    *grid
	notice  *fyne.Container
	waiting bool // the notice is that training is under way
	zoom    []*widget.Button
	exports *widget.Button
	adds    *widget.Button // to the sheet
	copies  *widget.Button
	tools   *fyne.Container
	tool    *widget.Select
	toolBox *fyne.Container // shown where a figure takes outlines

	building  document.Lane
	shown     built           // empty while out of date
	target    *study.Study    // of the last build
	selection *view.Selection // likewise
	again     bool            // results arrived during it
	settled   *study.Study    // for which nothing more will change
}

// built is what a view gave for a study.
type built struct {
	prepared *view.Prepared // nil if the view does not apply
	view.Output
	notes []string
}

// newPane returns the pane of a tab's kinds.
// Their options lie above the figure if inline, and are otherwise the tab's to place.
func newPane(w *Window, name view.Tab, inline bool) *pane {
	p := &pane{
		w:        w,
		tab:      name,
		options:  newOptionsForm(w, inline),
		switcher: widgets.NewSwitcher(w.Canvas()),
		grid:     newGrid(),
		notice:   container.NewCenter(),
	}
	p.views = p.viewsOf(recipe.Recipe{}, nil)
	p.current = p.views[0]
	p.view = newFigureView(w, p.explain)
	tools := []string{string(panTool), string(boxTool), string(lassoTool)}
	p.tool = widgets.Select(tools, string(panTool), func(name string) { p.view.tool = tool(name) })
	p.toolBox = widgets.FixedWidth(84, p.tool)
	p.zoom = []*widget.Button{
		widgets.Tool("Axes…", theme.DocumentCreateIcon(), p.askAxes),
		widgets.Tool("Reset", theme.ZoomFitIcon(), p.reset),
	}
	p.adds = widgets.Tool("Add to sheet", theme.ContentAddIcon(), p.addToSheet)
	p.exports = widgets.Tool("Export…", theme.DocumentSaveIcon(), p.export)
	p.copies = widgets.Tool("Copy", theme.ContentCopyIcon(), p.copy)
	p.tools = container.NewHBox(p.toolBox, p.zoom[0], p.zoom[1], p.adds, p.copies, p.exports)
	p.bar = p.newBar()
	p.top = container.NewVBox(p.bar)
	if inline {
		p.top.Add(p.options.content)
	}
	p.body = container.NewStack(p.view, p.grid.Table, p.notice)
	p.content = container.NewBorder(p.top, nil, nil, nil, p.body)
	p.clear()
	return p
}

// below returns a split with the pane beneath something else.
func (p *pane) below(top fyne.CanvasObject, offset float64) *container.Split {
	split := container.NewVSplit(top, p.content)
	split.Offset = offset
	return split
}

// clear empties the pane, as for another document or another view.
func (p *pane) clear() {
	p.building.Stop()
	p.settled = nil
	p.toolBox.Hide()
	p.setShown(built{})
	p.view.setFigure(nil)
	p.options.show(p.current, nil)
	p.display(nil)
	p.showSwitcher()
}

// showSwitcher offers the tab's views. A sheet's copy is reached from the sheet, and is there only while it shows.
func (p *pane) showSwitcher() {
	views := slices.DeleteFunc(slices.Clone(p.views), func(v view.View) bool { return v.IsForSheet() && v != p.current })
	p.switcher.Show(names.Of(views, view.View.Title), slices.Index(views, p.current), func(i int) { p.choose(views[i]) })
}

// viewsOf returns the tab's views that are offered for a sheet, or all of them if that is nil.
func (p *pane) viewsOf(r recipe.Recipe, sheet *study.Sheet) []view.View {
	return domain.Views.Select(r, func(v view.View) bool {
		isHere := v.Kind.Tab == p.tab || v.Kind.AlsoOn == p.tab && len(r.Apply) > 0
		return isHere && (sheet == nil || v.Kind.Offered == nil || v.Kind.Offered(r, sheet))
	})
}

// followViews keeps the switcher up to date with the figures that are offered, and their copies.
func (p *pane) followViews() {
	views := p.viewsOf(p.w.doc.Recipe(), p.w.doc.Facts().Table())
	if len(views) == 0 || slices.Equal(views, p.views) {
		return
	}
	p.views = views
	if !slices.Contains(views, p.current) {
		sameKind := slices.IndexFunc(views, func(v view.View) bool { return v.Kind == p.current.Kind })
		p.choose(views[max(sameKind, 0)])
	}
	p.showSwitcher()
	widgets.Relayout(p.content)
}

func (p *pane) choose(v view.View) {
	p.current = v
	if p.chosen != nil {
		p.chosen(v.Kind)
	}
	p.clear()
	p.refresh()
}

// display shows one of the view, the grid and the notice, or none.
func (p *pane) display(o fyne.CanvasObject) {
	for _, other := range []fyne.CanvasObject{p.view, p.grid.Table, p.notice} {
		widgets.SetVisible(other, other == o)
	}
	widgets.SetVisible(p.tools, o != p.notice)
	widgets.Relayout(p.bar)
	widgets.Relayout(p.content)
	if p.displayed != nil {
		p.displayed()
	}
}

func (p *pane) setShown(b built) {
	p.shown = b
	drew := p.view.interactions.Draws
	p.view.interactions = b.Interactions
	if b.Figure != nil {
		if b.Interactions.Draws && !drew {
			p.tool.SetSelected(string(lassoTool))
		}
		widgets.SetVisible(p.toolBox, b.Interactions.Outline != nil || b.Interactions.Line != nil)
		widgets.Relayout(p.content)
	}
	widgets.SetEnabled(p.exports, b.Figure != nil && !b.Rough || b.Listing != nil)
	widgets.SetVisible(p.copies, !p.current.Kind.IsFigure)
	widgets.SetEnabled(p.copies, b.Listing != nil)
	widgets.SetVisible(p.adds, p.current.Kind.IsFigure && p.tab != view.SheetTab && p.tab != view.PlaceTab)
	widgets.SetEnabled(p.adds, b.Figure != nil)
	for _, button := range p.zoom {
		widgets.SetVisible(button, p.current.Kind.IsFigure)
		widgets.SetEnabled(button, b.Figure != nil)
	}
	if p.tab == view.SheetTab { // each of its figures has axes of its own
		p.zoom[0].Hide()
	}
}

func (p *pane) refresh() {
	if p.content.Hidden {
		return
	}
	p.followViews()
	s, v, selection := p.w.doc.Study(), p.current, p.w.doc.Selection()
	if s == p.settled && (selection == p.selection || !v.Kind.Linked) {
		return
	}
	// Results, or the edits of a drag, may arrive faster than a figure is built, and starting afresh for each would
	// never end.
	p.again = p.building.Busy() && (s == p.target || p.w.doc.Dragging())
	if p.again {
		return
	}
	p.settled = nil
	p.target = s
	p.selection = selection
	if p.shown.prepared != nil && !p.shown.prepared.Study.Is(s) {
		p.setShown(built{})
		// Most results come back before the eye could see them fade.
		p.w.jobs.After(document.Tick, func() {
			if p.shown.prepared == nil && !p.w.doc.Dragging() {
				p.view.dim()
				p.grid.Hide()
			}
		})
	}
	work := func(ctx context.Context) (built, error) { return build(ctx, v, s.Idle(), selection) }
	document.Start(p.w.jobs, &p.building, "Drawing", work, p.show)
}

func (p *pane) show(b built, err error) {
	if p.again {
		defer p.refresh()
	}
	if b.prepared != nil {
		p.options.show(p.current, b.prepared.Options)
	}
	if p.noted != nil && !errors.Is(err, context.Canceled) {
		p.noted(b.notes)
	}
	if err != nil {
		p.explain(err)
		return
	}
	if b.Rough && !p.again {
		document.Start(p.w.jobs, &p.building, "Sharpening", b.sharpened, p.show)
	}
	if !b.Unfinished && !b.Rough {
		p.settled = p.target
	}
	p.setShown(b)
	if b.Figure != nil {
		p.display(p.view)
		p.view.setFigure(b.Figure)
	} else {
		p.grid.showListing(*b.Listing)
		p.display(p.grid.Table)
	}
}

func build(ctx context.Context, v view.View, s *study.Study, selection *view.Selection) (b built, err error) {
	if b.prepared, err = v.Prepare(ctx, s, selection); err != nil {
		return b, err
	}
	out, err := b.prepared.Sketch(ctx)
	if err == nil {
		b.Output = *out
	}
	b.notes = append(domain.Views.Notes(ctx, s, v.Kind), b.prepared.Notes...) // which may explain a failure
	return b, err
}

// sharpened builds in full what was only sketched.
func (b built) sharpened(ctx context.Context) (built, error) {
	out, err := b.prepared.Build(ctx)
	if err == nil {
		b.Output = *out
	}
	return b, err
}

func (p *pane) export() {
	switch {
	case p.shown.Figure != nil && !p.shown.Rough:
		exports{p.w}.figure(p.current, p.shown.Output, p.view.view)
	case p.shown.Listing != nil:
		exports{p.w}.listing(p.current.Name, *p.shown.Listing)
	default:
		p.w.status.say("There is nothing here to export yet.")
	}
}

func (p *pane) copy() {
	if p.shown.Listing == nil {
		p.w.status.say("There is no table here to copy.")
		return
	}
	clipboard{p.w}.copy(p.shown.Listing.Table())
}
