package gui

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/study"
	"ecotone/app/study/figures"
	"ecotone/app/study/recipe"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/quantity"
)

func (w *Window) hasMonths() bool {
	if w.doc.facts.sheet == nil {
		return false
	}
	_, err := w.doc.facts.sheet.Months()
	return err == nil
}

func (w *Window) hasSeawater() bool {
	file := w.doc.facts.file
	return file != nil && file.First(quantity.Salinity) != nil && file.First(quantity.Temperature) != nil
}

func (w *Window) labelBy(by recipe.Labeller) {
	if r := w.recipe(); by != r.Labels.By || r.IsEventStudy() {
		w.relabel(func(r *recipe.Recipe) { r.LabelBy(by) })
	} else if r.Labels.OnDiagram() {
		w.showTab(figures.LabelTab)
	}
}

// relabel changes where labels come from, and shows the Label tab if it has a use.
// A cruise that gets its first labels becomes the study's section, if that has none.
func (w *Window) relabel(change func(*recipe.Recipe)) {
	f := w.doc.facts
	w.edit("", func(r *recipe.Recipe) {
		if change(r); errors.Is(f.fault, study.LacksLabel) && r.Transect.File == "" && f.file.IsSection() {
			r.Transect = r.Data.Source
		}
	})
	w.showTab(figures.LabelTab)
}

// labelByRanges starts from the published water masses of an ocean.
func (w *Window) labelByRanges(name string) {
	s := w.doc.study
	start(w.jobs, &w.opening, "Labelling", func(ctx context.Context) (func(*recipe.Recipe), error) { return s.PublishedRanges(ctx, name) }, func(edit func(*recipe.Recipe), err error) {
		if w.showError(err); err == nil && s == w.doc.study {
			w.relabel(edit)
		}
	})
}

func (w *Window) oceanItems() []*fyne.MenuItem {
	items := menuItems(ocean.Oceans, func(name string) string { return name + " Ocean" }, w.labelByRanges)
	for _, item := range items {
		item.Disabled = !w.hasSeawater()
	}
	return items
}

func (w *Window) askOcean() {
	choice := newSelect(ocean.Oceans, ocean.Oceans[0], nil)
	content := container.NewVBox(labelled("Ocean", choice),
		newNote("Each water mass that holds samples becomes a box that you can edit, within its own layer of depth. After "+ocean.WaterTypesCredit+"."))
	w.form("Label by published ranges", "Label", content, func() (func(), error) { return func() { w.labelByRanges(choice.Selected) }, nil })
}

// labelItems lists the ways to label the table.
func (w *Window) labelItems() []*fyne.MenuItem {
	item := func(label string, by recipe.Labeller, possible bool) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Checked: w.recipe().Labels.By == by && !w.recipe().IsEventStudy(), Disabled: !possible, Action: func() { w.labelBy(by) }}
	}
	return []*fyne.MenuItem{
		item("From the File", "", true), item("By Polygons", recipe.ByPolygons, true),
		{Label: "By Published Ranges…", Disabled: !w.hasSeawater(), Action: w.askOcean},
		item("By Clusters", recipe.ByClusters, true), item("By the Köppen Rules", recipe.ByKoppen, w.hasMonths()),
		fyne.NewMenuItem("By the Days to a Yearly Event…", w.chooseEvents),
	}
}

// labelActions returns the ways forward for a table that has too few labels, the likeliest first.
func (w *Window) labelActions() []action {
	by := func(label string, by recipe.Labeller) action { return action{label, func() { w.labelBy(by) }} }
	polygons, clusters := by("Draw polygons", recipe.ByPolygons), by("Find clusters", recipe.ByClusters)
	switch labels := w.recipe().Labels; {
	case labels.OnDiagram():
		return []action{by("Go to the Label tab", labels.By)}
	case w.hasMonths():
		return []action{by("Label by the Köppen rules", recipe.ByKoppen), clusters}
	case w.hasSeawater():
		return []action{polygons, {"Published ranges…", w.askOcean}, clusters}
	}
	return []action{polygons, clusters}
}

// labelOffer is labelActions for the side of the Data tab.
func (w *Window) labelOffer() []fyne.CanvasObject {
	text := "No column is the label. Give one that role below, or make labels:"
	if w.recipe().Labels.OnDiagram() {
		text = sentence(study.LacksClasses)
	}
	buttons := container.NewHBox()
	for _, a := range w.labelActions() {
		buttons.Add(&widget.Button{Text: a.label, OnTapped: a.do, Importance: widget.HighImportance})
	}
	return []fyne.CanvasObject{newParagraph(text), buttons}
}
