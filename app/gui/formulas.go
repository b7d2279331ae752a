package gui

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ecotone/app/document"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml/formula"
	"ecotone/ml/names"
)

// columnMaker adds columns to the data by formulas, and merges its classes.
type columnMaker struct{ w *Window }

// newDataBar returns the bar above the table and the figures of the data, which chooses its rows and adds to it.
func newDataBar(w *Window) *panel {
	return newFilterBar(w, dataTarget(w), menuButton{"Columns", columnMaker{w}.items})
}

func (m columnMaker) items() []*fyne.MenuItem {
	data := m.w.doc.Recipe().Data
	items := []*fyne.MenuItem{fyne.NewMenuItem("New Column by a Formula…", func() { m.askFormula(len(data.Columns)) })}
	for i, c := range data.Columns {
		remove := func() { m.w.doc.Edit("", func(r *recipe.Recipe) { r.RemoveColumn(i) }) }
		items = append(items, &fyne.MenuItem{
			Label: widgets.Shorten(c.Name+" = "+c.Formula, 50),
			ChildMenu: fyne.NewMenu("",
				fyne.NewMenuItem("Edit…", func() { m.askFormula(i) }), fyne.NewMenuItem("Remove", remove)),
		})
	}
	merge := fyne.NewMenuItem("Merge Classes…", m.askMerge)
	merge.Disabled = m.w.doc.Facts().Rows == nil || m.w.domains.makeRows()
	items = append(items, fyne.NewMenuItemSeparator(), merge)
	for _, name := range slices.Sorted(maps.Keys(data.Merge)) {
		label := widgets.Shorten("Split "+name+" into "+words.List(data.Merge[name]), 50)
		split := func() { m.w.doc.Edit("", func(r *recipe.Recipe) { delete(r.Data.Merge, name) }) }
		items = append(items, fyne.NewMenuItem(label, split))
	}
	return items
}

// askFormula asks for formula i of the data, which is a new one if that is past the last.
func (m columnMaker) askFormula(i int) {
	w := m.w
	columns := slices.Clone(w.doc.Recipe().Data.Columns)
	if i == len(columns) {
		columns = append(columns, recipe.Column{})
	}
	name, text := widgets.Entry(columns[i].Name, nil), widgets.Entry(columns[i].Formula, nil)
	text.PlaceHolder = "such as log10(Nb / Y)"
	if columns[i].Name != "" { // other parts of the recipe may name it
		name.Disable()
	}
	insert := menuButton{"Column", func() []*fyne.MenuItem {
		var all []string
		if sheet := w.doc.Facts().Table(); sheet != nil {
			all = sheet.Names()
		}
		return widgets.MenuItems(all, strings.Clone, func(column string) {
			w.Canvas().Focus(text)
			for _, r := range formula.Name(column) {
				text.TypedRune(r)
			}
		})
	}}
	content := container.NewVBox(
		widgets.Labelled("Name", name),
		widgets.Labelled("Formula", container.NewBorder(nil, nil, nil, insert.build(w), text)),
		widgets.Note(`Use + - * / ^, sqrt, ln, log10, abs, min, max, year and month. `+
			`x > 5 ? "deep" : "shallow" chooses, and x ?? y fills the gaps of x. New data gets the column too.`))
	var checking document.Lane
	submit := w.dialogs.SlowForm("A column by a formula", "Apply", content, func(answer widgets.Answer) {
		edited := slices.Clone(columns)
		edited[i] = recipe.Column{Name: strings.TrimSpace(name.Text), Formula: strings.TrimSpace(text.Text)}
		dataTarget(w).try(w, &checking, func(r *recipe.Recipe) { r.Data.Columns = edited }, answer)
	})
	text.OnSubmitted = func(string) { submit() }
	if name.Disabled() {
		w.Canvas().Focus(text)
	} else {
		w.Canvas().Focus(name)
	}
}

// askMerge asks for some classes, and a name for them together.
func (m columnMaker) askMerge() {
	w, rows := m.w, m.w.doc.Facts().Rows
	if rows == nil {
		return
	}
	var chosen []string
	name := widgets.Entry("", nil)
	labels := names.Of(rows.Classes, func(c study.Class) string { return c.Label })
	picker := widgets.Picker(w.Canvas(), labels, nil, "none", func(ticked []string) {
		chosen = ticked
		name.SetPlaceHolder(widgets.Shorten(strings.Join(chosen, "+"), 40))
	})
	content := container.NewVBox(widgets.Labelled("Classes", picker), widgets.Labelled("Name", name))
	w.dialogs.Form("Merge classes", "Merge", content, func() (func(), error) {
		if len(chosen) < 2 || len(chosen) == len(labels) {
			return nil, errors.New("tick two or more classes, and leave at least one")
		}
		merged := strings.TrimSpace(name.Text)
		if merged == "" {
			merged = name.PlaceHolder
		}
		merge := func(r *recipe.Recipe) { r.Data.MergeClasses(merged, chosen) }
		return func() { w.doc.Edit("", merge) }, w.doc.Recipe().Edited(merge).Check()
	})
}
