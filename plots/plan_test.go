package plots

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"pgregory.net/rapid"

	"ecotone/ml/mltest"
	"ecotone/ml/names"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
	"ecotone/plots/plottest"
)

// inPrint returns the options of a bare figure, at ten pixels to the millimetre.
func inPrint(width, height int) Options {
	return Options{Width: 10 * width, Height: 10 * height, DPI: 254, Theme: palette.Light, ForFile: true, Bare: true}
}

// written returns the text that a figure has, and its faults.
func written(f *Figure, o Options) (page *plottest.Page, faults []string) {
	page = new(plottest.Page)
	if err := f.Draw(context.Background(), page, o); err != nil {
		return page, []string{err.Error()}
	}
	return page, page.Faults(mltest.Must(f.Sized(o)).Size())
}

func wordsOf(page *plottest.Page) []string {
	return names.Of(page.Texts, func(t plottest.Text) string { return t.Words })
}

func section(title string) Panel {
	return Panel{
		Title: title, Shape: 0.4, Scale: &plotter.ColorScale{Range: plotter.Range{Max: 30}, Ramp: palette.Blues},
		X: Axis{Label: "Distance (km)", Range: plotter.Range{Max: 6000}, Link: "track"},
		Y: Axis{Label: "Depth (m)", Range: plotter.Range{Max: 5000}, Invert: true, Link: "depth"},
	}
}

func mapOf(west, east, south, north float64) Panel {
	return Panel{
		X:      Axis{Range: plotter.Range{Min: west, Max: east}, Degrees: East},
		Y:      Axis{Range: plotter.Range{Min: south, Max: north}, Degrees: North},
		Aspect: 1,
	}
}

func TestAMapFillsItsPaper(t *testing.T) {
	for name, c := range map[string]struct {
		panel   Panel
		options Options
	}{
		"the world, at its own height": {mapOf(-180, 180, -90, 90), inPrint(175, 0)},
		"the world, in one column":     {mapOf(-180, 180, -90, 90), inPrint(85, 0)},
		"a strip, at a set height":     {mapOf(-75, -5, 30, 42), inPrint(175, 120)},
		"an upright ocean":             {mapOf(-40, -10, -60, 60), inPrint(175, 120)},
	} {
		r := mltest.Must((&Figure{Panels: []Panel{c.panel}}).Render(t.Context(), c.options))
		frame := r.Frames[0]
		area := func(r image.Rectangle) float64 { return float64(r.Dx() * r.Dy()) }
		if share := area(frame.Rect) / area(r.Image.Rect); share < 0.72 {
			t.Errorf("%s: the map has %.0f%% of the paper", name, 100*share)
		}
		perDegree := []float64{float64(frame.Rect.Dx()) / frame.X.Span()}
		mltest.Near(t, 0.05, perDegree, float64(frame.Rect.Dy())/frame.Y.Span())
		if frame.Y.Min > c.panel.Y.Min || frame.X.Max < c.panel.X.Max || frame.Y.Max > 90 {
			t.Errorf("%s: it shows %v and %v", name, frame.X.Range, frame.Y.Range)
		}
	}
}

func TestAMapKeepsTheBoundsThatWereChosen(t *testing.T) {
	p := mapOf(-75, -5, 30, 42)
	p.X.Fixed, p.Y.Fixed = true, true
	frame := mltest.Must((&Figure{Panels: []Panel{p}}).Render(t.Context(), inPrint(175, 120))).Frames[0]
	if frame.X.Range != p.X.Range || frame.Y.Range != p.Y.Range {
		t.Errorf("it shows %v and %v", frame.X.Range, frame.Y.Range)
	}
}

func TestSectionsAreStackedBeforeTheyBecomeSlivers(t *testing.T) {
	f := &Figure{Columns: 2, Panels: []Panel{section("A"), section("B"), section("C"), section("D")}}
	for width, columns := range map[int]int{85: 1, 175: 2} {
		for _, frame := range mltest.Must(f.Render(t.Context(), inPrint(width, 0))).Frames {
			if frame.Rect.Dx() < 550 || frame.Rect.Dy() < 200 {
				t.Errorf("at %d mm, a panel is %v tenths of a millimetre", width, frame.Rect.Size())
			}
		}
		page, _ := written(f, inPrint(width, 0))
		if n := strings.Count(strings.Join(wordsOf(page), "\n"), "Distance (km)"); n != columns {
			t.Errorf("at %d mm, %d columns have %d labels beneath them", width, columns, n)
		}
	}
}

func TestABareFigureKeepsOnlyWhatAReaderNeeds(t *testing.T) {
	f := &Figure{
		Title: "Sections", Caption: "From a03.csv.", Note: "Generated data.",
		Panels: []Panel{section("Oxygen"), section("Silicate")},
		Legend: []Key{{Name: "MW", Detail: "Mediterranean Water"}},
	}
	page, _ := written(f, inPrint(85, 0))
	text := strings.Join(wordsOf(page), " ")
	mltest.Holds(t, text, "Generated data.", "(a) Oxygen", "(b) Silicate")
	if strings.Contains(text, "Sections") || strings.Contains(text, "a03") {
		t.Errorf("the figure says %q", text)
	}
	const want = "Sections. (a) Oxygen; (b) Silicate. From a03.csv. MW: Mediterranean Water."
	if got := f.FullCaption(); got != want {
		t.Errorf("the caption is %q, want %q", got, want)
	}
}

func TestASheetSharesKeysAndTellsClashingOnesApart(t *testing.T) {
	red, blue := palette.RGB(0xFF0000), palette.RGB(0x0000FF)
	deep := Key{Name: "Deep", Color: blue}
	first := &Figure{Panels: []Panel{section("")}, Legend: []Key{deep, {Name: "Wrong", Color: red}}}
	second := &Figure{Panels: []Panel{section("")}, Legend: []Key{deep, {Name: "Warm", Color: red}}}
	second.Legend = append(second.Legend, Key{Name: "σ0", Line: true})
	second.Panels[0].Y.Max = 5200
	second.Panels[0].X.Max = 2000
	sheet := Sheet(first, second)
	got := names.Of(sheet.Legend, func(k Key) string { return k.Name })
	if want := []string{"Deep", "Wrong (a)", "Warm (b)", "σ0 (b)"}; !slices.Equal(got, want) {
		t.Errorf("the legend has %q, want %q", got, want)
	}
	a, b := sheet.Panels[0], sheet.Panels[1]
	if a.Y.Max != 5200 || a.Y.Link != b.Y.Link || a.X.Max != 6000 || b.X.Max != 2000 || a.X.Link == b.X.Link {
		t.Errorf("only the depths should be one axis: %+v, %+v", a, b)
	}
	if first.Panels[0].Y.Max != 5000 {
		t.Error("the sheet has changed one of its figures")
	}
}

func TestANameLiesWhollyOnItsRegion(t *testing.T) {
	classOf := func(x, y float64) int32 {
		switch {
		case x > 0.98: // too thin for any name
			return 2
		case (x-0.5)*(x-0.5)+(y-0.5)*(y-0.5) < 0.09: // so that the ring's own middle is not in the ring
			return 1
		}
		return 0
	}
	classes := []string{"Ring", "Core", "Strip"}
	f := &Figure{Panels: emptyPanels(1)}
	regions := plotter.Regions{Classify: classifyBy(classOf), Colors: palette.ClassColors(3), Names: classes}
	f.Panels[0].Plotters = []plot.Plotter{regions}
	o := inPrint(85, 80)
	frame := mltest.Must(f.Render(t.Context(), o)).Frames[0]
	page, _ := written(f, o)
	var named []string
	for _, text := range page.Texts {
		class := slices.Index(classes, text.Words)
		if class < 0 {
			continue
		}
		named = append(named, text.Words)
		for _, corner := range text.Corners {
			x, y := frame.At(corner.X.Dots(254), float64(o.Height)-corner.Y.Dots(254))
			if int(classOf(x, y)) != class {
				t.Errorf("%s reaches %.2f, %.2f", text.Words, x, y)
			}
		}
	}
	if !slices.Equal(named, classes[:2]) {
		t.Errorf("the names are %q", named)
	}
}

func TestNoTextCollidesWhateverTheAxes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		phrase := rapid.StringMatching(`([A-Za-z_]{1,12} ){0,3}`)
		axis := rapid.Custom(func(t *rapid.T) Axis {
			if rapid.IntRange(0, 4).Draw(t, "sort") == 0 {
				return Categories("", rapid.SliceOfN(rapid.StringMatching(`[A-Za-z]{1,6}`), 1, 12).Draw(t, "names"))
			}
			unit := rapid.SampledFrom([]float64{1e-4, 0.01, 1, 100, 1e4}).Draw(t, "unit")
			least := unit * float64(rapid.IntRange(-50, 50).Draw(t, "least"))
			r := plotter.Range{Min: least, Max: least + unit*float64(rapid.IntRange(1, 60).Draw(t, "span"))}
			return Axis{Label: phrase.Draw(t, "label"), Range: r, Log: least > 0 && rapid.Bool().Draw(t, "log")}
		})
		f := new(Figure)
		for range rapid.IntRange(1, 6).Draw(t, "panels") {
			p := Panel{Title: phrase.Draw(t, "title"), X: axis.Draw(t, "x"), Y: axis.Draw(t, "y")}
			if rapid.Bool().Draw(t, "bar") {
				p.Scale = &plotter.ColorScale{Range: plotter.Range{Max: 1}, Ramp: palette.Blues, Label: "Depth (m)"}
			}
			f.Panels = append(f.Panels, p)
		}
		for i := range rapid.IntRange(0, 20).Draw(t, "keys") {
			f.Legend = append(f.Legend, Key{Name: fmt.Sprint("Class ", i), Detail: phrase.Draw(t, "detail")})
		}
		if _, faults := written(f, inPrint(rapid.SampledFrom([]int{85, 175}).Draw(t, "width"), 0)); faults != nil {
			t.Error(faults)
		}
	})
}

func TestFaultsInTextAreFound(t *testing.T) {
	page, letters := new(plottest.Page), plotter.Style{Em: 10, Theme: palette.Light}.Letters(1, palette.Ink)
	letters.Write(page, "Level", vg.Point{X: 40, Y: 50}, 0)
	letters.Block("Upright", 100, 1).WriteUpward(page, vg.Point{X: 45, Y: 65})
	letters.Write(page, letters.Fit("Much too long", 30), vg.Point{X: 10, Y: 10}, 0)
	letters.Write(page, "Outside", vg.Point{X: 90, Y: 90}, 0)
	want := []string{`"Upright" overlaps "Level"`, `"Mu…" is cut short`, `"Outside" runs off the page`}
	if got := page.Faults(100, 100); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
