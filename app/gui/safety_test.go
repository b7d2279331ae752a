package gui

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"ecotone/app/domain"
	"ecotone/app/recipe"
	"ecotone/app/studytest"
	"ecotone/app/view"
	"ecotone/ml/mltest"
)

func (u *user) saveAs(name string) {
	u.t.Helper()
	u.doc.SaveAs()
	u.fill("Name", name)
	u.tap("Save")
}

func TestSavingOverAChangedFileAsksFirst(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	u.saveAs("shared")
	path := u.file("shared.ecotone", "another window's work")
	u.doc.Save()
	u.settle()
	u.sees("shared.ecotone has changed")
	u.tap("Cancel")
	mltest.Holds(t, mltest.Read(path), "another window's work")
	u.doc.Save()
	u.settle()
	u.tap("Replace")
	mltest.Must(studytest.Open(path))
}

func TestUnsavedWorkComesBackAfterACrash(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	u.goTo(view.RegionsTab)
	u.fill("Neighbours (k)", "9")
	mltest.Holds(t, u.Title(), "•")
	before := u.picture()
	var copies []string
	for len(copies) == 0 {
		u.attend(50 * time.Millisecond)
		copies = mltest.Must(filepath.Glob(u.path("home/recovery/*/about.json")))
	}
	u.settle()
	// A crash leaves the files of the copy, and no lock on them.
	root := u.path("restart/recovery")
	mltest.OK(t, os.CopyFS(root, os.DirFS(u.path("home/recovery"))))
	u.session.Close()

	u.Window = New(u.app, u.path("restart"), func(f func()) { u.queue <- f })
	u.Resize(screenSize)
	u.OfferRecovery(func() { t.Error("nothing was offered") })
	u.sees(samples + " had changes")
	u.tap("Bring it back")
	u.goTo(view.RegionsTab)
	if !bytes.Equal(before.Pix, u.picture().Pix) || !u.doc.Unsaved() {
		t.Error("the study did not come back as it was, and unsaved")
	}
	u.saveAs("kept")
	if left, _ := os.ReadDir(root); len(left) != 0 || strings.Contains(u.Title(), "•") {
		t.Errorf("after saving, %d copies remain and the title is %q", len(left), u.Title())
	}
}

func TestClosingAsksAboutUnsavedWork(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	u.doc.SetFeatures([]string{"Depth_m"}, true)
	closed := false
	u.SetOnClosed(func() { closed = true })
	u.quit()
	u.tap("Cancel")
	if closed {
		t.Fatal("it closed without an answer")
	}
	u.quit()
	u.press("Discard")
	if !closed || u.app.Preferences().Float(widthKey) != 1280 {
		t.Error("it did not close and remember its size")
	}
}

func TestAPanicInTheBackgroundBecomesAMessageAndALog(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	u.doc.Export("x", func(context.Context) error { panic("boom") }, nil)
	u.settle()
	u.sees("boom")
	mltest.Holds(t, mltest.Read(u.log.path), "boom", "safety_test.go")
}

func TestPrintSettingsAreKeptAndEveryFigureExports(t *testing.T) {
	u := newUser(t)
	u.tap("Water masses")
	u.goTo(view.RegionsTab)
	u.tap("Axes…")
	u.fill("Title", "σθ of <b> & $x/y$")
	u.tap("Apply")
	askClasses(u.Window)
	u.fill("MOW", "../Med & <co>")
	u.tap("Apply")

	exports{u.Window}.allFigures()
	u.pick("Format", "SVG")
	u.pick("Size", presets[1].name)
	u.fill("Name", "all")
	u.tap("Export")
	mltest.Holds(t, mltest.Read(u.path("all/regions.svg")), "σθ of &lt;b&gt; &amp; $x/y$", "../Med &amp; &lt;co&gt;", `width="496.08pt"`, "@font-face")
	mltest.Holds(t, mltest.Read(u.path("all/transect.svg")), "Sea floor")

	u.saveAs("print")
	if r := mltest.Must(studytest.Open(u.path("print.ecotone"))).Recipe(); r.Print.Width != 175 || r.Figures["regions"][view.TitleKey] == nil || len(r.Classes) != 9 {
		t.Errorf("the study keeps %+v, %v and %d classes", r.Print, r.Figures, len(r.Classes))
	}
}

func TestUndoDoesNotReachPastADialog(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	addModel(u.Window, domain.Views.Studies.Grammar.Kinds.Models[0])
	renameModel(u.Window, 2)
	u.MainMenu().Items[1].Items[0].Action()
	if len(u.doc.Recipe().Models) != 3 {
		t.Error("the model being renamed was undone")
	}
}

func TestClusterNamesDoNotMoveToOtherClusters(t *testing.T) {
	u := newUser(t)
	u.open(u.path("woce-a03-bottles.csv"))
	u.doc.Edit("", func(r *recipe.Recipe) {
		r.Labels = recipe.Labels{By: recipe.ByClusters, Count: 2, Names: []string{"warm", "cold"}}
	})
	u.settle()
	u.doc.SetFeatures([]string{"Oxygen_umol_kg"}, true)
	if u.settle(); u.doc.Recipe().Labels.Names != nil {
		t.Errorf("the new clusters are called %v", u.doc.Recipe().Labels.Names)
	}
}
