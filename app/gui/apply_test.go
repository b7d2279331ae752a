package gui

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/recipe"
	"ecotone/app/view"
	"ecotone/ml/mltest"
)

func (u *user) dropFile(path string) {
	u.drop([]fyne.URI{storage.NewFileURI(path)})
	u.settle()
}

func TestADroppedTableIsClassifiedAndSaved(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	u.goTo(view.ApplyTab)
	u.sees("nothing to classify yet")
	u.dropFile(u.path("section-pacific-150w.csv"))
	u.showFigure("matching")
	u.settle()
	u.sees("Theta_C")
	u.tap("Save the answers…")
	u.fill("Name", "pacific")
	u.tap("Each class's probability")
	u.tap("Save")
	mltest.Holds(t, mltest.Read(u.path("pacific.csv")), "Predicted,Confidence,Unfamiliar,P_AABW,")
}

func TestAColumnThatIsNotFoundCanBeNamed(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	u.goTo(view.ApplyTab)
	u.dropFile(u.file("odd.csv", "a,Theta\n36.2,11\n"))
	u.tap("Match the columns…")
	for _, o := range u.visible() {
		if choice, ok := o.(*widget.Select); ok && choice.Selected == foundColumn {
			choice.SetSelected("a")
		}
	}
	u.tap("Apply")
	u.showFigure("answers")
	u.settle()
	u.sees("MOW")
}

func TestTheSliderMovesThroughTheAtlas(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	u.goTo(view.ApplyTab)
	u.tap("The world ocean")
	for _, tab := range []view.Tab{view.ApplyTab, view.MapTab} {
		u.goTo(tab)
		pane := u.currentTab().pane
		pane.choose(pane.views[len(pane.views)-1])
		if tab == view.ApplyTab {
			pane.choose(pane.views[0])
		}
		u.settle()
		for _, o := range u.visible() {
			if slider, ok := o.(*widget.Slider); ok {
				slider.SetValue(slider.Max)
			}
		}
		u.settle()
		if title := pane.shown.Figure.Panels[0].Title; title != "WaterMass at 5,000 m" {
			t.Errorf("%s shows %s", tab, title)
		}
	}
}

func TestASketchIsSharpened(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	u.goTo(view.ApplyTab)
	u.tap("The world ocean")
	u.doc.Edit("", func(r *recipe.Recipe) { r.Set("applied", "show", []string{"thickness"}) })
	pane := u.currentTab().pane
	u.until(func() bool { return pane.shown.Rough })
	u.settle()
	if pane.shown.Rough || pane.shown.Figure == nil {
		t.Error("the sketch stays")
	}
}
