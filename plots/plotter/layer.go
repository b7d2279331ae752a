package plotter

import (
	"cmp"
	"context"
	"image"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"
)

// Layer is a plotter of dense data, such as a decision map or many points, that is painted pixel by pixel.
type Layer interface {
	plot.Plotter
	paint(ctx context.Context, p *pixels) error
}

// Layers paints several layers as one picture, which is quicker than a picture for each, and lets a Hatch choose an
// ink that shows on those before it.
type Layers []Layer

// Plot implements plot.Plotter.
func (l Layers) Plot(c draw.Canvas, p *plot.Plot) {
	a := newArea(c, p)
	painted, err := a.paint(l, color.NRGBA{})
	if err != nil {
		a.canvas.Err = cmp.Or(a.canvas.Err, err)
		return
	}
	painted.Plot(c, p)
	if painted.named != nil {
		painted.named.survey()
		painted.named.Plot(c, p)
	}
}

func (l Layers) paint(ctx context.Context, p *pixels) error {
	for _, layer := range l {
		if err := layer.paint(ctx, p); err != nil {
			return err
		}
	}
	return nil
}

// paint runs a layer over the area: in place on a canvas of pixels, or else on a picture of the given ground.
func (a *area) paint(layer Layer, ground color.NRGBA) (picture, error) {
	ctx := cmp.Or(a.canvas.Context, context.Background())
	if img := a.canvas.Image; img != nil {
		if bounds := a.Pixels(a.Rectangle, img.Rect.Dy()); bounds.In(img.Rect) {
			inPlace := newPixels(img, bounds, a)
			err := layer.paint(ctx, inPlace)
			return picture{named: inPlace.named}, err
		}
	}
	img := image.NewRGBA(image.Rectangle{Max: a.Pixels(a.Rectangle, 0).Size()})
	fill(img, img.Rect, ground)
	own := newPixels(img, img.Rect, a)
	err := layer.paint(ctx, own)
	return picture{image: img, named: own.named}, err
}

// picture is layers that have been painted. It has no image if they were painted in place.
type picture struct {
	image *image.RGBA
	named *regionNames
}

func (pic picture) Plot(c draw.Canvas, p *plot.Plot) {
	if pic.image != nil {
		c.DrawImage(canvasOf(c, p).Snap(c.Rectangle), pic.image)
	}
}

// Prepare does the slow part of drawing plotters on an empty data area, and returns plotters that do the rest.
// It calls none of the canvas's methods, so areas that lie apart can be prepared at the same time.
func Prepare(c draw.Canvas, p *plot.Plot, plotters []plot.Plotter) ([]plot.Plotter, error) {
	a := newArea(c, p)
	rest := joinLayers(plotters)
	var last []plot.Plotter
	for i, next := range rest {
		switch next := next.(type) {
		case Contours:
			rest[i] = next.trace(a)
		case Layers:
			if i > 0 { // they must wait for what lies beneath them
				continue
			}
			painted, err := a.paint(next, a.Theme.Background)
			if err != nil {
				return nil, err
			}
			rest[i] = painted
			if painted.named != nil {
				painted.named.survey()
				last = append(last, painted.named)
			}
		}
	}
	return append(rest, last...), nil
}

// joinLayers returns the plotters with each run of layers as one Layers.
func joinLayers(plotters []plot.Plotter) []plot.Plotter {
	var joined []plot.Plotter
	var run Layers
	for _, next := range plotters {
		layer, dense := next.(Layer)
		switch {
		case !dense:
			run = nil
			joined = append(joined, next)
		case run == nil:
			run = Layers{layer}
			joined = append(joined, run)
		default:
			run = append(run, layer)
			joined[len(joined)-1] = run
		}
	}
	return joined
}
