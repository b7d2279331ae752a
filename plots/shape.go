package plots

import (
	"math"

	"gonum.org/v1/plot/vg"

	"ecotone/plots/plotter"
)

func (p *Panel) isMap() bool { return p.Aspect != 0 && (p.X.Degrees == East || p.Position != nil) }

// isWide reports whether the panel needs all the width that it can get, as a section, a tree or a world map does.
func (p *Panel) isWide() bool {
	if p.Aspect == 0 {
		isDiagram := p.X.Hidden && p.Y.Hidden && !p.IsGap()
		return isDiagram || p.Shape != 0 && p.Shape < 0.55
	}
	isRegion := p.X.Degrees == East && p.X.Span() < 180
	return !isRegion && p.Aspect*p.Y.Span() < 0.7*p.X.Span()
}

// shape returns the height over the width that suits the panel's data.
func (b *box) shape() float64 {
	switch x, y := b.x, b.y; {
	case b.panel.Aspect != 0:
		return b.panel.Aspect * y.extent() / x.extent()
	case b.panel.Shape != 0:
		return b.panel.Shape
	case x.Names != nil && y.Names != nil:
		return min(max(y.Span()/x.Span(), 0.4), 1)
	case y.Names != nil: // bars, which need only be thick enough for their names
		return min(float64(2*b.Em)*(y.Span()+1)/float64(max(b.size.X, b.Em)), 0.8)
	case y.Invert && !y.Hidden && b.slot.right-b.slot.left < 0.5: // profiles, side by side
		return 2
	case b.stacked:
		return 0.5
	case b.slot.right-b.slot.left < 1:
		return 0.95
	}
	return 0.8
}

// suitableHeight returns the height of data that suits the panel's width, and has a line for each name.
func (b *box) suitableHeight() vg.Length {
	if b.panel.IsGap() {
		return 0
	}
	height := b.size.X * vg.Length(b.shape())
	if b.panel.Aspect != 0 && b.panel.isWide() {
		return height
	}
	height = min(height, 42*b.Em*vg.Length(max(b.slot.bottom-b.slot.top, 0.4))) // which leaves room for a caption
	if b.panel.Aspect != 0 {
		return height
	}
	return max(height, 7*b.Em, vg.Length(min(len(b.y.Names), 60))*1.1*b.Em)
}

// tallest returns the greatest height of data that the panel can fill at its width.
func (b *box) tallest() vg.Length {
	switch {
	case b.panel.IsGap():
		return 0
	case b.panel.Aspect == 0:
		return vg.Length(math.Inf(1))
	}
	y := b.y.widened(math.Inf(1), b.y.globe())
	return b.size.X * vg.Length(b.panel.Aspect*y.extent()/b.x.extent())
}

// usefulArea returns, in square ems, the largest part of the panel's room that has nearly the shape that suits it.
func (b *box) usefulArea() float64 {
	width, height := float64(b.size.X/b.Em), float64(b.size.Y/b.Em)
	shape, slack := b.shape(), 1.5
	if b.panel.Aspect != 0 {
		slack = 1
	}
	return max(min(width, slack*height/shape)*min(height, slack*width*shape), 1e-3)
}

// filled returns the axes and the size of the data in the panel's room. A map shows more of the globe to fill it, as
// far as there is more. Any other panel with an aspect fills what it can.
func (b *box) filled() (x, y Axis, size vg.Point) {
	x, y, size = b.x.Axis, b.y.Axis, b.size
	if b.panel.Aspect == 0 || min(size.X, size.Y) <= 0 {
		return x, y, size
	}
	excess := float64(size.Y/size.X) / b.shape()
	x, y = x.widened(1/excess, x.globe()), y.widened(excess, y.globe())
	shape := vg.Length(b.panel.Aspect * y.extent() / x.extent())
	return x, y, vg.Point{X: min(size.X, size.Y/shape), Y: min(size.Y, size.X*shape)}
}

// globe returns the most that the axis may be widened to. It is the axis's own range unless that is of degrees.
func (a Axis) globe() plotter.Range {
	switch middle := (a.Min + a.Max) / 2; {
	case a.Fixed || a.Degrees == Plain:
		return a.Range
	case a.Degrees == North:
		return plotter.Range{Min: min(a.Min, -90), Max: max(a.Max, 90)}
	default:
		return plotter.Range{Min: min(a.Min, middle-180), Max: max(a.Max, middle+180)}
	}
}

// widened returns the axis with its range grown by a factor, if that is over 1, and kept within limits.
func (a Axis) widened(factor float64, limits plotter.Range) Axis {
	span := min(a.Span()*factor, limits.Span())
	if span > a.Span() {
		a.Min = min(max(a.Min-(span-a.Span())/2, limits.Min), limits.Max-span)
		a.Max = a.Min + span
	}
	return a
}
