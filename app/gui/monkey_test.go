package gui

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"runtime"
	"strconv"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"ecotone/app/domain"
	"ecotone/app/domain/ocean"
	"ecotone/app/recipe"
	"ecotone/app/view"
	"ecotone/ml/mltest"
)

var monkeyActions = flag.Int("actions", 150, "how many random actions TestRandomActions makes; make stress makes 2000 under the race detector")

// openDiscarding starts to open a file, and lets any unsaved changes go.
func (u *user) openDiscarding(path string) {
	u.Open(path)
	if u.doc.Unsaved() {
		u.press("Discard")
	}
}

// monkey returns things that a person might do at any moment, whatever is under way.
func (u *user) monkey(random *rand.Rand) []func() {
	pickTab := func() { u.tabs.SelectIndex(random.IntN(len(u.tabs.Items))) }
	setParam := func() {
		u.doc.Edit("", func(r *recipe.Recipe) {
			if len(r.Models) == 0 {
				return
			}
			m := &r.Models[random.IntN(len(r.Models))]
			if name, ok := map[string]string{"knn": "k", "tree": "depth", "forest": "trees"}[m.Kind]; ok {
				m.SetParam(name, []any{1 + random.IntN(9), []any{2, 3 + random.IntN(5)}}[random.IntN(2)])
			}
		})
	}
	gesture := func(do func(v *figureView, at fyne.PointEvent)) func() {
		return func() {
			do(u.currentTab().pane.view, fyne.PointEvent{Position: fyne.NewPos(900*random.Float32(), 600*random.Float32())})
		}
	}
	undo := func() { u.doc.Undo() }
	redo := func() { u.doc.Redo() }
	run := func() { u.doc.Run() }
	return []func(){
		pickTab, pickTab, pickTab, setParam, setParam, undo, undo, redo, run, u.jobs.CancelAll, u.settle,
		func() {
			path := u.path([]string{samples, samples, "woce-a03-bottles.csv", "CREDITS.md"}[random.IntN(4)])
			u.openDiscarding(path)
		},
		func() { oceanDomain{w: u.Window}.openSection(u.path("section-atlantic-36n.csv")) },
		func() {
			if len(u.doc.Recipe().Models) < 4 {
				addModel(u.Window, mltest.Must(domain.Views.Studies.Grammar.Kinds.Model([]string{"knn", "tree", "lda", "qda", "svm", "nearest-mean"}[random.IntN(6)])))
			}
		},
		func() { u.doc.Edit("", func(r *recipe.Recipe) { r.Models = r.Models[min(1, len(r.Models)):] }) },
		func() {
			u.doc.Edit("", func(r *recipe.Recipe) {
				r.Steps = []recipe.Entry{{Kind: []string{"standard", "minmax", "robust", "pca", "smote"}[random.IntN(5)]}}
			})
		},
		func() {
			files := []string{"builtin:atlas", u.path("section-pacific-150w.csv"), u.path(samples)}
			if r := u.doc.Recipe(); len(r.Apply) < 3 {
				applyTab{u.Window}.add(files[random.IntN(len(files))])
			} else {
				applyTab{u.Window}.remove(random.IntN(len(r.Apply)))
			}
		},
		func() { u.doc.Edit("", func(r *recipe.Recipe) { r.Set("applied", "depth", 5000*random.Float64()) }) },
		func() { u.currentTab().pane.addToSheet() },
		func() { oceanDomain{w: u.Window}.openAtlas() },
		func() {
			u.doc.Edit("", func(r *recipe.Recipe) {
				if line := ocean.Transect.In(r); line.File == ocean.Atlas {
					line.Track = [][]float64{{-60 * random.Float64(), -50}, {-30, 60 * random.Float64()}}
				}
			})
		},
		func() { setWay(u.Window, []string{safestWay, blocksWay, shuffledWay, groupsWay}[random.IntN(4)]) },
		func() {
			if models := u.doc.Recipe().ModelNames(); len(models) > 0 {
				u.doc.Edit("", func(r *recipe.Recipe) { showModel(r, models[random.IntN(len(models))]) })
			}
		},
		clipboard{u.Window}.copyShown,
		func() { u.doc.SetFeatures([]string{"Depth_m"}, random.IntN(3) == 0) },
		func() { p := u.currentTab().pane; p.choose(p.views[random.IntN(len(p.views))]) },
		func() { u.doc.Edit("", func(r *recipe.Recipe) { r.Set("regions", "confidence", random.IntN(4) == 0) }) },
		gesture(func(v *figureView, at fyne.PointEvent) { v.Tapped(&at) }),
		gesture(func(v *figureView, at fyne.PointEvent) { v.MouseMoved(&desktop.MouseEvent{PointEvent: at}) }),
		gesture(func(v *figureView, at fyne.PointEvent) {
			v.Scrolled(&fyne.ScrollEvent{PointEvent: at, Scrolled: fyne.NewDelta(0, 30)})
		}),
		gesture(func(v *figureView, at fyne.PointEvent) {
			v.tool = []tool{panTool, boxTool}[random.IntN(2)]
			v.Dragged(&fyne.DragEvent{PointEvent: at, Dragged: fyne.NewDelta(60, 60)})
			v.DragEnd()
		}),
	}
}

func TestRandomActions(t *testing.T) {
	u, random := newUser(t), rand.New(rand.NewPCG(1, 2))
	u.open(u.path(samples))
	goroutines := runtime.NumGoroutine()
	actions := u.monkey(random)
	for range *monkeyActions {
		actions[random.IntN(len(actions))]()
		for range random.IntN(6) { // some results arrive between actions, and others are overtaken
			select {
			case f := <-u.queue:
				f()
			case <-time.After(time.Millisecond):
			}
		}
		for u.Canvas().Overlays().Top() != nil {
			u.Canvas().Overlays().Top().Hide()
			u.Canvas().Overlays().Remove(u.Canvas().Overlays().Top())
		}
	}
	u.settle()
	for u.doc.Facts().Rows == nil && u.doc.CanUndo() { // end on something that can be drawn
		u.doc.Undo()
		u.settle()
	}
	if u.doc.Facts().Rows == nil {
		u.openDiscarding(u.path(samples))
		u.settle()
	}
	addModel(u.Window, mltest.Must(domain.Views.Studies.Grammar.Kinds.Model("knn")))
	u.doc.Select(nil)
	u.doc.Run()
	u.settle()
	if u.log.last != nil {
		t.Fatalf("%v\n%s", u.log.last, u.log.last.Stack)
	}
	u.matchesFreshRun()
	for wait := 0; runtime.NumGoroutine() > goroutines; wait++ {
		if time.Sleep(10 * time.Millisecond); wait > 1000 {
			t.Fatal("goroutines grew from", goroutines, "to", strconv.Itoa(runtime.NumGoroutine()))
		}
	}
}

// matchesFreshRun checks every figure in the window against that of a new study of the same recipe.
func (u *user) matchesFreshRun() {
	u.t.Helper()
	fresh, compared := domain.Views.Studies.New(u.doc.Recipe()), 0
	for _, name := range []view.Tab{view.TransformTab, view.TrainTab, view.RegionsTab, ocean.Tab, view.MapTab} {
		u.goTo(name)
		p := u.currentTab().pane
		want, err := build(u.t.Context(), p.current, fresh, nil)
		if (err != nil) != p.notice.Visible() {
			u.t.Errorf("%s: a fresh run gives the error %v, but the window shows\n%s", p.current.Name, err, u.screen())
		}
		if want.Figure != nil && err == nil {
			if compared++; !bytes.Equal(mltest.Must(want.Figure.Render(u.t.Context(), p.view.options())).Image.Pix, u.picture().Pix) {
				u.t.Errorf("%s differs from a fresh run", p.current.Name)
			}
		}
	}
	if compared == 0 {
		u.t.Error("no figure could be compared")
	}
}
