package gui

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/words"
)

// groupControls picks and defines groups of columns.
type groupControls struct{ w *Window }

func (c groupControls) describe(g study.Group) string {
	text := fmt.Sprintf("%s: %s", g.Name, words.Count(len(g.Columns), "column"))
	for _, kind := range gather(c.w.domains, extension.groupKinds) {
		if kind.holds == g.Holds {
			text += " of " + kind.words
		}
	}
	return text
}

// ticks returns a tick for each of the first groups, which picks all its columns as features.
func (c groupControls) ticks() []fyne.CanvasObject {
	f := c.w.doc.Facts()
	if f.Sheet == nil {
		return nil
	}
	unused := func(column string) bool { return !slices.Contains(f.Features, column) }
	var ticks []fyne.CanvasObject
	for _, g := range f.Sheet.Groups[:min(len(f.Sheet.Groups), 6)] {
		all := !slices.ContainsFunc(g.Columns, unused)
		set := func(on bool) { c.w.doc.SetFeatures(g.Columns, on) }
		ticks = append(ticks, widgets.Check(widgets.Shorten(c.describe(g), 54), all, set))
	}
	return ticks
}

// list fills a container with the recipe's groups, each with a button that removes it.
func (c groupControls) list(into *fyne.Container) {
	var rows []fyne.CanvasObject
	for i, g := range c.w.doc.Recipe().Data.Groups {
		remove := widgets.Tool("", theme.DeleteIcon(), func() {
			c.w.doc.Edit("", func(r *recipe.Recipe) { r.RemoveGroup(i) })
			c.list(into)
		})
		text := widgets.Paragraph(g.Name + ": " + strings.Join(g.Columns, ", "))
		rows = append(rows, container.NewBorder(nil, nil, nil, remove, text))
	}
	widgets.SetContent(into, rows...)
}

// ask lists the recipe's groups, and asks for another.
func (c groupControls) ask() {
	w, sheet := c.w, c.w.doc.Facts().Sheet
	if sheet == nil {
		return
	}
	const other = "something else"
	choices, help := []string{other}, "A group is picked, transformed and plotted as one."
	for _, kind := range gather(w.domains, extension.groupKinds) {
		choices = append(choices, string(kind.holds))
		help = strings.TrimSpace(help + " " + kind.help)
	}
	defined := container.NewVBox()
	c.list(defined)
	name, holds := widgets.Entry("", nil), widgets.Select(choices, other, nil)
	first, last := widgets.Select(sheet.Names(), "", nil), widgets.Select(sheet.Names(), "", nil)
	form := widget.NewForm(
		widget.NewFormItem("Name", name),
		widget.NewFormItem("From", first),
		widget.NewFormItem("To", last),
		widget.NewFormItem("Holds", holds))
	content := container.NewVBox(widgets.Note(help), defined, form)
	w.dialogs.Form("Groups of columns", "Add", content, func() (func(), error) {
		if first.Selected == "" || last.Selected == "" {
			return nil, errors.New("choose the group's first and last column")
		}
		g := recipe.Group{
			Name:    strings.TrimSpace(name.Text),
			Columns: []string{first.Selected + ".." + last.Selected},
			Holds:   recipe.Holds(strings.TrimPrefix(holds.Selected, other)),
		}
		add := func(r *recipe.Recipe) { r.Data.Groups = append(r.Data.Groups, g) }
		_, unfit := sheet.Resolve(g)
		return func() { w.doc.Edit("", add) }, cmp.Or(w.doc.Recipe().Edited(add).Check(), unfit)
	})
}
