package gui

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/storage"

	"ecotone/app/domain"
	"ecotone/app/domain/ocean"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/ml/mltest"
	"ecotone/plots/palette"
)

const samples = "atlantic-samples.csv"

// colorsIn counts the class colours that cover some of an image.
func colorsIn(img image.Image, classes int) int {
	counts := map[[3]uint32]int{}
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			r, g, b, _ := img.At(x, y).RGBA()
			counts[[3]uint32{r, g, b}]++
		}
	}
	found := 0
	for _, c := range palette.ClassColors(classes) {
		if r, g, b, _ := c.RGBA(); counts[[3]uint32{r, g, b}] > 200 { // more than a legend's swatch
			found++
		}
	}
	return found
}

func (u *user) exportPNG(name string) image.Image {
	u.t.Helper()
	u.tap("Export…")
	u.pick("Width", "px")
	u.fill("Width", "1600")
	u.fill("Height", "1200")
	u.tap("Export…")
	u.fill("Name", name)
	u.tap("Export")
	file, err := os.ReadFile(u.path(name + ".png"))
	if err != nil {
		u.t.Fatal(err)
	}
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil || img.Bounds().Size() != image.Pt(1600, 1200) {
		u.t.Fatalf("%s is not a 1600×1200 PNG: %v", name, err)
	}
	return img
}

func TestFromFileDialogToExportedFigures(t *testing.T) {
	u := newUser(t)
	u.tap("Open a file…")
	u.tap(samples)
	u.tap("Open")
	u.sees("720 rows, 2 features, 9 classes")

	u.goTo(view.RegionsTab)
	if n := colorsIn(u.exportPNG("regions"), 9); n != 9 {
		t.Errorf("the decision map shows %d of 9 classes", n)
	}

	u.goTo(ocean.Tab)
	u.tap("Open a section…")
	u.tap("section-atlantic-25w.csv")
	u.tap("Open")
	panels := u.currentTab().pane.shown.Figure.Panels
	if len(panels) != 4 || !strings.HasPrefix(panels[2].Title, "Nearest") || !strings.HasPrefix(panels[3].Title, "Decision tree") {
		t.Fatalf("the transect has %d panels, not temperature, salinity and two models", len(panels))
	}
	if n := colorsIn(u.exportPNG("transect"), 9); n < 8 {
		t.Errorf("the transect shows only %d classes", n)
	}
}

func TestEveryExampleShowsEveryKindOrSaysWhatItLacks(t *testing.T) {
	u := newUser(t)
	u.tap("Water masses")
	for _, tab := range u.pages {
		u.goTo(tab.name)
		for _, kind := range tab.pane.views {
			tab.pane.choose(kind)
			u.settle()
			if shown := tab.pane.shown; shown.Figure != nil {
				u.picture()
			} else if _, err := build(t.Context(), kind, u.doc.Study(), nil); shown.Listing == nil && !study.Lacks(err) {
				t.Errorf("%s shows nothing: %v", kind.Name, err)
			}
		}
	}
}

func TestChangingKRedrawsAndUndoRestores(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	u.goTo(view.RegionsTab)
	before := u.picture()
	after[*widgets.Field](u, "Neighbours (k)").SetText("61")
	if !u.currentTab().pane.exports.Disabled() {
		t.Error("the old figure can still be exported as if it were current")
	}
	u.settle()
	if bytes.Equal(before.Pix, u.picture().Pix) {
		t.Error("k = 61 draws what k = 5 does")
	}
	u.doc.Undo()
	u.settle()
	if !bytes.Equal(before.Pix, u.picture().Pix) || after[*widgets.Field](u, "Neighbours (k)").Text == "61" {
		t.Error("undo does not bring back the first figure and its form")
	}
}

func TestOnlyTheLatestEditShows(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	u.goTo(view.RegionsTab)
	for _, k := range []string{"400", "1", "77", "3"} {
		after[*widgets.Field](u, "Neighbours (k)").SetText(k)
	}
	u.settle()
	view := u.currentTab().pane.view
	fresh, err := build(t.Context(), u.currentTab().pane.current, u.doc.Study(), nil)
	if err != nil {
		t.Fatal(err)
	}
	want, err := fresh.Figure.Render(t.Context(), view.options())
	if err != nil {
		t.Fatal(err)
	}
	if fresh.Figure.Panels[0].Title != "Nearest neighbours (k = 3)" || !bytes.Equal(want.Image.Pix, u.picture().Pix) {
		t.Error("the figure is not that of the last edit")
	}
}

func TestZoomPanReadoutAndBounds(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	u.goTo(view.RegionsTab)
	view := u.currentTab().pane.view
	home := view.frames[0]
	at := *u.pointAt(36.5, 26)
	view.MouseMoved(&desktop.MouseEvent{PointEvent: at})
	u.sees("36.5")
	if strings.Contains(u.status.readout.Text, "STUW") {
		t.Error("the prediction was made on the UI thread")
	}
	u.settle()
	u.sees("STUW  Subtropical Surface Water")

	view.Scrolled(&fyne.ScrollEvent{PointEvent: at, Scrolled: fyne.NewDelta(0, 50)})
	view.Dragged(&fyne.DragEvent{PointEvent: at, Dragged: fyne.NewDelta(5, 5)})
	view.DragEnd()
	u.settle()
	if zoomed := view.frames; zoomed[0].X.Span() >= home.X.Span() || zoomed[0].X.Range != zoomed[1].X.Range {
		t.Errorf("both panels should zoom alike, but show %v and %v", zoomed[0].X.Range, zoomed[1].X.Range)
	}
	u.tap("Reset")
	if view.frames[0].X.Range != home.X.Range {
		t.Error("Reset does not show the whole figure")
	}
	u.tap("Axes…")
	u.fill("Across: from, to", "99")
	u.tap("Apply")
	u.sees("the lower first")
	u.fill("Across: from, to", "34,5")
	u.tap("Apply")
	if got := view.frames[1].X.Min; got != 34.5 {
		t.Errorf("the axis starts at %v, not 34.5", got)
	}
}

func TestBadFilesLeaveTheOpenStudyAlone(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	open := u.doc.Study()
	for _, c := range []struct{ name, content, message, dismiss string }{
		{"empty.csv", "", "empty", "Close"},
		{"binary.csv", "\x00\x01\x02\xff\x00\x00\x07", "binary", "Close"},
		{"one.csv", "Class,a,b\nx,1,2\nx,2,3\n", "one class only", "Keep the open study"},
		{"words.csv", "Class,a\nx,red\ny,blue\n", "no column can serve", "Keep the open study"},
		{"cut.ecotone", "PK\x03\x04", "truncated", "Close"},
		{"typo.toml", "[data]\nfiel = 'x'\n", "line 2", "Close"},
	} {
		u.open(u.file(c.name, c.content))
		u.sees(c.message)
		u.tap(c.dismiss)
		if u.doc.Study() != open {
			t.Fatalf("%s replaced the open study", c.name)
		}
	}
}

func TestFaultsShowWhereTheResultWould(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	u.goTo(view.RegionsTab)
	u.fill("Neighbours (k)", "900")
	u.sees("k is 900, but there are only 720 training rows")
	u.fill("Neighbours (k)", "many")
	u.sees("must be a whole number")
	u.fill("Neighbours (k)", "3")
	u.picture()

	u.goTo(ocean.Tab)
	u.drop([]fyne.URI{storage.NewFileURI(u.file("fresh.csv", "Latitude,Depth_m,Theta_C\n0,0,20\n0,50,15\n1,0,21\n1,50,14\n"))})
	u.settle()
	u.sees("needs practical salinity")
}

func TestRolesAndFeaturesCanBeCorrected(t *testing.T) {
	u := newUser(t)
	u.open(u.file("odd.csv", "Kind,Zone,a,b,c\nx,p,1,2,5\ny,p,2,,6\nx,q,3,1,7\ny,q,4,0,9\n"))
	u.sees("1 row with gaps")
	(&dataTab{w: u.Window}).setRole("Zone", quantityNamed(t, "label"))
	u.settle()
	u.doc.SetFeatures([]string{"b"}, false)
	u.settle()
	if rows := u.doc.Facts().Rows; !slices.Equal(rows.ClassNames(), []string{"p", "q"}) || !slices.Equal(rows.Data.Schema.Names(), []string{"a", "c"}) || rows.Data.X.Rows != 4 {
		t.Errorf("classes %v, features %v, %d rows", rows.ClassNames(), rows.Data.Schema.Names(), rows.Data.X.Rows)
	}
}

func TestSearchThenUseThis(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	u.goTo(view.TrainTab)
	u.pick("Hold out", shuffledWay)
	u.fill("Neighbours (k)", "3, 500")
	u.sees("Scores from 5 folds of shuffled rows.")
	u.tap("All scores")
	u.sees("Nearest neighbours (k = 500)")
	u.tap("Use this")
	if got := after[*widgets.Field](u, "Neighbours (k)").Text; got != "3" {
		t.Errorf("k is %q after adopting the best", got)
	}
}

func TestSaveAsksFirstAndReopensTheSame(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	u.goTo(view.RegionsTab)
	u.fill("Neighbours (k)", "9")
	before, precious := u.picture(), u.file("mine.ecotone", "earlier work")

	u.Open(u.path("recipe.toml"))
	u.sees("has changes that are not saved")
	u.tap("Save")
	u.fill("Name", "mine")
	u.tap("Save")
	u.tap("Cancel")
	if kept, _ := os.ReadFile(precious); string(kept) != "earlier work" {
		t.Fatal("a cancelled save changed the file")
	}
	u.doc.SaveAs()
	u.fill("Name", "mine")
	u.tap("Save")
	u.tap("Replace")
	if err := os.Remove(u.path(samples)); err != nil {
		t.Fatal(err)
	}
	u.open(precious)
	if !bytes.Equal(before.Pix, u.picture().Pix) || u.files.recent()[0] != precious {
		t.Error("the saved study does not open as it was, at the top of the recent files")
	}
}

func TestCancelStopsTrainingAndRunResumes(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	u.goTo(view.TrainTab)
	u.doc.Edit("", func(r *recipe.Recipe) {
		r.Models = []recipe.Entry{{Kind: "mlp", Name: "mlp", Params: map[string]any{"units": 2048, "epochs": 100_000}}}
	})
	u.settle()
	u.sees("Training will take")
	pane := u.currentTab().pane
	pane.choose(mltest.Must(domain.Views.Figure(recipe.Recipe{}, "loss")))
	for range 2 {
		u.settle()
		before := pane.shown.Figure
		u.press("Run")
		// A new curve of the loss shows that the network is learning.
		u.until(func() bool { return u.status.busy.Visible() && pane.shown.Figure != nil && pane.shown.Figure != before })
		if !u.doc.Training().Busy() || strings.Contains(u.screen(), "cancelled") {
			t.Fatalf("Run does not train:\n%s", u.screen())
		}
		u.tap("Cancel") // which waits until every job has returned
		u.sees("Training was cancelled.")
		if _, err := u.doc.Study().Idle().Model(t.Context(), "mlp"); !errors.Is(err, study.ErrPending) {
			t.Fatalf("a cancelled model should be still to train, but gives %v", err)
		}
	}
	u.fill("Passes", "2")
	if _, err := u.doc.Study().Idle().Model(t.Context(), "mlp"); err != nil {
		t.Errorf("a short training after the cancelled ones gives %v", err)
	}
}

func TestFiguresWithNoTabGetAPlainOne(t *testing.T) {
	kind := *mltest.Must(domain.Views.Figure(recipe.Recipe{}, "regions")).Kind
	kind.Name = "outcrops"
	kind.Tab = "Geology"
	all := domain.Views.Kinds
	domain.Views.Kinds = append(slices.Clone(all), &kind)
	t.Cleanup(func() { domain.Views.Kinds = all })

	u := newUser(t)
	u.open(u.path(samples))
	if tabs := u.tabNames(); tabs[len(tabs)-1] != "Geology" {
		t.Fatalf("the tabs are %q", tabs)
	}
	u.goTo(kind.Tab)
	u.picture()
	u.sees(u.currentTab().pane.shown.prepared.Options[0].Label)
}
