package gui

import (
	"context"
	"errors"
	"fmt"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/gui/widgets"
	"ecotone/plots"
)

// preview shows a figure as it will be exported, at its size on paper.
type preview struct {
	w       *Window
	content fyne.CanvasObject
	picture *canvas.Image
	desk    *container.Scroll
	size    *widget.Label
	whole   *widget.Check

	drawing document.Lane
	paper   fyne.Size // of the picture, at its true size
}

const (
	// unitsPerInch is how many of Fyne's units make an inch on a usual screen.
	unitsPerInch = 96
	// mostPreviewed is the longest side of a preview, in pixels. A poster is shown smaller than it is.
	mostPreviewed = 3000
)

func newPreview(w *Window) *preview {
	p := &preview{w: w, picture: &canvas.Image{ScaleMode: canvas.ImageScaleSmooth}, size: widgets.Note("")}
	p.size.Wrapping, p.size.Truncation = fyne.TextWrapOff, fyne.TextTruncateEllipsis
	p.whole = widgets.Check("Shrink to fit", false, func(bool) { p.resize() })
	p.desk = container.NewScroll(container.NewCenter(p.picture))
	ground := canvas.NewRectangle(theme.Color(theme.ColorNameDisabledButton))
	status := container.NewBorder(nil, nil, nil, p.whole, p.size)
	p.content = container.NewBorder(nil, status, nil, nil, container.NewStack(ground, p.desk))
	return p
}

// show draws the figure in the background, with the options of its file.
func (p *preview) show(f *plots.Figure, file plots.Options) {
	pixels, _ := p.w.Canvas().PixelCoordinateForPosition(fyne.NewPos(unitsPerInch, 0))
	screen := file
	screen.DPI = max(min(pixels, mostPreviewed*file.DPI/max(file.Width, file.Height)), 1)
	scale := float64(screen.DPI) / float64(file.DPI)
	screen.Width = int(math.Round(scale * float64(file.Width)))
	screen.Height = int(math.Round(scale * float64(file.Height)))

	var sized plots.Options // which the work leaves for its end
	work := func(ctx context.Context) (r *plots.Rendering, err error) {
		if sized, err = f.Sized(file); err != nil {
			return nil, err
		}
		return f.Render(ctx, screen)
	}
	document.Start(p.w.jobs, &p.drawing, "", work, func(r *plots.Rendering, err error) {
		if err != nil {
			p.refuse(err)
			return
		}
		p.size.SetText(describeSize(sized, screen.DPI == pixels))
		perPixel := float32(unitsPerInch) / float32(pixels)
		p.paper = fyne.NewSize(perPixel*float32(r.Image.Rect.Dx()), perPixel*float32(r.Image.Rect.Dy()))
		p.picture.Image, p.picture.Translucency = r.Image, 0
		p.resize()
	})
}

// refuse fades the picture, and says why there is no new one.
func (p *preview) refuse(err error) {
	if errors.Is(err, context.Canceled) {
		return
	}
	p.drawing.Stop()
	p.size.SetText(widgets.Sentence(err))
	p.picture.Translucency = 0.75
	p.picture.Refresh()
}

func (p *preview) resize() {
	scale := float32(1)
	if room := p.desk.Size().SubtractWidthHeight(8, 8); p.whole.Checked && !p.paper.IsZero() {
		scale = min(1, room.Width/p.paper.Width, room.Height/p.paper.Height)
	}
	p.picture.SetMinSize(fyne.NewSize(scale*p.paper.Width, scale*p.paper.Height))
	p.desk.Content.Refresh()
	p.desk.Refresh()
}

func describeSize(o plots.Options, isTrue bool) string {
	inMM := func(pixels int) float64 { return 25.4 * float64(pixels) / float64(o.DPI) }
	text := fmt.Sprintf("%.0f × %.0f mm, %d × %d pixels", inMM(o.Width), inMM(o.Height), o.Width, o.Height)
	if !isTrue {
		text += ". It is shown smaller."
	}
	return text
}
