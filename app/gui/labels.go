package gui

import (
	"fyne.io/fyne/v2"

	"ecotone/app/study/recipe"
)

func (w *Window) hasMonths() bool {
	if w.doc.facts.sheet == nil {
		return false
	}
	_, err := w.doc.facts.sheet.Months()
	return err == nil
}

func (w *Window) labelBy(by recipe.Labeller) {
	w.edit("", func(r *recipe.Recipe) { r.LabelBy(by) })
}

// labelItems lists the ways to label the table.
func (w *Window) labelItems() []*fyne.MenuItem {
	item := func(label string, by recipe.Labeller, possible bool) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Checked: w.recipe().Labels.By == by && !w.recipe().IsEventStudy(), Disabled: !possible, Action: func() { w.labelBy(by) }}
	}
	return []*fyne.MenuItem{item("From the File", "", true), item("By the Köppen Rules", recipe.ByKoppen, w.hasMonths()),
		fyne.NewMenuItem("By the Days to a Yearly Event…", w.chooseEvents)}
}
