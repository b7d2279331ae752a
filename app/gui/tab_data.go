package gui

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/study"
	"ecotone/app/study/figures"
	"ecotone/app/study/recipe"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

func (w *Window) dataTab() *tab {
	about := w.newPanel(func(recipe.Recipe) string {
		return fmt.Sprintf("%p %p %v", w.doc.facts.sheet, w.doc.facts.rows, w.doc.facts.fault)
	}, w.aboutFile)
	columns := newRoleList(w.setRole, w.setFeature)
	windows := w.windowsPanel()
	form := scrolling(windows.content)
	cells, pane := &dataGrid{w: w, grid: newGrid()}, w.newPane(figures.DataTab, true)
	split := pane.below(cells.Table, 0.52)
	pane.chosen = func(k *figures.Kind) { split.SetOffset(map[bool]float64{true: 0.25, false: 0.52}[k.Draw != nil]) }
	return &tab{
		name: figures.DataTab, pane: pane, content: withSide(sideWidth+100, container.NewBorder(about.content, nil, nil, nil, container.NewStack(columns.List, form)), split),
		parts: []refresher{about, windows, cells, refreshFunc(func() {
			// The columns of an event study are made, so its form takes the place of their roles.
			setVisible(form, w.recipe().IsEventStudy())
			setVisible(columns.List, !w.recipe().IsEventStudy())
			columns.show(cmp.Or(w.doc.facts.sheet, w.doc.facts.file), w.doc.facts.features)
		})},
	}
}

func (w *Window) aboutFile(*panel) []fyne.CanvasObject {
	f, source := w.doc.facts, w.recipe().Data.Source
	objects := []fyne.CanvasObject{newHeading(source.Name())}
	var notes []string
	if f.sheet != nil {
		objects = append(objects, newNote(fmt.Sprintf("%s, %s. %s.", study.Count(f.sheet.Rows, "row"), study.Count(len(f.sheet.Columns), "column"), f.sheet.Format)))
		notes = f.sheet.Notes
	}
	if f.rows != nil {
		notes = slices.Concat(f.rows.Notes, notes)
	}
	fault := newFault()
	showFault(fault, f.fault)
	objects = append(objects, container.NewGridWithColumns(3,
		widget.NewButtonWithIcon("Open…", theme.FolderOpenIcon(), w.chooseFile),
		widget.NewButtonWithIcon("Reading…", theme.SettingsIcon(), func() { w.reread("data") }),
		widget.NewButtonWithIcon("Groups…", theme.GridIcon(), w.askGroups),
		w.newMenuButton("Derive", theme.MenuDropDownIcon(), w.deriveItems),
		w.newMenuButton("Labels", theme.MenuDropDownIcon(), w.labelItems)), fault)
	if errors.Is(f.fault, study.LacksEvents) {
		fault.Hide()
		objects = append(objects, &widget.Button{Text: "Open the event's dates…", Icon: theme.FolderOpenIcon(), Importance: widget.HighImportance, OnTapped: w.chooseEvents},
			newNote("This is daily weather. With the dates of a yearly event, such as bloom, it can forecast that event."))
	}
	if errors.Is(f.fault, study.LacksLabel) || errors.Is(f.fault, study.LacksClasses) {
		fault.Hide()
		objects = append(objects, w.labelOffer()...)
	}
	if w.recipe().IsEventStudy() {
		return slices.Concat(objects, w.noteLabels(notes), []fyne.CanvasObject{widget.NewSeparator()})
	}
	return slices.Concat(objects, w.noteLabels(notes), []fyne.CanvasObject{widget.NewSeparator(), newNote("Tick the features, and correct any role that is wrong.")}, w.groupTicks())
}

// noteLabels shows the first notes, and a button for the rest.
func (w *Window) noteLabels(notes []string) []fyne.CanvasObject {
	const shown = 3
	var objects []fyne.CanvasObject
	for _, note := range notes[:min(len(notes), shown)] {
		label := newNote(shorten(note, 240))
		label.Importance = widget.MediumImportance
		objects = append(objects, container.NewBorder(nil, nil, widget.NewIcon(theme.NewWarningThemedResource(theme.WarningIcon())), nil, label))
	}
	if len(notes) > shown {
		objects = append(objects, newTool(fmt.Sprintf("All %d notes…", len(notes)), nil, func() {
			text := container.NewVScroll(newParagraph(strings.Join(notes, "\n")))
			text.SetMinSize(fyne.NewSize(0, 320))
			w.inform("Notes on the file", text)
		}))
	}
	return objects
}

// deriveItems lists the columns that can be computed from the file's own.
func (w *Window) deriveItems() []*fyne.MenuItem {
	var derivable []quantity.Quantity
	if file := w.doc.facts.file; file != nil && !w.recipe().IsEventStudy() {
		derivable = file.Derivable()
	}
	if derivable = slices.Concat(w.recipe().Data.Derive, slices.DeleteFunc(derivable, func(q quantity.Quantity) bool { return slices.Contains(w.recipe().Data.Derive, q) })); len(derivable) == 0 {
		return []*fyne.MenuItem{{Label: "Needs temperature and salinity", Disabled: true}}
	}
	items := menuItems(derivable, quantity.Quantity.String, func(q quantity.Quantity) { w.edit("", func(r *recipe.Recipe) { r.ToggleDerived(q) }) })
	for i := range w.recipe().Data.Derive {
		items[i].Checked = true
	}
	return items
}

func (w *Window) setRole(column string, q quantity.Quantity) {
	w.edit("", func(r *recipe.Recipe) { study.SetDataRole(r, column, q) })
}

func (w *Window) setFeature(column string, on bool) { w.setFeatures([]string{column}, on) }

func (w *Window) setFeatures(columns []string, on bool) {
	f := &w.doc.facts
	features := slices.DeleteFunc(slices.Clone(f.features), func(name string) bool { return slices.Contains(columns, name) })
	if on {
		features = append(features, columns...)
	}
	if len(features) == 0 {
		w.status.say("A study needs at least one feature. Tick another first.")
		w.refresh()
		return
	}
	f.features = features
	w.edit("", func(r *recipe.Recipe) { r.Data.Features = features })
}

// dataGrid shows the cells of the open table.
type dataGrid struct {
	*grid
	w         *Window
	table     *table.Table
	selection *figures.Selection
}

func (g *dataGrid) refresh() {
	sheet := cmp.Or(g.w.doc.facts.sheet, g.w.doc.facts.file)
	if sheet == nil {
		g.table = nil
		g.show(nil, 0, 0, nil)
		return
	}
	t, selection := sheet.Table, g.w.doc.selection
	if t == g.table && selection == g.selection {
		return
	}
	// Selected rows come first, lit up, so that they need no looking for.
	var order []int
	if g.table, g.selection, g.lit = t, selection, 0; selection != nil && len(selection.Rows) == t.Rows {
		for _, wanted := range []bool{true, false} {
			for row, picked := range selection.Rows {
				if picked == wanted {
					order = append(order, row)
				}
			}
		}
		g.lit, _ = selection.Count()
	}
	g.show(append([]string{"Row"}, t.Names()...), t.Rows, 40, func(row, column int) string {
		if order != nil {
			row = order[row]
		}
		if column == 0 {
			return strconv.Itoa(row + 1)
		}
		return t.Columns[column-1].Text(row)
	})
	g.ScrollToOffset(fyne.Position{})
}
