package gui

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/ml/quantity"
)

// dataTab shows the table, and says which columns are the label and the features.
type dataTab struct {
	w       *Window
	columns *roleList
	forms   fyne.CanvasObject // in place of the columns, while a domain makes the rows
}

func (t *dataTab) build() *page {
	w := t.w
	about := newPanel(w, t.aboutState, t.aboutFile)
	setFeature := func(column string, on bool) { w.doc.SetFeatures([]string{column}, on) }
	t.columns = newRoleList(w.Canvas(), t.setRole, setFeature)
	cells := &dataGrid{w: w, grid: newGrid()}
	bar := newDataBar(w)
	task, result := taskLine{w}.panel(), newResultLine(w)
	parts := []refresher{about, t, cells, bar, task, result}
	var forms []fyne.CanvasObject
	for _, form := range gather(w.domains, extension.dataForms) {
		parts = append(parts, form)
		forms = append(forms, form.content)
	}
	t.forms = widgets.Scrolling(forms...)

	const aboveTable, aboveFigure = 0.56, 0.25 // the cells' share of the height
	pane := newPane(w, view.DataTab, true)
	split := pane.below(cells.Table, aboveTable)
	pane.chosen = func(k *view.Kind) {
		if k.IsFigure {
			split.SetOffset(aboveFigure)
		} else {
			split.SetOffset(aboveTable)
		}
	}
	side := container.NewBorder(about.content, nil, nil, nil, container.NewStack(t.columns.List, t.forms))
	main := container.NewBorder(bar.content, nil, nil, nil, split)
	top := container.NewVBox(container.NewBorder(nil, nil, nil, result.content, task.content), widget.NewSeparator())
	content := container.NewBorder(top, nil, nil, nil, widgets.WithSide(sideWidth+100, side, main))
	return &page{name: view.DataTab, pane: pane, parts: parts, content: content}
}

func (t *dataTab) refresh() {
	made, facts := t.w.domains.makeRows(), t.w.doc.Facts()
	widgets.SetVisible(t.forms, made)
	widgets.SetVisible(t.columns.List, !made)
	t.columns.show(facts.Table(), facts.Features)
}

func (t *dataTab) setRole(column string, q quantity.Quantity) {
	t.w.doc.Edit("", func(r *recipe.Recipe) { r.SetDataRole(column, q) })
}

func (t *dataTab) aboutState(recipe.Recipe) string {
	f := t.w.doc.Facts()
	return fmt.Sprintf("%p %p %p %v", f.Sheet, f.Rows, f.Split, f.Fault)
}

func (t *dataTab) aboutFile(*panel) []fyne.CanvasObject {
	w, f := t.w, t.w.doc.Facts()
	var credits fyne.CanvasObject
	if credit := w.doc.Recipe().Data.Credit(); credit != "" {
		credits = widgets.Tool("Credits…", nil, func() { w.dialogs.Inform("Credits", widgets.Paragraph(credit)) })
	}
	name := widgets.Heading(w.doc.Recipe().Data.FileName())
	objects := []fyne.CanvasObject{container.NewBorder(nil, nil, nil, credits, name)}
	if f.Sheet != nil {
		rows, columns := words.Count(f.Sheet.Rows, "row"), words.Count(len(f.Sheet.Columns), "column")
		objects = append(objects, widgets.Note(fmt.Sprintf("%s, %s. %s.", rows, columns, f.Sheet.Format)))
	}
	offers := gather(w.domains, func(d extension) []fyne.CanvasObject { return d.offer(f.Fault) })
	fault := widgets.Fault()
	if offers == nil {
		widgets.ShowFault(fault, f.Fault)
	}
	objects = append(objects, t.buttons(), fault)
	objects = append(objects, offers...)
	objects = append(objects, noteLabels(w, f.Warnings, 3)...)
	objects = append(objects, widget.NewSeparator())
	if w.domains.makeRows() {
		return objects
	}
	hint := widgets.Note("Tick the features, and correct any role that is wrong.")
	if control := (gridFeatures{w}).control(); control != nil {
		objects = append(objects, container.NewBorder(nil, nil, nil, container.NewCenter(control), hint))
	} else {
		objects = append(objects, hint)
	}
	return append(objects, groupControls{w}.ticks()...)
}

func (t *dataTab) buttons() fyne.CanvasObject {
	w := t.w
	buttons := container.NewHBox(
		widget.NewButton("Open…", w.chooseFile),
		widget.NewButton("Reading…", func() { reread(w, "data") }),
		widget.NewButton("Groups…", groupControls{w}.ask))
	for _, b := range gather(w.domains, extension.dataButtons) {
		buttons.Add(b.build(w))
	}
	if credit := w.doc.Recipe().Data.Credit(); credit != "" {
		show := func() { w.dialogs.Inform("Credits", widgets.Paragraph(credit)) }
		buttons.Add(widget.NewButtonWithIcon("Credits…", theme.InfoIcon(), show))
	}
	return buttons
}

// noteLabels shows the first notes, and a button for the rest.
func noteLabels(w *Window, notes []string, shown int) []fyne.CanvasObject {
	var objects []fyne.CanvasObject
	for _, note := range notes[:min(len(notes), shown)] {
		label := widgets.Note(widgets.Shorten(note, 240))
		label.Importance = widget.MediumImportance
		icon := widget.NewIcon(theme.NewWarningThemedResource(theme.WarningIcon()))
		objects = append(objects, container.NewBorder(nil, nil, icon, nil, label))
	}
	if len(notes) > shown {
		label := fmt.Sprintf("All %d notes…", len(notes))
		if shown == 0 {
			label = "How it was read: " + words.Count(len(notes), "note") + "…"
		}
		objects = append(objects, widgets.Tool(label, nil, func() {
			text := container.NewVScroll(widgets.Paragraph(strings.Join(notes, "\n")))
			text.SetMinSize(fyne.NewSize(0, 320))
			w.dialogs.Inform("Notes", text)
		}))
	}
	return objects
}
