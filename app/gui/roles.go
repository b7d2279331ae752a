package gui

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// roleList has a row for each column of a sheet, in which its role can be corrected.
type roleList struct {
	*widget.List
	sheet    *study.Sheet
	features []string
}

// newRoleList returns the list. It has no ticks for features if setFeature is nil.
func newRoleList(setRole func(column string, q quantity.Quantity), setFeature func(column string, on bool)) *roleList {
	l, quantities := new(roleList), quantity.All()
	choices := names.Of(quantities, quantity.Quantity.String)
	l.List = widget.NewList(func() int {
		if l.sheet == nil {
			return 0
		}
		return len(l.sheet.Columns)
	}, func() fyne.CanvasObject {
		name := &widget.Label{Truncation: fyne.TextTruncateEllipsis}
		tick, role := widget.NewCheck("", nil), widgets.Select(choices, "", nil)
		return container.NewBorder(nil, nil, widgets.FixedWidth(30, tick), widgets.FixedWidth(186, role), name)
	}, func(j int, row fyne.CanvasObject) {
		parts, column := row.(*fyne.Container).Objects, l.sheet.Columns[j]
		name, tick, role := parts[0].(*widget.Label), parts[1].(*fyne.Container).Objects[0].(*widget.Check), parts[2].(*fyne.Container).Objects[0].(*widget.Select)
		name.SetText(column.Name)
		tick.Checked = slices.Contains(l.features, column.Name)
		tick.OnChanged = func(on bool) { setFeature(column.Name, on) }
		usable := column.Type != table.Date && l.sheet.Quantities[j].Role != quantity.Label
		widgets.SetVisible(tick, setFeature != nil && (tick.Checked || usable))
		role.Selected = l.sheet.Quantities[j].String()
		role.OnChanged = func(choice string) { setRole(column.Name, quantities[slices.Index(choices, choice)]) }
		row.Refresh()
	})
	l.HideSeparators, l.OnSelected = true, func(int) { l.UnselectAll() }
	return l
}

func (l *roleList) show(sheet *study.Sheet, features []string) {
	l.sheet, l.features = sheet, features
	l.Refresh()
}

// askRoles shows the roles in one of the recipe's files, by its key in Recipe.Sources, for correcting.
func askRoles(w *Window, key string) {
	var list *roleList
	var reading document.Lane
	update := func() {
		s := w.doc.Study()
		work := func(ctx context.Context) (*study.Sheet, error) { return s.File(ctx, key) }
		document.Start(w.jobs, &reading, "Reading", work, func(sheet *study.Sheet, err error) {
			w.showError(err)
			list.show(sheet, nil)
		})
	}
	list = newRoleList(func(column string, q quantity.Quantity) {
		w.doc.Edit("", func(r *recipe.Recipe) { r.Sources()[key].SetRole(column, q) })
		update()
	}, nil)
	room, r := new(canvas.Rectangle), w.doc.Recipe()
	room.SetMinSize(fyne.NewSize(0, 380))
	w.dialogs.Inform("Roles in "+r.Sources()[key].FileName(), container.NewStack(room, list.List))
	update()
}
