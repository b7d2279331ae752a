package gui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/domain"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/view"
)

// sheetTab shows a sheet, with the list of its figures at the side.
type sheetTab struct {
	w      *Window
	pane   *pane
	list   *fyne.Container
	listed []string
}

func (t *sheetTab) build() *page {
	t.pane, t.list = newPane(t.w, view.SheetTab, false), container.NewVBox()
	t.pane.chosen = func(*view.Kind) { t.refresh() }
	hint := widgets.Note("“Add to sheet” on any figure puts it here. Click its name to change its options or its axes. " +
		"Export… shows the sheet as it will be printed.")
	side := widgets.Scrolling(widgets.Heading("Figures"), t.list, t.pane.options.content, hint)
	return &page{
		name: view.SheetTab, pane: t.pane, parts: []refresher{t}, applies: t.hasFigures,
		content: widgets.WithSide(sideWidth, side, t.pane.content),
	}
}

func (t *sheetTab) hasFigures() bool {
	r := t.w.doc.Recipe()
	return slices.ContainsFunc(t.pane.viewsOf(r, nil), func(v view.View) bool { return v.SheetFigures(r) != nil })
}

func (t *sheetTab) refresh() {
	figures := t.pane.current.SheetFigures(t.w.doc.Recipe())
	if slices.Equal(figures, t.listed) {
		return
	}
	t.listed = figures
	var rows []fyne.CanvasObject
	for i := range figures {
		rows = append(rows, t.row(figures, i))
	}
	widgets.SetContent(t.list, rows...)
}

// row returns the name of the i'th figure, which leads to it, and the buttons that move and remove it.
func (t *sheetTab) row(figures []string, i int) fyne.CanvasObject {
	arrange := func(figures []string) {
		t.w.doc.Edit("", func(r *recipe.Recipe) { t.pane.current.ArrangeSheet(r, figures) })
	}
	mover := func(icon fyne.Resource, to int) *widget.Button {
		b := widgets.Tool("", icon, func() {
			moved := slices.Clone(figures)
			moved[i], moved[to] = moved[to], moved[i]
			arrange(moved)
		})
		widgets.SetEnabled(b, to >= 0 && to < len(figures))
		return b
	}
	buttons := container.NewHBox(
		mover(theme.MoveUpIcon(), i-1),
		mover(theme.MoveDownIcon(), i+1),
		widgets.Tool("", theme.DeleteIcon(), func() { arrange(slices.Delete(slices.Clone(figures), i, i+1)) }))
	name := figures[i]
	if v, err := domain.Views.Figure(t.w.doc.Recipe(), name); err == nil {
		name = v.TitleOnSheet()
	}
	edit := widgets.Tool(widgets.Shorten(name, 16), theme.DocumentCreateIcon(), func() { t.w.showFigure(figures[i]) })
	edit.Alignment = widget.ButtonAlignLeading
	return container.NewBorder(nil, nil, nil, buttons, edit)
}

// addToSheet puts the figure that shows, as it is zoomed, on the sheet that was last looked at.
func (p *pane) addToSheet() {
	if p.shown.Figure == nil || p.current.Kind == view.Sheet {
		p.w.status.say("There is no figure here to add to the sheet.")
		return
	}
	zoom := recipe.Settings{}
	x, y := p.shown.Figure.Axes(0, p.view.view)
	if _, zoomed := p.view.view[x.Link]; zoomed {
		zoom[view.XKeys.Range] = []float64{x.Min, x.Max}
	}
	if _, zoomed := p.view.view[y.Link]; zoomed {
		zoom[view.YKeys.Range] = []float64{y.Min, y.Max}
	}
	sheet, err := domain.Views.Figure(p.w.doc.Recipe(), p.w.page(view.SheetTab).pane.current.Name)
	if err != nil { // a copy of it has been removed
		sheet, _ = domain.Views.Figure(p.w.doc.Recipe(), view.Sheet.Name)
	}
	next := p.w.doc.Recipe().Edited(func(r *recipe.Recipe) { err = sheet.AddToSheet(r, p.current, zoom) })
	if err != nil {
		p.w.showError(err)
		return
	}
	p.w.doc.SetRecipe("", next)
	p.w.status.say(fmt.Sprintf("It is figure %d on the Sheet tab.", len(sheet.SheetFigures(next))))
}
