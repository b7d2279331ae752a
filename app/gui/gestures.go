package gui

import (
	"context"
	"image"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"

	"ecotone/app/document"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/view"
	"ecotone/ml/shape"
	"ecotone/plots"
)

// tool is what dragging does in a figure.
type tool string

const (
	panTool   tool = "Pan"
	boxTool   tool = "Box"
	lassoTool tool = "Lasso"
	lineTool  tool = "Line"
)

// drag is a gesture under way.
type drag struct {
	panel int
	frame plots.Frame // as when it began
	move  func(to shape.Point) func(*recipe.Recipe)
	path  shape.Polygon // of an outline
}

// frame returns a panel's frame with the axes of the current view, which may be ahead of the picture.
func (v *figureView) frame(panel int) plots.Frame {
	f := v.frames[panel]
	f.X, f.Y = v.figure.Axes(panel, v.view)
	return f
}

func (v *figureView) pixel(p fyne.Position) (x, y float64) {
	return float64(p.X) * v.scale(), float64(p.Y) * v.scale()
}

// pointIn returns the data point at a position, by one panel's frame.
func (v *figureView) pointIn(f plots.Frame, p fyne.Position) shape.Point {
	x, y := f.At(v.pixel(p))
	return shape.Point{x, y}
}

// panelAt returns the panel under a position, or -1.
func (v *figureView) panelAt(p fyne.Position) int {
	x, y := v.pixel(p)
	return slices.IndexFunc(v.frames, func(f plots.Frame) bool { return image.Pt(int(x), int(y)).In(f.Rect) })
}

// near returns the test for data points within a fingertip of a position.
func (v *figureView) near(f plots.Frame, p fyne.Position) func(shape.Point) bool {
	x, y := v.pixel(p)
	return func(q shape.Point) bool {
		qx, qy := f.Locate(q[0], q[1])
		return math.Hypot(qx-x, qy-y) <= 8*v.scale()
	}
}

// Scrolled zooms about the pointer.
func (v *figureView) Scrolled(e *fyne.ScrollEvent) {
	if panel := v.panelAt(e.Position); panel >= 0 {
		x, y := v.pixel(e.Position)
		v.setView(v.frame(panel).Zoom(v.view, x, y, math.Pow(1.008, float64(min(max(e.Scrolled.DY, -100), 100)))))
	}
}

// Dragged moves a handle, draws an outline or pans, in the panel in which the drag began.
func (v *figureView) Dragged(e *fyne.DragEvent) {
	if v.drag == nil && !v.beginDrag(e.Position.Subtract(e.Dragged)) {
		return
	}
	switch d, at := v.drag, v.pointIn(v.drag.frame, e.Position); {
	case d.move != nil:
		v.w.doc.Drag(d.move(at))
	case d.path != nil && v.tool == boxTool:
		d.path = shape.Box(d.path[0], at)
		v.sketch(append(slices.Clone(d.path), d.path[0]), d.frame)
	case d.path != nil:
		d.path = append(d.path, at)
		v.sketch(d.path, d.frame)
	case d.panel < len(v.frames):
		v.setView(v.frame(d.panel).Pan(v.view, float64(e.Dragged.DX)*v.scale(), float64(e.Dragged.DY)*v.scale()))
	}
}

func (v *figureView) beginDrag(from fyne.Position) bool {
	panel := v.panelAt(from)
	if panel < 0 {
		return false
	}
	d := &drag{panel: panel, frame: v.frames[panel]}
	if v.interactions.Grab != nil {
		d.move = v.interactions.Grab(v.near(d.frame, from))
	}
	if line := v.interactions.Line; d.move == nil && v.tool == lineTool && line != nil {
		start := v.pointIn(d.frame, from)
		d.move = func(to shape.Point) func(*recipe.Recipe) { return line(start, to) }
	}
	if d.move == nil && v.tool != panTool && v.interactions.Outline != nil {
		d.path = shape.Polygon{v.pointIn(d.frame, from)}
	}
	v.drag = d
	return true
}

// DragEnd ends a gesture.
func (v *figureView) DragEnd() {
	d, outline := v.drag, v.interactions.Outline
	v.drag = nil
	v.w.doc.EndDrag()
	v.sketch(nil)
	if d != nil && len(d.path) > 2 && d.path.Area() > 0 && outline != nil {
		v.react(fyne.Position{}, func(ctx context.Context) (view.Reaction, error) { return outline(ctx, d.panel, d.path) })
	}
}

// Tapped passes on a click in a panel or on the legend.
func (v *figureView) Tapped(e *fyne.PointEvent) {
	x, y := v.pixel(e.Position)
	key, interactions := slices.IndexFunc(v.keys, image.Pt(int(x), int(y)).In), v.interactions
	if panel := v.panelAt(e.Position); panel >= 0 && interactions.Click != nil {
		at := v.pointIn(v.frames[panel], e.Position)
		v.react(e.AbsolutePosition, func(ctx context.Context) (view.Reaction, error) { return interactions.Click(ctx, panel, at) })
	} else if key >= 0 && interactions.LegendKey != nil {
		v.react(e.AbsolutePosition, func(ctx context.Context) (view.Reaction, error) { return interactions.LegendKey(ctx, key) })
	}
}

// TappedSecondary removes a handle.
func (v *figureView) TappedSecondary(e *fyne.PointEvent) {
	if panel := v.panelAt(e.Position); panel >= 0 && v.interactions.Drop != nil {
		if edit := v.interactions.Drop(v.near(v.frames[panel], e.Position)); edit != nil {
			v.w.doc.Edit("", edit)
		}
	}
}

// DoubleTapped shows the whole figure again.
func (v *figureView) DoubleTapped(*fyne.PointEvent) { v.setView(nil) }

// react works out what a gesture leads to, and carries that out unless the study has changed meanwhile.
func (v *figureView) react(at fyne.Position, work func(context.Context) (view.Reaction, error)) {
	s := v.w.doc.Study()
	document.Start(v.w.jobs, &v.reacting, "", work, func(r view.Reaction, err error) {
		if v.w.showError(err); err != nil || s != v.w.doc.Study() {
			return
		}
		if r.Edit != nil {
			v.w.doc.Edit("", r.Edit)
		}
		if r.Selection != nil {
			v.w.doc.Select(r.Selection)
		}
		if r.Text != "" {
			v.w.dialogs.ExplainAt(at, r.Text)
		}
	})
}

// MouseIn starts the readout.
func (v *figureView) MouseIn(e *desktop.MouseEvent) { v.MouseMoved(e) }

// MouseOut clears the readout.
func (v *figureView) MouseOut() {
	v.readout.clear()
	v.hovered(nil)
}

// MouseMoved reads out what lies under the pointer.
func (v *figureView) MouseMoved(e *desktop.MouseEvent) {
	panel := v.panelAt(e.Position)
	if panel < 0 {
		v.MouseOut()
		return
	}
	at := v.pointIn(v.frames[panel], e.Position)
	v.readout.show(v.frames[panel], at, &v.figure.Panels[panel])
	v.hovered(&at)
}

// Cursor is a crosshair.
func (v *figureView) Cursor() desktop.Cursor { return desktop.CrosshairCursor }

// sketch draws a path over the picture, which is far quicker than drawing the figure again.
func (v *figureView) sketch(path shape.Polygon, frames ...plots.Frame) {
	if path == nil && len(v.overlay.Objects) == 0 {
		return
	}
	var lines []fyne.CanvasObject
	for _, f := range frames {
		position := func(p shape.Point) fyne.Position {
			x, y := f.Locate(p[0], p[1])
			x, y = min(max(x, float64(f.Rect.Min.X)), float64(f.Rect.Max.X)), min(max(y, float64(f.Rect.Min.Y)), float64(f.Rect.Max.Y))
			return fyne.NewPos(float32(x/v.scale()), float32(y/v.scale()))
		}
		for i := 1; i < len(path); i++ {
			lines = append(lines, &canvas.Line{Position1: position(path[i-1]), Position2: position(path[i]), StrokeColor: theme.Color(theme.ColorNameForeground), StrokeWidth: 2})
		}
	}
	v.overlay.Objects = lines
	widgets.Repaint(v.overlay)
}
