package gui

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/view"
	"ecotone/ml/quantity"
)

// matchForm is the dialog in which a person corrects how a model reads a file.
type matchForm struct {
	in       shownInput
	settings recipe.Apply // as they stand in the form
	fixed    bool         // the table is part of the study, and cannot be read again in other units
}

// The choices that leave a column, or its unit, to the program.
const (
	foundColumn = "Find it"
	statedUnit  = "As read"
)

// askMatch lets a person say which column of a file holds each feature, in what unit, and which rows to use.
func askMatch(w *Window, in shownInput) {
	i := in.index
	r := w.doc.Recipe().Edited(func(*recipe.Recipe) {})
	f := &matchForm{in: in, settings: r.Apply[i], fixed: w.doc.Study().Holds(r.Apply[i].Source)}
	f.settings.Match = orEmpty(f.settings.Match)
	f.settings.Units = orEmpty(f.settings.Units)

	field := func(text *string, hint string) *widgets.Field {
		entry := widgets.Entry(*text, func(typed string) { *text = typed })
		entry.PlaceHolder = hint
		return entry
	}
	form := widget.NewForm(
		widget.NewFormItem("Name", field(&f.settings.Name, f.settings.FileName())),
		widget.NewFormItem("Only where", field(&f.settings.Where, "such as Latitude > 30")))
	if in.IsAveraged() {
		form.Append("Years to average", field(&f.settings.Period, "all, or such as 1991-2020"))
	}
	features := widget.NewList(func() int { return len(in.Model.Schema) }, f.newRow, f.showRow)
	features.HideSeparators = true
	features.OnSelected = func(int) { features.UnselectAll() }
	roles := newRoleList(w.Canvas(), func(column string, q quantity.Quantity) { f.settings.SetRole(column, q) }, nil)
	roles.show(in.Sheet, nil)
	room := new(canvas.Rectangle)
	room.SetMinSize(fyne.NewSize(0, 280))
	header := container.NewGridWithColumns(3, widgets.Note("Feature"), widgets.Note("Column"), widgets.Note("Its unit"))
	tabs := container.NewAppTabs(
		container.NewTabItem("Features", container.NewBorder(header, nil, nil, nil, features)),
		container.NewTabItem("Roles", roles.List))
	content := container.NewBorder(form, nil, nil, nil, container.NewStack(room, tabs))
	w.dialogs.Form("How to read "+in.Title, "Apply", content, func() (func(), error) {
		edit := func(r *recipe.Recipe) { view.ReplaceApplied(r, i, f.settings) }
		return func() { w.doc.Edit("", edit) }, w.doc.Recipe().Edited(edit).Check()
	})
}

func orEmpty(m map[string]string) map[string]string {
	if m == nil {
		return map[string]string{}
	}
	return m
}

func (f *matchForm) newRow() fyne.CanvasObject {
	return container.NewGridWithColumns(3,
		&widget.Label{Truncation: fyne.TextTruncateEllipsis},
		widgets.Select(append([]string{foundColumn}, f.in.Sheet.Names()...), "", nil),
		widgets.Select(append([]string{statedUnit}, quantity.Units()...), "", nil))
}

// showRow shows a feature, the column that it is read from, and that column's unit.
func (f *matchForm) showRow(i int, row fyne.CanvasObject) {
	parts, feature := row.(*fyne.Container).Objects, f.in.Model.Schema[i].Name
	name, column, unit := parts[0].(*widget.Label), parts[1].(*widget.Select), parts[2].(*widget.Select)
	name.SetText(feature)
	from := cmp.Or(f.settings.Match[feature], f.in.found[i])
	column.Selected = cmp.Or(from, foundColumn)
	column.OnChanged = func(choice string) {
		setOrDelete(f.settings.Match, feature, choice, foundColumn)
		f.showRow(i, row)
	}
	unit.Selected = cmp.Or(f.settings.Units[from], statedUnit)
	unit.OnChanged = func(choice string) { setOrDelete(f.settings.Units, from, choice, statedUnit) }
	widgets.SetEnabled(unit, from != "" && !f.fixed)
	row.Refresh()
}

func setOrDelete(m map[string]string, key, value, none string) {
	m[key] = value
	if value == none {
		delete(m, key)
	}
}
