package gui

import (
	"fmt"
	"slices"
	"strings"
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

// slantedRocks has no places, and two classes that a slanting line divides, which trees and neighbours miss.
func slantedRocks() string {
	text := "Nb,Zr,Setting\n"
	for i := range 60 {
		along := float64(i*37%60) * 10
		text += fmt.Sprintf("%g,%g,%s\n", along, along+float64(i%2*4)+float64(i%7)/10, []string{"arc", "ridge"}[i%2])
	}
	return text
}

func TestATableOfAnswersHasNoNeedlessDigitsOrColumns(t *testing.T) {
	u := newUser(t)
	u.open(u.file("rocks.csv", slantedRocks()))
	u.goTo(view.ApplyTab)
	u.dropFile(u.file("mine.csv", "Nb,Zr\n15.620999999999999,16\n"))
	pane := u.currentTab().pane
	u.showFigure("answers")
	u.settle()
	if got := pane.grid.cell(0, slices.Index(pane.grid.header, "Nb")); got != "15.621" {
		t.Errorf("the cell shows %s", got)
	}
	u.showFigure("census")
	u.settle()
	if header := pane.grid.header; header[0] != "Class" || slices.Contains(header, "Name") {
		t.Errorf("classes with no long names have the columns %q", header)
	}
}

func TestRegionsShowsTheBestOfManyModels(t *testing.T) {
	u := newUser(t)
	u.open(u.file("rocks.csv", slantedRocks()))
	u.goTo(view.TrainTab)
	u.tap("Compare all")
	board, err := u.doc.Study().Leaderboard(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	best := board.Standings[board.Order()[0]].Model
	if slices.Index(u.doc.Recipe().ModelNames(), best) < 2 {
		t.Fatalf("the best, %s, would show anyway", best)
	}
	u.goTo(view.RegionsTab)
	panels := u.currentTab().pane.shown.Figure.Panels
	if want := u.doc.Recipe().ModelTitle(best); len(panels) != 1 || !strings.HasPrefix(panels[0].Title, want) {
		t.Errorf("%d panels, starting with %q; want only %s", len(panels), panels[0].Title, want)
	}
}

func TestWaterWithNoPlacesIsMappedOnTheAtlas(t *testing.T) {
	u := newUser(t)
	u.open(u.file("water.csv", "WaterMass,Temperature,Salinity\n"+
		"deep,2,34.9\ndeep,2.5,34.91\ndeep,3,34.92\ndeep,3.2,34.93\ndeep,3.4,34.94\n"+
		"central,12,35.6\ncentral,13,35.7\ncentral,14,35.8\ncentral,15,35.9\ncentral,16,36.1\n"))
	if !u.page(view.MapTab).applies() {
		t.Fatal("there is no Map tab")
	}
	u.goTo(view.MapTab)
	u.tap("The world ocean")
	u.picture()
	if u.currentTab().name != view.MapTab {
		t.Errorf("it went to %s", u.currentTab().name)
	}
	caption := u.currentTab().pane.shown.Figure.FullCaption()
	if !strings.Contains(caption, "Levitus") || !strings.Contains(caption, "Blank cells") {
		t.Errorf("the caption is %q", caption)
	}
	u.goTo(view.ApplyTab)
	u.sees("Totals")
	u.doesNotSee("From and to")
}

func TestTablesWithNoPlacesAreOfferedNoMaps(t *testing.T) {
	u := newUser(t)
	u.open(u.file("rocks.csv", slantedRocks()))
	u.goTo(view.ApplyTab)
	u.dropFile(u.file("mine.CSV", "Nb,Zr\n15,16\n"))
	u.sees("Save the answers…")
	if slices.Contains(u.tabNames(), "Map") {
		t.Error("there is a Map tab")
	}
	if slices.ContainsFunc(u.currentTab().pane.views, func(v view.View) bool { return v.Name == "change" }) {
		t.Error("a map of change is offered")
	}
}
