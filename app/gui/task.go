package gui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// longestMenu is how many columns a menu offers. The Data tab's list has them all.
const longestMenu = 60

// taskLine says what is predicted, from what, and how it is tested. Each part is a menu that changes it.
type taskLine struct{ w *Window }

func (t taskLine) panel() *panel {
	state := func(recipe.Recipe) string {
		f := t.w.doc.Facts()
		return fmt.Sprintf("%p %p %p", f.Sheet, f.Rows, f.Split)
	}
	return newPanel(t.w, state, t.build)
}

func (t taskLine) build(*panel) []fyne.CanvasObject {
	facts := t.w.doc.Facts()
	if facts.Sheet == nil || t.w.domains.makeRows() {
		return nil
	}
	part := func(text string, items func() []*fyne.MenuItem) fyne.CanvasObject {
		return widgets.MenuButton(t.w.Canvas(), widgets.Shorten(text, 24), theme.MenuDropDownIcon(), items)
	}
	label := "which column?"
	if c := facts.Sheet.First(quantity.Label); c != nil {
		label = c.Name
	}
	line := container.NewHBox(widget.NewLabel("Predict"), part(label, t.labelItems),
		widget.NewLabel("from"), part(words.Count(len(facts.Features), "column"), t.featureItems))
	if facts.Split != nil {
		line.Add(widget.NewLabel("holding out"))
		line.Add(part(facts.Split.HeldOut, t.heldOutItems))
	}
	return []fyne.CanvasObject{container.NewHScroll(line)}
}

func checkedItem(label string, checked bool, action func()) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, Checked: checked, Action: action}
}

// codeColumns returns the columns that could name classes or groups.
func codeColumns(sheet *study.Sheet) []*table.Column {
	var columns []*table.Column
	for _, c := range sheet.Columns {
		if study.HoldsCodes(c) && len(columns) < longestMenu {
			columns = append(columns, c)
		}
	}
	return columns
}

func (t taskLine) labelItems() []*fyne.MenuItem {
	sheet := t.w.doc.Facts().Sheet
	var items []*fyne.MenuItem
	for _, c := range codeColumns(sheet) {
		items = append(items, checkedItem(c.Name, c == sheet.First(quantity.Label), func() {
			t.w.doc.Edit("", func(r *recipe.Recipe) { r.SetDataRole(c.Name, quantity.Quantity{Role: quantity.Label}) })
		}))
	}
	if items == nil {
		return []*fyne.MenuItem{{Label: "No column holds text or codes", Disabled: true}}
	}
	return items
}

func (t taskLine) featureItems() []*fyne.MenuItem {
	d := t.w.doc
	facts := d.Facts()
	usual := func() { d.Edit("", func(r *recipe.Recipe) { r.Data.Features = nil }) }
	items := []*fyne.MenuItem{
		checkedItem("Those that seem safe", len(d.Recipe().Data.Features) == 0, usual), fyne.NewMenuItemSeparator(),
	}
	for j, c := range facts.Sheet.Columns {
		if facts.Sheet.Quantities[j].Role == quantity.Label || len(items) > longestMenu {
			continue
		}
		used := slices.Contains(facts.Features, c.Name)
		items = append(items, checkedItem(c.Name, used, func() { d.SetFeatures([]string{c.Name}, !used) }))
	}
	return items
}

func (t taskLine) heldOutItems() []*fyne.MenuItem {
	w := t.w
	sheet, v := w.doc.Facts().Sheet, w.doc.Recipe().Validation
	way := func(label, way string) *fyne.MenuItem {
		return checkedItem(label, wayOf(v) == way, func() { setWay(w, way) })
	}
	items := []*fyne.MenuItem{way("The safest way", safestWay), way("Shuffled rows", shuffledWay)}
	if sheet.First(quantity.Latitude) != nil || sheet.First(quantity.Easting) != nil {
		items = append(items, way("Blocks of the map", blocksWay))
	}
	if sheet.First(quantity.Year) != nil || sheet.First(quantity.Date) != nil {
		items = append(items, way("Later years, from earlier ones", pastWay))
	}
	items = append(items, fyne.NewMenuItemSeparator())
	for _, c := range codeColumns(sheet) {
		if c != sheet.First(quantity.Label) {
			items = append(items, checkedItem("Groups of "+c.Name, v.Group == c.Name, func() {
				w.doc.Edit("", func(r *recipe.Recipe) {
					r.Validation = r.Validation.WithNoWay()
					r.Validation.Group = c.Name
				})
			}))
		}
	}
	return items
}
