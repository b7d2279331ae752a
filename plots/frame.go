package plots

import (
	"image"
	"maps"

	"ecotone/plots/plotter"
)

// Frame is where a panel's data lie in a drawn figure.
type Frame struct {
	Rect image.Rectangle // in pixels from the top left
	X, Y Axis
}

// At returns the data coordinates of a position in the figure's pixels.
func (f Frame) At(px, py float64) (x, y float64) {
	across, up := f.shares(px, py)
	return f.X.value(across), f.Y.value(up)
}

// shares returns how far across and up the frame a pixel lies, from 0 to 1.
func (f Frame) shares(px, py float64) (across, up float64) {
	across = (px - float64(f.Rect.Min.X)) / float64(f.Rect.Dx())
	up = (float64(f.Rect.Max.Y) - py) / float64(f.Rect.Dy())
	return across, up
}

// Locate is the inverse of At.
func (f Frame) Locate(x, y float64) (px, py float64) {
	px = float64(f.Rect.Min.X) + f.X.share(x)*float64(f.Rect.Dx())
	py = float64(f.Rect.Max.Y) - f.Y.share(y)*float64(f.Rect.Dy())
	return px, py
}

// Zoom returns the view magnified by factor about a pixel, whose data point stays in place.
func (f Frame) Zoom(v View, px, py, factor float64) View {
	x, y := f.shares(px, py)
	about := func(a Axis, centre float64) plotter.Range {
		return a.between(centre-centre/factor, centre+(1-centre)/factor)
	}
	return f.Show(v, about(f.X, x), about(f.Y, y))
}

// Pan returns the view with the data dragged by some pixels.
func (f Frame) Pan(v View, dx, dy float64) View {
	right, down := dx/float64(f.Rect.Dx()), dy/float64(f.Rect.Dy())
	return f.Show(v, f.X.between(-right, 1-right), f.Y.between(down, 1+down))
}

// Show returns the view with the frame's axes set to these ranges, or v itself if they cannot be drawn.
func (f Frame) Show(v View, x, y plotter.Range) View {
	if !f.X.CanShow(x) || !f.Y.CanShow(y) {
		return v
	}
	next := View{}
	maps.Copy(next, v)
	next[f.X.Link], next[f.Y.Link] = x, y
	return next
}
