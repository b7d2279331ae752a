package plots

import (
	"image"
	"maps"
	"math"
)

// Frame is where a panel's data lie in a drawn figure.
type Frame struct {
	Rect image.Rectangle // in pixels from the top left
	X, Y Axis
}

// At returns the data coordinates of a position in the figure's pixels.
func (f Frame) At(px, py float64) (x, y float64) {
	return f.X.value((px - float64(f.Rect.Min.X)) / float64(f.Rect.Dx())),
		f.Y.value((float64(f.Rect.Max.Y) - py) / float64(f.Rect.Dy()))
}

// Locate is the inverse of At.
func (f Frame) Locate(x, y float64) (px, py float64) {
	return float64(f.Rect.Min.X) + f.X.share(x)*float64(f.Rect.Dx()), float64(f.Rect.Max.Y) - f.Y.share(y)*float64(f.Rect.Dy())
}

// Zoom returns the view magnified by factor about a pixel, whose data point stays in place.
func (f Frame) Zoom(v View, px, py, factor float64) View {
	x, y := f.At(px, py)
	about := func(r Range, centre float64) Range {
		return Range{centre - (centre-r.Min)/factor, centre + (r.Max-centre)/factor}
	}
	return f.Show(v, about(f.X.Range, x), about(f.Y.Range, y))
}

// Pan returns the view with the data dragged by some pixels.
func (f Frame) Pan(v View, dx, dy float64) View {
	x0, y0 := f.At(0, 0)
	x1, y1 := f.At(dx, dy)
	return f.Show(v, Range{f.X.Min + x0 - x1, f.X.Max + x0 - x1}, Range{f.Y.Min + y0 - y1, f.Y.Max + y0 - y1})
}

// Show returns the view with the frame's axes set to these ranges, or v itself if they cannot be drawn.
func (f Frame) Show(v View, x, y Range) View {
	if !x.Drawable() || !y.Drawable() {
		return v
	}
	next := View{}
	maps.Copy(next, v)
	next[f.X.Link], next[f.Y.Link] = x, y
	return next
}

// Drawable reports whether r rises, and by enough for its pixels to differ in floating point.
func (r Range) Drawable() bool {
	return r.Span() > 1e-9*max(math.Abs(r.Min), math.Abs(r.Max), 1e-90) && r.Span() < 1e100
}
