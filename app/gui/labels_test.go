package gui

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"ecotone/app/domain/labels"
	"ecotone/app/domain/ocean"
	"ecotone/app/gui/widgets"
	"ecotone/app/view"
	"ecotone/ml/shape"
)

// dragThrough drags the pointer through data points of the current tab's figure.
func (u *user) dragThrough(path ...shape.Point) {
	view, last := u.currentTab().pane.view, u.pointAt(path[0][0], path[0][1])
	for _, p := range path[1:] {
		at := u.pointAt(p[0], p[1])
		view.Dragged(&fyne.DragEvent{PointEvent: *at, Dragged: fyne.NewDelta(at.Position.X-last.Position.X, at.Position.Y-last.Position.Y)})
		last = at
	}
	view.DragEnd()
	u.settle()
}

func TestDrawingAndEditingPolygons(t *testing.T) {
	u := newUser(t)
	u.tap("Unlabelled cruise")
	u.goTo(view.RegionsTab)
	u.tap("Draw polygons")
	u.picture()
	section, err := ocean.SectionSheet(t.Context(), u.doc.Study())
	if u.currentTab().pane.current.Name != labels.Figure || err != nil || section.ID != u.doc.Study().SheetID() {
		t.Fatal("labelling must show its diagram, and the cruise must be the section")
	}
	u.dragThrough(shape.Box(shape.Point{35.4, 6}, shape.Point{36.4, 13})...)
	u.picture()
	u.dragThrough(shape.Box(shape.Point{34.8, 1.5}, shape.Point{35.1, 5})...)
	if rows := u.doc.Facts().Rows; rows == nil || !slices.Equal(rows.ClassNames(), []string{"Class 1", "Class 2"}) {
		t.Fatalf("got %v", u.doc.Facts().Fault)
	}
	has := func(corners int, second shape.Point) {
		t.Helper()
		if got := u.doc.Recipe().Labels.Polygons[0].Shape(); len(got) != corners || got[1] != second {
			t.Fatalf("got %v", got)
		}
	}
	u.dragThrough(shape.Point{35.9, 6}, shape.Point{35.9, 5}, shape.Point{36, 4})
	has(5, shape.Point{36, 4})
	u.currentTab().pane.view.TappedSecondary(u.pointAt(36, 4))
	u.settle()
	u.dragThrough(shape.Point{36.4, 6}, shape.Point{36.5, 8})
	has(4, shape.Point{36.5, 8})
	u.doc.Undo()
	has(4, shape.Point{36.4, 6})
	for u.doc.CanUndo() {
		u.doc.Undo()
	}
	u.settle()
	if u.currentTab().pane.current.Name == labels.Figure {
		t.Error("the diagram outlives the labels")
	}
	for u.doc.CanRedo() {
		u.doc.Redo()
	}
	has(4, shape.Point{36.5, 8})
}

func TestPublishedRangesThenClusters(t *testing.T) {
	u := newUser(t)
	u.tap("Unlabelled cruise")
	u.tap("Published ranges…")
	u.tap("Label")
	u.sees("Emery and Meincke")
	u.pick("Label by", "Clusters")
	u.tap("Number of clusters")
	u.clickFigure(3.2, u.currentTab().pane.view.frames[0].Y.Min+100)
	for _, o := range u.visible() {
		if entry, ok := o.(*widgets.Field); ok && entry.Text != "Cluster 3" {
			entry.SetText("Upper")
		}
	}
	u.settle()
	if got := u.doc.Facts().Rows.ClassNames(); !slices.Equal(got, []string{"Cluster 3", "Upper"}) {
		t.Errorf("got %q", got)
	}
	u.goTo(ocean.Tab)
	u.picture()
}
