package gui

import (
	"bytes"
	"context"
	"os"
	"strings"
	"testing"

	"ecotone/app/document/recovery"
	"ecotone/app/study"
	"ecotone/app/study/figures"
	"ecotone/app/study/recipe"
	"ecotone/ml/mltest"
)

func TestUnsavedWorkComesBackAfterACrash(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	u.goTo(figures.RegionsTab)
	u.fill("k", "9")
	mltest.Holds(t, u.Title(), "•")
	before := u.picture()
	u.until(func() bool { return u.autosave.holds == u.doc.study })
	if recovery.Abandoned(u.autosave.root) != nil {
		t.Fatal("the copy of a live window is offered to another")
	}
	u.autosave.copy.Release() // as the system does when a process dies
	u.autosave.copy = nil

	u.Window = New(u.app, u.home, u.jobs.dispatch)
	u.Resize(screenSize)
	u.OfferRecovery(func() { t.Error("nothing was offered") })
	u.sees(samples + " had changes")
	u.tap("Bring it back")
	u.goTo(figures.RegionsTab)
	if !bytes.Equal(before.Pix, u.picture().Pix) || !u.doc.unsaved() {
		t.Error("the study did not come back as it was, and unsaved")
	}
	u.saveTo(u.path("kept.ecotone"), nil)
	u.settle()
	if left, _ := os.ReadDir(u.autosave.root); len(left) != 0 || strings.Contains(u.Title(), "•") {
		t.Errorf("after saving, %d copies remain and the title is %q", len(left), u.Title())
	}
}

func TestClosingAsksAboutUnsavedWork(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	u.setFeature("Depth_m", true)
	u.quit()
	u.tap("Cancel")
	if u.closed {
		t.Fatal("it closed without an answer")
	}
	u.quit()
	u.press("Discard")
	if !u.closed || u.app.Preferences().Float(widthKey) != 1280 {
		t.Error("it did not close and remember its size")
	}
}

func TestAPanicInTheBackgroundBecomesAMessageAndALog(t *testing.T) {
	u := newUser(t)
	u.write("x", func(context.Context) error { panic("boom") }, nil)
	u.settle()
	u.sees("boom")
	mltest.Holds(t, mltest.Read(u.logPath()), "boom", "safety_test.go")
}

func TestPrintSettingsAreKeptAndEveryFigureExports(t *testing.T) {
	u := newUser(t)
	u.tap("Water masses")
	u.goTo(figures.RegionsTab)
	u.tap("Axes…")
	u.fill("Title", "σθ of <b> & $x/y$")
	u.tap("Apply")
	u.askClasses()
	u.fill("MOW", "../Med & <co>")
	u.tap("Apply")

	u.exportAll()
	u.pick("Format", "SVG")
	u.pick("Size", presets[1].name)
	u.fill("Name", "all")
	u.tap("Export")
	mltest.Holds(t, mltest.Read(u.path("all/regions.svg")), "σθ of &lt;b&gt; &amp; $x/y$", "../Med &amp; &lt;co&gt;", `width="496.08pt"`, "@font-face")
	mltest.Holds(t, mltest.Read(u.path("all/transect.svg")), "Sea floor")

	u.saveTo(u.path("print.ecotone"), nil)
	u.settle()
	if r := mltest.Must(study.Open(u.path("print.ecotone"))).Recipe(); r.Print.Width != 175 || r.Figures["regions"][figures.TitleKey] == nil || len(r.Classes) != 9 {
		t.Errorf("the study keeps %+v, %v and %d classes", r.Print, r.Figures, len(r.Classes))
	}
}

func TestUndoDoesNotReachPastADialog(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	u.addModel(recipe.Kinds.Models[0])
	u.renameModel(2)
	u.MainMenu().Items[1].Items[0].Action()
	if len(u.recipe().Models) != 3 {
		t.Error("the model being renamed was undone")
	}
}

func TestClusterNamesDoNotMoveToOtherClusters(t *testing.T) {
	u := newUser(t)
	u.open(u.path("woce-a03-bottles.csv"))
	u.edit("", func(r *recipe.Recipe) {
		r.Labels = recipe.Labels{By: recipe.ByClusters, Count: 2, Names: []string{"warm", "cold"}}
	})
	u.settle()
	u.setFeature("Oxygen_umol_kg", true)
	if u.settle(); u.recipe().Labels.Names != nil {
		t.Errorf("the new clusters are called %v", u.recipe().Labels.Names)
	}
}
