package gui

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/domain/labels"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/view"
)

// labelsDomain makes labels by polygons and clusters, and lists the ways that other domains have.
type labelsDomain struct {
	noDomain
	w *Window
}

func (d labelsDomain) exploreControls() (refresher, fyne.CanvasObject) {
	c := newLabelControls(d.w)
	return c, c.controls.content
}

func (d labelsDomain) dataButtons() []menuButton { return []menuButton{{"Labels", d.items}} }

func lacksLabels(err error) bool {
	return errors.Is(err, study.LacksLabel) || errors.Is(err, labels.LacksClasses)
}

func (d labelsDomain) remedy(err error) *remedy {
	if !lacksLabels(err) {
		return nil
	}
	return &remedy{widgets.Sentence(err), d.actions()}
}

func (d labelsDomain) offer(fault error) []fyne.CanvasObject {
	if !lacksLabels(fault) {
		return nil
	}
	text := "No column is the label. Give one that role below, or make labels:"
	if d.w.doc.Recipe().Labels.OnDiagram() {
		text = widgets.Sentence(labels.LacksClasses)
	}
	buttons := container.NewGridWithColumns(2)
	for _, a := range d.actions() {
		buttons.Add(widgets.MainButton(a.Label, nil, a.Do))
	}
	return []fyne.CanvasObject{widgets.Paragraph(text), buttons}
}

// shortcuts returns a button for each likely way to label a table that has no labels.
func (d labelsDomain) shortcuts() (buttons []fyne.CanvasObject) {
	if !lacksLabels(d.w.doc.Facts().Fault) {
		return nil
	}
	for _, a := range d.actions() {
		buttons = append(buttons, widget.NewButton(a.Label, a.Do))
	}
	return buttons
}

// items lists the ways to label the table.
func (d labelsDomain) items() []*fyne.MenuItem {
	polygons := []*fyne.MenuItem{labelItem(d.w, "From the File", ""), labelItem(d.w, "By Polygons", recipe.ByPolygons)}
	others := []*fyne.MenuItem{labelItem(d.w, "By Clusters", recipe.ByClusters)}
	for _, l := range gather(d.w.domains, extension.labellers) {
		switch {
		case l.item.Disabled:
		case l.polygons != nil:
			polygons = append(polygons, l.item)
		default:
			others = append(others, l.item)
		}
	}
	return append(polygons, others...)
}

// actions returns the ways forward for a table that has too few labels, the likeliest first.
func (d labelsDomain) actions() []widgets.Action {
	by := func(label string, by string) widgets.Action {
		return widgets.Action{Label: label, Do: func() { labelBy(d.w, by) }}
	}
	if l := d.w.doc.Recipe().Labels; l.OnDiagram() {
		return []widgets.Action{by("Go to the diagram", l.By)}
	}
	actions := []widgets.Action{by("Draw polygons", recipe.ByPolygons)}
	clusters := by("Find clusters", recipe.ByClusters)
	for _, l := range gather(d.w.domains, extension.labellers) {
		if l.offer == "" || l.item.Disabled {
			continue
		}
		offer := widgets.Action{Label: l.offer, Do: l.item.Action}
		if l.polygons == nil && !l.asks { // rules that fit the table are likelier than any drawing
			return []widgets.Action{offer, clusters}
		}
		actions = append(actions, offer)
	}
	return append(actions, clusters)
}

// labelItem returns the menu item that labels the table one way.
func labelItem(w *Window, label string, by string) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, Checked: labelledBy(w, by), Action: func() { labelBy(w, by) }}
}

func labelledBy(w *Window, by string) bool {
	return w.doc.Recipe().Labels.By == by && !w.domains.makeRows()
}

func labelBy(w *Window, by string) {
	if labelledBy(w, by) {
		w.showFigure(labels.Figure)
		return
	}
	sheet, axes := w.doc.Facts().Sheet, w.currentTab().pane.shown.Interactions.Variables
	isColumn := func(name string) bool { return sheet != nil && slices.Contains(sheet.Names(), name) }
	adopt := w.currentTab().pane.current.Kind == view.Scatter && isColumn(axes[0]) && isColumn(axes[1])
	relabel(w, func(r *recipe.Recipe) {
		r.LabelBy(by)
		// The diagram starts as the scatter that shows.
		if adopt && r.Labels.OnDiagram() && len(r.Labels.Polygons) == 0 {
			r.Labels.X = axes[0]
			r.Labels.Y = axes[1]
		}
	})
}

// relabel changes where labels come from, and shows their diagram if they have one.
func relabel(w *Window, change func(*recipe.Recipe)) {
	w.doc.Edit("", change)
	w.showFigure(labels.Figure)
}
