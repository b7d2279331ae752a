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

	"ecotone/app/study"
	"ecotone/app/study/recipe"
)

func describeGroup(g study.Group) string {
	text := fmt.Sprintf("%s: %s", g.Name, study.Count(len(g.Columns), "column"))
	if g.Holds != "" {
		text += " of monthly " + string(g.Holds)
	}
	return text
}

// groupTicks returns a tick for each of the first groups, which picks all its columns as features.
func (w *Window) groupTicks() []fyne.CanvasObject {
	f := w.doc.facts
	if f.sheet == nil {
		return nil
	}
	var ticks []fyne.CanvasObject
	for _, g := range f.sheet.Groups[:min(len(f.sheet.Groups), 6)] {
		all := !slices.ContainsFunc(g.Columns, func(name string) bool { return !slices.Contains(f.features, name) })
		ticks = append(ticks, newCheck(shorten(describeGroup(g), 54), all, func(on bool) { w.setFeatures(g.Columns, on) }))
	}
	return ticks
}

// askGroups lists the recipe's groups, and asks for another.
func (w *Window) askGroups() {
	sheet := w.doc.facts.sheet
	if sheet == nil {
		return
	}
	const other = "something else"
	columns, defined := sheet.Names(), container.NewVBox()
	var list func()
	list = func() {
		var rows []fyne.CanvasObject
		for i, g := range w.recipe().Data.Groups {
			remove := newTool("", theme.DeleteIcon(), func() {
				w.edit("", func(r *recipe.Recipe) { r.RemoveGroup(i) })
				list()
			})
			rows = append(rows, container.NewBorder(nil, nil, nil, remove, newParagraph(g.Name+": "+strings.Join(g.Columns, ", "))))
		}
		setContent(defined, rows...)
	}
	list()
	name, holds := newEntry("", nil), newSelect(append([]string{other}, recipe.AllHolds()...), other, func(string) {})
	first, last := newSelect(columns, "", func(string) {}), newSelect(columns, "", func(string) {})
	form := widget.NewForm(widget.NewFormItem("Name", name), widget.NewFormItem("From", first), widget.NewFormItem("To", last), widget.NewFormItem("Holds", holds))
	help := newNote("A group is picked, transformed and plotted as one. Twelve months of temperature and of precipitation also give the Köppen rules.")
	w.form("Groups of columns", "Add", container.NewVBox(help, defined, form), func() (func(), error) {
		g := recipe.Group{Name: strings.TrimSpace(name.Text), Columns: []string{first.Selected + ".." + last.Selected}, Holds: recipe.Holds(strings.TrimPrefix(holds.Selected, other))}
		add := func(r *recipe.Recipe) { r.Data.Groups = append(r.Data.Groups, g) }
		if first.Selected == "" || last.Selected == "" {
			return nil, errors.New("choose the group's first and last column")
		}
		_, unfit := sheet.Resolve(g)
		return func() { w.edit("", add) }, cmp.Or(w.recipe().Edited(add).Check(), unfit)
	})
}
