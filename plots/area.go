package plots

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Area is the data area of a panel, for a Mark to draw on. Its methods clip to it.
type Area struct {
	*sheet
	clip draw.Canvas
	x, y Axis
}

// at returns the position of a data point.
func (a *Area) at(x, y float64) vg.Point {
	return vg.Point{X: a.clip.X(a.x.share(x)), Y: a.clip.Y(a.y.share(y))}
}

// between returns the rectangle with two data points at opposite corners.
func (a *Area) between(x0, y0, x1, y1 float64) vg.Rectangle {
	p, q := a.at(x0, y0), a.at(x1, y1)
	return rect(min(p.X, q.X), min(p.Y, q.Y), max(p.X, q.X), max(p.Y, q.Y))
}

func (a *Area) line(style draw.LineStyle, points ...vg.Point) {
	a.StrokeLines(style, a.clip.ClipLinesXY(points)...)
}

// block fills a rectangle, with sharp edges.
func (a *Area) block(r vg.Rectangle, c color.NRGBA) {
	r = rect(max(r.Min.X, a.clip.Min.X), max(r.Min.Y, a.clip.Min.Y), min(r.Max.X, a.clip.Max.X), min(r.Max.Y, a.clip.Max.Y))
	if size := r.Size(); !(size.X > 0 && size.Y > 0) {
		return
	}
	r, pixels := a.snap(r)
	if c = a.Theme.resolve(c); a.image != nil && c.A == 255 {
		fill(a.image, pixels, c)
	} else {
		a.fillRect(r, c)
	}
}

// text writes s if it fits wholly inside the area.
func (a *Area) text(l lettering, s string, at vg.Point, align Align) {
	width := l.width(s)
	left := at.X - vg.Length(align)*width
	if a.clip.Contains(vg.Point{X: left, Y: at.Y - l.size*0.4}) && a.clip.Contains(vg.Point{X: left + width, Y: at.Y + l.size*0.4}) {
		l.write(a, s, at, align)
	}
}

func (a *Area) dot(at vg.Point, radius vg.Length, c color.NRGBA) {
	a.clip.DrawGlyph(draw.GlyphStyle{Color: a.Theme.resolve(c), Radius: radius, Shape: draw.CircleGlyph{}}, at)
}
