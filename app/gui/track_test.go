package gui

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"ecotone/app/domain/ocean"
	"ecotone/ml/shape"
	"ecotone/plots"
)

// openAtlas opens the lesson's table alone, and returns the map on which a line is drawn.
func (u *user) openAtlas() *figureView {
	u.open(u.path("atlantic-samples.csv"))
	u.goTo(ocean.Tab)
	u.tap("World atlas")
	u.picture()
	panes := u.currentTab().panes()
	return panes[slices.IndexFunc(panes, func(p *pane) bool { return p.tab == ocean.TrackTab })].view
}

func eventAt(frame plots.Frame, p shape.Point) *fyne.PointEvent {
	x, y := frame.Locate(p[0], p[1])
	return &fyne.PointEvent{Position: fyne.NewPos(float32(x), float32(y))}
}

// dragger returns the function that moves the pointer on, with its button down since a point of a figure.
func dragger(v *figureView, from shape.Point) func(to shape.Point) {
	frame := v.frames[0]
	last := eventAt(frame, from).Position
	return func(to shape.Point) {
		at := eventAt(frame, to)
		v.Dragged(&fyne.DragEvent{PointEvent: *at, Dragged: fyne.NewDelta(at.Position.X-last.X, at.Position.Y-last.Y)})
		last = at.Position
	}
}

func TestDrawingALineOnTheAtlas(t *testing.T) {
	u := newUser(t)
	chart := u.openAtlas()
	u.sees("How it was read")
	u.doesNotSee("recipe")
	caption := u.currentTab().pane.shown.Figure.FullCaption()
	if !strings.Contains(caption, "Through the world atlas") || !strings.Contains(caption, "Levitus") {
		t.Errorf("the caption is %q", caption)
	}
	expect := func(want string) {
		t.Helper()
		u.settle()
		var got []string
		for _, corner := range ocean.Transect.Of(u.doc.Recipe()).Track {
			got = append(got, fmt.Sprint(math.Round(corner[0]/10)*10, math.Round(corner[1]/10)*10))
		}
		if fmt.Sprintf("%q", got) != want {
			t.Fatalf("the corners are %q, not %s", got, want)
		}
	}
	drag := func(from shape.Point, through ...shape.Point) {
		move := dragger(chart, from)
		for _, p := range through {
			move(p)
			u.settle()
		}
		chart.DragEnd()
	}
	drag(shape.Point{-150, -40}, shape.Point{-150, -10}, shape.Point{-150, 40})
	expect(`["-150 -40" "-150 40"]`)
	drag(shape.Point{-150, 0}, shape.Point{-130, 10}, shape.Point{-110, 10})
	expect(`["-150 -40" "-110 10" "-150 40"]`)
	drag(shape.Point{-150, 40}, shape.Point{-170, 40}, shape.Point{-200, 30})
	expect(`["-150 -40" "-110 10" "160 30"]`)
	if chart.frames[0].X.Min != -180 {
		t.Error("the map turned when the line crossed its edge")
	}
	u.doc.Undo()
	expect(`["-150 -40" "-110 10" "-150 40"]`)
	chart.Tapped(eventAt(chart.frames[0], shape.Point{-120, -60}))
	expect(`["-120 -60" "-150 -40" "-110 10" "-150 40"]`)
	chart.TappedSecondary(eventAt(chart.frames[0], shape.Point{-110, 10}))
	expect(`["-120 -60" "-150 -40" "-150 40"]`)
	u.picture()

	drag(shape.Point{0, 20}, shape.Point{30, 20})
	u.settle()
	u.sees("no water along this track")
	drag(shape.Point{-30, 20}, shape.Point{-60, 20})
	expect(`["-30 20" "-60 20"]`)
	u.picture()
}

func TestTheSectionFollowsADragThatNeverRests(t *testing.T) {
	u := newUser(t)
	move, section := dragger(u.openAtlas(), shape.Point{-25.5, 63.5}), u.currentTab().pane.view
	pictures := map[image.Image]bool{}
	for i := 0.0; len(pictures) < 4; i++ {
		if i == 5000 {
			t.Fatalf("%d pictures showed", len(pictures))
		}
		move(shape.Point{-45 + 15*math.Sin(i), 40})
		for range 1 + len(u.queue) {
			(<-u.queue)()
		}
		pictures[section.picture.Image] = true
	}
}

// BenchmarkDragTrack times a move of a corner until the first picture of its section.
func BenchmarkDragTrack(b *testing.B) {
	spareThreads(b)
	u := newUser(b)
	move, section := dragger(u.openAtlas(), shape.Point{-25.5, 63.5}), u.currentTab().pane.view
	for i := 0.0; b.Loop(); i++ {
		before := section.figure
		move(shape.Point{-45 + 15*math.Sin(i), 45})
		u.until(func() bool { return section.figure != before && section.frames != nil })
	}
}
