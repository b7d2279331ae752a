package gui

import (
	"image"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/gui/widgets"
	"ecotone/app/view"
	"ecotone/assets"
	"ecotone/ml/quantity"
)

// user works the window through Fyne's test driver. The test's goroutine is
// the UI thread: results from the background wait in a queue until it takes them.
type user struct {
	*Window
	t      testing.TB
	queue  chan func()
	folder string // holds the built-in examples' files
}

var screenSize = fyne.NewSize(1280, 800)

func newUser(t testing.TB) *user {
	t.Helper()
	u := &user{t: t, queue: make(chan func(), 1<<12), folder: t.TempDir()}
	for _, e := range assets.Examples {
		contents, err := e.Contents()
		if err != nil {
			t.Fatal(err)
		}
		for name, content := range contents {
			u.file(name, string(content))
		}
	}
	a := test.NewTempApp(t)
	a.Preferences().SetString(readFolderKey, u.folder)
	u.Window = New(a, u.path("home"), func(f func()) { u.queue <- f })
	u.Resize(screenSize)
	t.Cleanup(func() {
		u.session.Close()
		u.settle()
	})
	return u
}

func (u *user) path(name string) string { return filepath.Join(u.folder, name) }

// file writes a file in the user's folder, and returns its path.
func (u *user) file(name, content string) string {
	u.t.Helper()
	if err := os.WriteFile(u.path(name), []byte(content), 0o600); err != nil {
		u.t.Fatal(err)
	}
	return u.path(name)
}

// until runs the UI thread until the condition holds.
func (u *user) until(holds func() bool) {
	u.t.Helper()
	for !holds() {
		select {
		case f := <-u.queue:
			f()
		case <-time.After(2 * time.Minute):
			u.t.Fatal("the window is stuck")
		}
	}
}

// settle runs the UI thread until no work is left.
func (u *user) settle() {
	u.t.Helper()
	idle := func() bool { return u.jobs.Idle() && len(u.queue) == 0 }
	u.until(idle)
	u.layOut()
	u.until(idle)
}

// layOut does what the real driver does in each frame, and the test driver never: it makes room for what has grown.
func (u *user) layOut() {
	for range 2 { // wrapped text learns its height from the first pass
		for _, o := range u.visible() {
			switch o := o.(type) {
			case *fyne.Container:
				if o.Layout != nil {
					o.Layout.Layout(o.Objects, o.Size())
				}
			case *container.Scroll:
				test.WidgetRenderer(o).Layout(o.Size())
			}
		}
	}
}

func (u *user) open(path string) {
	u.Open(path)
	u.settle()
}

func (u *user) goTo(tab view.Tab) {
	u.showTab(tab)
	u.settle()
}

// visible returns what a person can see and reach: the top dialog if there is one, or else the window.
func (u *user) visible() []fyne.CanvasObject {
	var all []fyne.CanvasObject
	var walk func(fyne.CanvasObject)
	walk = func(o fyne.CanvasObject) {
		if !o.Visible() {
			return
		}
		all = append(all, o)
		var children []fyne.CanvasObject
		switch o := o.(type) {
		case *fyne.Container:
			children = o.Objects
		case fyne.Widget:
			children = test.WidgetRenderer(o).Objects()
		}
		for _, child := range children {
			walk(child)
		}
	}
	if top := u.Canvas().Overlays().Top(); top != nil {
		walk(top)
	} else {
		walk(u.Content())
	}
	return all
}

// textOf returns the text that a label, a button or a cell shows.
func textOf(o fyne.CanvasObject) string {
	switch o := o.(type) {
	case *widget.Label:
		return o.Text
	case *widget.Button:
		return o.Text
	case *canvas.Text:
		return o.Text
	}
	return ""
}

func (u *user) screen() string {
	var texts []string
	for _, o := range u.visible() {
		if text := textOf(o); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}

func (u *user) sees(text string) {
	u.t.Helper()
	if screen := u.screen(); !strings.Contains(screen, text) {
		u.t.Fatalf("the window does not show %q:\n%s", text, screen)
	}
}

// press taps the last thing that shows the text, without waiting for what that starts.
func (u *user) press(text string) {
	u.t.Helper()
	var within, target fyne.Tappable
	for _, o := range u.visible() {
		// A list's row wraps the item that takes the tap, so the latest tappable object is the nearest.
		if tappable, ok := o.(fyne.Tappable); ok {
			within = tappable
		}
		if _, isLabel := o.(*widget.Label); textOf(o) == text && (!isLabel || u.Canvas().Overlays().Top() != nil) {
			target = within
		}
	}
	if target == nil && u.Canvas().Overlays().Top() == nil && strings.Contains(u.screen(), "\nMore\n") {
		u.press("More") // the rest of the figures
		u.press(text)
		return
	}
	if target == nil {
		u.t.Fatalf("there is no %q to tap:\n%s", text, u.screen())
	}
	test.Tap(target)
}

func (u *user) tap(text string) {
	u.t.Helper()
	u.press(text)
	u.settle()
}

// after returns the first control of type T that follows a label.
func after[T fyne.CanvasObject](u *user, label string) T {
	u.t.Helper()
	var best T
	var anchor fyne.CanvasObject
	for _, o := range u.visible() {
		_, isLabel := o.(*widget.Label)
		if _, have := anchor.(*widget.Label); textOf(o) == label && (anchor == nil || isLabel && !have) {
			anchor = o
		}
	}
	if anchor == nil {
		u.t.Fatalf("there is no label %q:\n%s", label, u.screen())
	}
	at, nearest := u.app.Driver().AbsolutePositionForObject(anchor), float32(1e9)
	for _, o := range u.visible() {
		if control, ok := o.(T); ok {
			offset := u.app.Driver().AbsolutePositionForObject(o).Subtract(at)
			if distance := offset.X + 20*max(offset.Y, -offset.Y); offset.X > 0 && distance < nearest {
				best, nearest = control, distance
			}
		}
	}
	if nearest == 1e9 {
		u.t.Fatalf("there is no %v after %q", reflect.TypeFor[T](), label)
	}
	return best
}

func (u *user) fill(label, text string) {
	u.t.Helper()
	after[*widgets.Field](u, label).SetText(text)
	u.settle()
}

func (u *user) pick(label, choice string) {
	u.t.Helper()
	after[*widget.Select](u, label).SetSelected(choice)
	u.settle()
}

// picture returns what the current tab's figure shows, which must be up to date.
func (u *user) picture() *image.RGBA {
	u.t.Helper()
	p := u.currentTab().pane
	img, ok := p.view.picture.Image.(*image.RGBA)
	if !ok || !p.view.Visible() || p.view.picture.Translucency != 0 || p.shown.Figure == nil {
		u.t.Fatalf("no current figure shows:\n%s", u.screen())
	}
	return img
}

func quantityNamed(t *testing.T, name string) (q quantity.Quantity) {
	t.Helper()
	if err := q.UnmarshalText([]byte(name)); err != nil {
		t.Fatal(err)
	}
	return q
}

// pointAt returns the event at a data point in the first panel of the current tab's figure.
func (u *user) pointAt(x, y float64) *fyne.PointEvent {
	px, py := u.currentTab().pane.view.frames[0].Locate(x, y)
	return &fyne.PointEvent{Position: fyne.NewPos(float32(px), float32(py))}
}

func (u *user) clickFigure(x, y float64) {
	u.currentTab().pane.view.Tapped(u.pointAt(x, y))
	u.settle()
}
