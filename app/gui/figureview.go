package gui

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/gui/theme"
	"ecotone/app/gui/widgets"
	"ecotone/app/view"
	"ecotone/ml/shape"
	"ecotone/plots"
)

// frameTime is how long a drawing may take before gestures are followed with drafts.
const frameTime = 35 * time.Millisecond

// figureView shows a figure at the resolution of the screen, and zooms and pans it.
type figureView struct {
	widget.BaseWidget
	w       *Window
	picture *canvas.Image
	readout *readout
	failed  func(error)
	hovered func(at *shape.Point) // is told where the pointer is, or nil
	overlay *fyne.Container       // what is sketched over the picture

	figure       *plots.Figure
	interactions view.Interactions
	tool         tool
	view         plots.View

	drawing  document.Lane
	asked    plots.Options     // of the last drawing that was started
	drawings int               // how many have been started
	drafting bool              // the drawing under way is one that a gesture should wait for
	again    bool              // something changed meanwhile
	coarse   int               // how coarse a first drawing must be to keep up, or 0
	frames   []plots.Frame     // of the picture, which is of this figure if they are not nil
	keys     []image.Rectangle // likewise, of its legend
	drag     *drag
	reacting document.Lane
}

func newFigureView(w *Window, failed func(error)) *figureView {
	v := &figureView{
		w:       w,
		picture: &canvas.Image{ScaleMode: canvas.ImageScalePixels},
		readout: newReadout(w),
		failed:  failed,
		hovered: func(*shape.Point) {},
		overlay: container.NewWithoutLayout(),
		tool:    panTool,
	}
	v.ExtendBaseWidget(v)
	return v
}

// setFigure shows f, or nothing for nil. The zoom stays if f has the axes of the last figure.
func (v *figureView) setFigure(f *plots.Figure) {
	if f == nil || v.figure == nil || axesOf(f) != axesOf(v.figure) {
		v.view = nil
	}
	if f == nil || !v.w.doc.Dragging() { // a drag shows each frame that it has begun
		v.drawing.Stop()
	}
	v.readout.lane.Stop()
	if v.figure, v.frames, v.keys = f, nil, nil; f == nil {
		v.picture.Image = nil
		v.picture.Hide()
		return
	}
	v.redraw()
}

func axesOf(f *plots.Figure) string {
	x, y := f.Axes(0, nil)
	return fmt.Sprint(x.Range, y.Range, y.Label, len(f.Panels) > 1 && f.Panels[0].X.Link == "")
}

// dim fades the picture, to say that it is out of date.
func (v *figureView) dim() {
	v.picture.Translucency = 0.75
	widgets.Repaint(v.picture)
}

func (v *figureView) setView(view plots.View) {
	v.view = view
	v.redraw()
}

// scale returns the screen's pixels to one of Fyne's units. Canvas.Scale would leave out a Retina display's factor.
func (v *figureView) scale() float64 {
	pixels, _ := v.w.Canvas().PixelCoordinateForPosition(fyne.NewPos(1000, 0))
	return float64(pixels) / 1000
}

func (v *figureView) options() plots.Options {
	scale := v.scale()
	return plots.Options{
		Width: int(math.Round(float64(v.Size().Width) * scale)), Height: int(math.Round(float64(v.Size().Height) * scale)),
		DPI: int(math.Round(96 * scale)), FontSize: 9.5, Theme: theme.Figures(), View: v.view,
	}
}

// redraw draws in the background: at once if that is quick, or else a draft and then the full picture.
func (v *figureView) redraw() {
	switch {
	case v.figure == nil || v.Size().Width < 50 || v.Size().Height < 50:
	case v.drawing.Busy() && v.drafting: // cancelling every frame of a gesture would show none
		v.again = true
	case v.w.doc.Dragging():
		v.draw(min(v.coarse, finestDraft), true)
	default:
		v.draw(v.coarse, true)
	}
}

// The finest and the coarsest squares of a draft, in pixels.
const (
	finestDraft   = 4
	coarsestDraft = 64
)

// draw makes one drawing, and then a sharper one until it is exact.
func (v *figureView) draw(coarse int, first bool) {
	f, o, began, label := v.figure, v.options(), time.Now(), ""
	if o.Coarse = coarse; !first {
		label = "Sharpening"
	}
	v.asked, v.again, v.drafting = o, false, first
	render := func(ctx context.Context) (*plots.Rendering, error) { return f.Render(ctx, o) }
	document.Start(v.w.jobs, &v.drawing, label, render, func(r *plots.Rendering, err error) {
		if err != nil {
			if !errors.Is(err, context.Canceled) {
				v.failed(err)
			}
			return
		}
		v.picture.Image, v.picture.Translucency, v.picture.Hidden = r.Image, 0, false
		if f == v.figure {
			v.frames, v.keys = r.Frames, r.Keys
		}
		widgets.Repaint(v.picture)
		if took := time.Since(began); took <= frameTime {
			v.coarse = coarse
		} else if first {
			v.coarse = min(max(2*coarse, finestDraft), coarsestDraft)
		}
		switch {
		case v.again:
			v.redraw()
		case coarse > finestDraft:
			v.draw(max(coarse/4, finestDraft), false)
		case coarse > 0:
			v.draw(0, false)
		}
	})
	v.drawings++
	if this := v.drawings; first && coarse < coarsestDraft/2 {
		v.w.jobs.After(document.Tick, func() {
			isSlow := v.drawing.Busy() && v.drawings == this // far slower than the last figure was
			if isSlow && !v.w.doc.Dragging() {
				v.coarse = coarsestDraft / 2
				v.draw(v.coarse, true)
			}
		})
	}
}

// CreateRenderer implements fyne.Widget.
func (v *figureView) CreateRenderer() fyne.WidgetRenderer {
	return &figureRenderer{WidgetRenderer: widget.NewSimpleRenderer(container.NewStack(v.picture, v.overlay)), view: v}
}

// figureRenderer redraws when the size, the screen or the theme changes.
type figureRenderer struct {
	fyne.WidgetRenderer
	view *figureView
}

func (r *figureRenderer) Layout(size fyne.Size) {
	r.WidgetRenderer.Layout(size)
	r.Refresh()
}

func (r *figureRenderer) Refresh() {
	if now, last := r.view.options(), r.view.asked; now.Width != last.Width || now.Height != last.Height || now.Theme != last.Theme {
		r.view.redraw()
	}
}
