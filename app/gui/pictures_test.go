package gui

import (
	"flag"
	"image/png"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"ecotone/app/domain/events"
	"ecotone/app/domain/ocean"
	"ecotone/app/gui/theme"
	"ecotone/app/recipe"
	"ecotone/app/safefile"
	"ecotone/app/view"
)

var pictures = flag.Bool("pictures", false, "write the manual's pictures")

// newReader returns a user who follows a walk-through of the manual, in the light theme.
func newReader(t *testing.T) *user {
	t.Helper()
	u := newUser(t)
	theme.Choose(u.app, theme.Light)
	return u
}

// snapshot writes the window to the manual's pictures, if the flag asks for that.
func (u *user) snapshot(name string) {
	u.t.Helper()
	if !*pictures {
		return
	}
	u.settle()
	err := safefile.Write(filepath.Join("..", "..", "docs", "pictures", name+".png"), func(w io.Writer) error {
		return (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(w, u.Canvas().Capture())
	})
	if err != nil {
		u.t.Fatal(err)
	}
}

func TestManualWaterMasses(t *testing.T) {
	u := newReader(t)
	u.tap("Water masses")
	u.sees("720 rows, 2 features, 9 classes")
	u.snapshot("water-data")
	u.goTo(view.RegionsTab)
	u.picture()
	u.snapshot("water-regions")
	u.goTo(view.TrainTab)
	u.fill("Neighbours (k)", "1, 5, 25")
	u.sees("Scores from 5 folds, whole 10° blocks held out.")
	u.snapshot("water-train")
	u.tap("Use this")
	u.goTo(ocean.Tab)
	u.picture()
	u.snapshot("water-transect")
	u.tap("World atlas")
	u.doc.Edit("", func(r *recipe.Recipe) {
		ocean.Transect.In(r).Track = [][]float64{{-170, -70}, {-140, -10}, {175, 50}}
	})
	u.settle()
	u.picture()
	u.snapshot("water-track")
	u.goTo(view.ApplyTab)
	u.tap("The world ocean")
	u.doc.Edit("", func(r *recipe.Recipe) { r.Set("applied", "depth", 1000.0) })
	u.settle()
	u.picture()
	u.snapshot("water-atlas")
}

func TestManualClimates(t *testing.T) {
	u := newReader(t)
	u.tap("Köppen climates")
	u.sees("T01..T12: 12 columns of monthly temperature")
	u.goTo(view.TransformTab)
	u.pick("Columns", "P01..P12")
	u.picture()
	u.snapshot("climate-density")
	u.tap("Pairs")
	u.picture()
	u.snapshot("climate-pairs")

	u.goTo(view.TrainTab)
	u.fill("Neighbours (k)", "3, 9, 27")
	u.tap("Show the shuffled score beside it")
	u.tap("All scores")
	u.sees("If shuffled")
	u.tap("Search")
	u.picture()
	u.snapshot("climate-search")

	u.goTo(view.RegionsTab)
	u.picture()
	u.snapshot("climate-regions")

	u.goTo(view.MapTab)
	u.sees("Click a place")
	u.clickFigure(31, 27) // the Nile
	u.snapshot("climate-map")
	place, _ := u.currentTab().parts[0].(*pane)
	if f := place.shown.Figure; f == nil || len(f.Panels) != 3 || !strings.Contains(f.Title, "BWh") {
		t.Errorf("a click in Egypt should show a hot desert's months and probabilities:\n%s", u.screen())
	}
}

func TestManualBlossom(t *testing.T) {
	u := newReader(t)
	u.tap("Cherry blossom")
	u.sees("Summary statistics in place of the days")
	u.snapshot("blossom-data")
	u.goTo(view.TrainTab)
	u.sees("Best by F1: Thermal time")
	u.tap("All scores")
	u.sees("baseline: trend over years")
	u.snapshot("blossom-train")
	u.tap("Precision–recall")
	u.picture()
	u.tap("A leak, for teaching")
	u.picture()
	u.snapshot("blossom-leak")
	u.goTo(events.Tab)
	u.picture()
	u.snapshot("blossom-forecast")
	u.tap("This season's weather…")
	u.tap("washington-2021.csv")
	u.tap("Open")
	if caption := u.currentTab().pane.shown.Figure.Caption; !strings.Contains(caption, "fitted on all years") {
		t.Errorf("this season's forecast says %q", caption)
	}
	u.tap("Heat so far")
	u.picture()
	u.snapshot("blossom-heat")
	u.tap("If warmer")
	u.picture()
	u.tap("All years")
	u.picture()
	u.snapshot("blossom-years")
}
