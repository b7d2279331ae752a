package gui

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// roleList has a row for each column of a sheet, in which its role can be corrected.
type roleList struct {
	*widget.List
	canvas     fyne.Canvas
	setRole    func(column string, q quantity.Quantity)
	setFeature func(column string, on bool) // nil for a list with no ticks

	sheet    *study.Sheet
	features []string
}

func newRoleList(c fyne.Canvas, setRole func(string, quantity.Quantity), setFeature func(string, bool)) *roleList {
	l := &roleList{canvas: c, setRole: setRole, setFeature: setFeature}
	l.List = widget.NewList(l.length, newRoleRow, l.showRow)
	l.HideSeparators = true
	l.OnSelected = func(int) { l.UnselectAll() }
	return l
}

func (l *roleList) length() int {
	if l.sheet == nil {
		return 0
	}
	return len(l.sheet.Columns)
}

func newRoleRow() fyne.CanvasObject {
	name := &widget.Label{Truncation: fyne.TextTruncateEllipsis}
	tick, role := widget.NewCheck("", nil), widgets.NewDropdown("")
	return container.NewBorder(nil, nil, widgets.FixedWidth(30, tick), widgets.FixedWidth(186, role), name)
}

func (l *roleList) showRow(j int, row fyne.CanvasObject) {
	parts, column, q := row.(*fyne.Container).Objects, l.sheet.Columns[j], l.sheet.Quantities[j]
	name := parts[0].(*widget.Label)
	tick := parts[1].(*fyne.Container).Objects[0].(*widget.Check)
	role := parts[2].(*fyne.Container).Objects[0].(*widgets.Dropdown)
	name.SetText(column.Name)
	tick.Checked = slices.Contains(l.features, column.Name)
	tick.OnChanged = func(on bool) { l.setFeature(column.Name, on) }
	usable := column.Type != table.Date && q.Role != quantity.Label
	widgets.SetVisible(tick, l.setFeature != nil && (tick.Checked || usable))
	role.Selected = roleTitle(column, q)
	role.OnTapped = func() { widgets.ShowMenu(l.canvas, role, l.roleItems(j)) }
	row.Refresh()
}

// roleTitle names a column's role. One with none is just what it holds.
func roleTitle(c *table.Column, q quantity.Quantity) string {
	switch q.Role {
	case quantity.None, quantity.Other:
		return map[table.Type]string{table.Number: "number", table.Text: "category", table.Date: "no role"}[c.Type]
	case quantity.Density:
		return "density " + strings.Replace(q.String(), "sigma", "σ", 1)
	}
	return q.String()
}

// The roles that any column of text may have, and those that any of numbers may have besides.
var (
	textRoles = []quantity.Role{
		quantity.None, quantity.Label, quantity.LongName, quantity.Identifier, quantity.Station, quantity.Date,
	}
	numberRoles = []quantity.Role{quantity.Year, quantity.Latitude, quantity.Longitude, quantity.Depth}
)

// roleItems offers the roles that suit column j, and those that the sheet has. The rest are in a further menu.
func (l *roleList) roleItems(j int) []*fyne.MenuItem {
	column := l.sheet.Columns[j]
	var likely, others []*fyne.MenuItem
	for _, q := range quantity.All() {
		isCurrent := q == l.sheet.Quantities[j]
		item := checkedItem(roleTitle(column, q), isCurrent, func() { l.setRole(column.Name, q) })
		measures := slices.Contains(numberRoles, q.Role) || l.sheet.First(q.Role) != nil
		if isCurrent || slices.Contains(textRoles, q.Role) || column.Type == table.Number && measures {
			likely = append(likely, item)
		} else {
			others = append(others, item)
		}
	}
	return append(likely, &fyne.MenuItem{Label: "More", ChildMenu: fyne.NewMenu("", others...)})
}

func (l *roleList) show(sheet *study.Sheet, features []string) {
	before := l.length()
	l.sheet, l.features = sheet, features
	if l.length() < before {
		l.ScrollToTop() // or Fyne would go on drawing rows that are gone
	}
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
	list = newRoleList(w.Canvas(), func(column string, q quantity.Quantity) {
		w.doc.Edit("", func(r *recipe.Recipe) { r.Sources()[key].SetRole(column, q) })
		update()
	}, nil)
	r := w.doc.Recipe()
	w.dialogs.Inform("Roles in "+r.Sources()[key].FileName(), widgets.AtLeastHigh(380, list.List))
	update()
}
