package gui

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/domain"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/tuning"
	"ecotone/app/view"
	"ecotone/assets"
	"ecotone/ml/mltest"
)

// The real tables, of 11,245 and 66,923 rows.
const (
	atlanticFile = "ocean/reference/atlantic-water-masses.csv"
	koppenFile   = "climate/reference/koppen.csv.gz"
)

// spareThreads gives the window the spare threads of the real one. Each sub-benchmark resets GOMAXPROCS, so the innermost must call it.
func spareThreads(b *testing.B) {
	b.Helper()
	b.Cleanup(tuning.SpareThreads())
}

// drawn runs the UI thread until the current tab shows its finished picture. Training may go on.
func (u *user) drawn() {
	u.t.Helper()
	u.until(func() bool {
		if u.doc == nil || u.session.Opening.Busy() {
			return false
		}
		p := u.currentTab().pane
		return p.shown.Figure != nil && p.view.frames != nil && !p.view.drawing.Busy()
	})
}

// visit shows a kind on its tab.
func (u *user) visit(name string) {
	u.t.Helper()
	kind := mltest.Must(domain.Views.Figure(recipe.Recipe{}, name))
	u.showTab(kind.Kind.Tab)
	u.currentTab().pane.choose(kind)
	u.settle()
	u.picture()
}

// openWith opens a table with one model and, unless they are nil, these features, and trains it.
func (u *user) openWith(path, model string, features ...string) {
	u.t.Helper()
	u.Open(path)
	u.until(func() bool { return u.doc != nil })
	u.doc.Edit("", func(r *recipe.Recipe) {
		r.Models, r.Data.Features = []recipe.Entry{{Kind: model, Name: model}}, features
	})
	u.doc.Run()
	u.settle()
}

// blobs writes a table of generated points in two features and five classes.
func (u *user) blobs(rows int) string {
	d, text := mltest.Blobs(rows, 2, 5, 1), []byte("x,y,class\n")
	for i, class := range d.Y {
		text = fmt.Appendf(text, "%.4f,%.4f,c%d\n", d.X.Row(i)[0]+float64(class), d.X.Row(i)[1], class)
	}
	return u.file("blobs.csv", string(text))
}

func BenchmarkOpen(b *testing.B) {
	for _, c := range []struct {
		name string
		open func(u *user)
		tab  view.Tab
	}{
		{"example", func(u *user) { u.session.OpenExample(assets.Examples[0]) }, view.RegionsTab},
		{"climates", func(u *user) { u.session.OpenExample(assets.Examples[1]) }, view.MapTab},
		{"koppen", func(u *user) { u.Open(mltest.Shared(u.t, koppenFile)) }, view.MapTab},
	} {
		b.Run(c.name, func(b *testing.B) {
			spareThreads(b)
			u := newUser(b)
			for b.Loop() {
				c.open(u)
				u.until(func() bool { return !u.session.Opening.Busy() })
				u.showTab(c.tab)
				u.drawn()
				b.StopTimer()
				u.jobs.CancelAll()
				u.goTo(view.DataTab)
				b.StartTimer()
			}
		})
	}
}

// BenchmarkChange times a typed parameter, to the exact maps of both default models.
func BenchmarkChange(b *testing.B) {
	for _, param := range []string{"Neighbours (k)", "Depth"} {
		b.Run(param, func(b *testing.B) {
			spareThreads(b)
			u := newUser(b)
			u.open(mltest.Shared(b, atlanticFile))
			u.visit("regions")
			entry := after[*widgets.Field](u, param)
			for i := 0; b.Loop(); i++ {
				entry.SetText(strconv.Itoa(6 + i%7))
				u.drawn()
				b.StopTimer()
				u.settle()
				b.StartTimer()
			}
		})
	}
}

// benchmarkFrames zooms in and out, and pans to and fro. It times each move to the exact picture, and
// reports too how long it took to the first, which is a draft if the exact ones cannot keep up.
func benchmarkFrames(b *testing.B, u *user, figure string) {
	b.Helper()
	b.Run(figure, func(b *testing.B) {
		spareThreads(b)
		u.visit(figure)
		v := u.currentTab().pane.view
		r := v.frames[0].Rect
		at := fyne.PointEvent{Position: fyne.NewPos(float32(r.Min.X+r.Dx()/2), float32(r.Min.Y+r.Dy()/2))}
		v.tool = panTool
		var first time.Duration
		for i := 0; b.Loop(); i++ {
			began, old, step := time.Now(), v.picture.Image, float32(10-20*(i/2%2))
			if i%2 == 0 {
				v.Scrolled(&fyne.ScrollEvent{PointEvent: at, Scrolled: fyne.Delta{DY: step}})
			} else {
				v.Dragged(&fyne.DragEvent{PointEvent: at, Dragged: fyne.Delta{DX: step}})
				v.DragEnd()
			}
			u.until(func() bool { return v.picture.Image != old })
			first += time.Since(began)
			u.drawn()
		}
		b.ReportMetric(first.Seconds()*1000/float64(b.N), "ms/first")
	})
}

func BenchmarkFrame(b *testing.B) {
	for _, c := range []struct {
		name    string
		open    func(u *user)
		figures []string
	}{
		{"example", func(u *user) { u.tap("Water masses") }, []string{"regions", "transect"}},
		{"67k", func(u *user) { u.openWith(u.blobs(67_000), "knn") }, []string{"regions"}},
		{"1M", func(u *user) { u.openWith(u.blobs(1_000_000), "lda") }, []string{"regions", "projections"}},
		{"koppen", func(u *user) { u.openWith(mltest.Shared(u.t, koppenFile), "knn", "T*", "P*") }, []string{"map", "projections", "before-after", "confusion", "regions"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			u := newUser(b)
			c.open(u)
			for _, figure := range c.figures {
				benchmarkFrames(b, u, figure)
			}
		})
	}
}

// attend runs the UI thread for a while, and returns the longest that it was busy, or late for a tick of a millisecond.
func (u *user) attend(d time.Duration) (stall time.Duration) {
	for end := time.Now().Add(d); time.Now().Before(end); {
		began := time.Now()
		select {
		case event := <-u.queue:
			event()
		case <-time.After(time.Millisecond):
		}
		stall = max(stall, time.Since(began))
	}
	return stall
}

// BenchmarkCancel trains each model on the Köppen table, with the Train tab showing, and cancels at three moments.
// It reports the longest wait until the training had stopped, and the longest stall of the UI thread.
func BenchmarkCancel(b *testing.B) {
	u := newUser(b)
	u.openWith(mltest.Shared(b, koppenFile), "lda", "T*", "P*")
	u.goTo(view.TrainTab)
	var seed int64
	for _, kind := range domain.Views.Studies.Grammar.Kinds.Models {
		b.Run(kind.Name, func(b *testing.B) {
			spareThreads(b)
			var cancel, stall time.Duration
			for b.Loop() {
				for _, wait := range []time.Duration{30, 150, 900} {
					seed++
					u.doc.Edit("", func(r *recipe.Recipe) {
						r.Models, r.Validation.Seed = []recipe.Entry{{Kind: kind.Name, Name: kind.Name}}, new(seed)
					})
					u.doc.Run()
					stall = max(stall, u.attend(wait*time.Millisecond))
					began := time.Now()
					u.jobs.CancelAll()
					u.until(func() bool { return !u.doc.Training().Busy() })
					cancel = max(cancel, time.Since(began))
					u.settle()
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(cancel.Seconds()*1000, "ms/cancel")
			b.ReportMetric(stall.Seconds()*1000, "ms/stall")
		})
	}
}

// BenchmarkDepthSlice moves through the atlas, to a depth that has not been classified.
func BenchmarkDepthSlice(b *testing.B) {
	spareThreads(b)
	u := newUser(b)
	u.open(u.path(samples))
	for i := 0; b.Loop(); i++ {
		const levels = 19 // below the first
		if i%levels == 0 {
			b.StopTimer()
			u.doc.Edit("", func(r *recipe.Recipe) {
				r.Apply = []recipe.Apply{{Source: recipe.Source{File: "builtin:atlas"}.Afresh()}}
				r.Set("applied", "depth", nil)
			})
			u.visit("applied")
			b.StartTimer()
		}
		sliders := slices.DeleteFunc(u.visible(), func(o fyne.CanvasObject) bool {
			_, isSlider := o.(*widget.Slider)
			return !isSlider
		})
		sliders[0].(*widget.Slider).SetValue(float64(1 + i%levels))
		u.drawn()
	}
}

// BenchmarkCensus classifies the whole atlas, for its table of totals.
func BenchmarkCensus(b *testing.B) {
	spareThreads(b)
	u := newUser(b)
	u.open(u.path(samples))
	for b.Loop() {
		u.doc.Edit("", func(r *recipe.Recipe) {
			r.Apply = []recipe.Apply{{Source: recipe.Source{File: "builtin:atlas"}.Afresh()}}
		})
		u.showTab(view.ApplyTab)
		u.showFigure("census")
		u.settle()
	}
	if !slices.Contains(u.currentTab().pane.grid.header, "Class") {
		b.Fatal("the totals do not show")
	}
}

// glider writes a generated section of casts to 1,000 m, with 400 samples in each.
func (u *user) glider(casts int) string {
	text := []byte("Station,Latitude,Longitude,Depth,Temperature,Salinity\n")
	for cast := range casts {
		along := float64(cast) / float64(casts)
		for sample := range 400 {
			depth := 2.5*float64(sample) + float64(cast%7)/5
			warmth := math.Exp(-depth / (300 + 80*math.Sin(40*along)))
			text = fmt.Appendf(text, "%d,30,%.4f,%.1f,%.3f,%.3f\n", cast, -60+20*along, depth, 4+18*warmth, 35+warmth)
		}
	}
	return u.file("glider.csv", string(text))
}

// BenchmarkGlider times a file of many casts, from its opening to its transect.
func BenchmarkGlider(b *testing.B) {
	for _, casts := range []int{500, 5000} {
		b.Run(strconv.Itoa(casts), func(b *testing.B) {
			spareThreads(b)
			for b.Loop() {
				b.StopTimer()
				u := newUser(b)
				path := u.glider(casts)
				b.StartTimer()
				u.open(path)
				u.visit("transect")
			}
		})
	}
}

// BenchmarkTabs times how long the UI thread is busy with a change of tab, once all have been seen.
func BenchmarkTabs(b *testing.B) {
	u := newUser(b)
	u.tap("Water masses")
	items := u.tabs.Items
	for _, item := range items {
		u.goTo(view.Tab(item.Text))
	}
	for i := 0; b.Loop(); i++ {
		u.tabs.Select(items[i%len(items)])
		b.StopTimer()
		u.settle()
		b.StartTimer()
	}
}

// BenchmarkChangeMap draws the change in a world 3 °C warmer, in the climate example once it is trained.
func BenchmarkChangeMap(b *testing.B) {
	spareThreads(b)
	for b.Loop() {
		b.StopTimer()
		u := newUser(b)
		u.tap("Köppen climates")
		b.StartTimer()
		u.showFigure("change")
		u.drawn()
	}
}
