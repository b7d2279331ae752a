package plotter

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	stock "gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/internal/lettering"
)

// area is the data area of a plot, as a plotter draws on it. Its own methods clip to it.
type area struct {
	draw.Canvas
	Style
	canvas *Canvas
	plot   *plot.Plot // for gonum's plotters, with scales that do not panic
	x, y   axis
}

func newArea(c draw.Canvas, p *plot.Plot) *area {
	canvas := canvasOf(c, p)
	x, y := axisOf(&p.X), axisOf(&p.Y)
	if isStockLog(p.X.Scale) || isStockLog(p.Y.Scale) {
		p = new(*p)
		p.X.Scale, p.Y.Scale = x.scale, y.scale
	}
	return &area{Canvas: c, Style: canvas.Style, canvas: canvas, plot: p, x: x, y: y}
}

// at returns the position of a data point.
func (a *area) at(x, y float64) vg.Point {
	return vg.Point{X: a.X(a.x.share(x)), Y: a.Y(a.y.share(y))}
}

// between returns the rectangle with two data points at opposite corners.
func (a *area) between(x0, y0, x1, y1 float64) vg.Rectangle {
	p, q := a.at(x0, y0), a.at(x1, y1)
	return rect(min(p.X, q.X), min(p.Y, q.Y), max(p.X, q.X), max(p.Y, q.Y))
}

// lines joins each run of finite data points.
func (a *area) lines(style draw.LineStyle, runs ...stock.XYs) {
	for _, run := range runs {
		if len(run) > 1 {
			line := stock.Line{XYs: run, LineStyle: style}
			line.Plot(a.Canvas, a.plot)
		}
	}
}

// dots marks finite data points.
func (a *area) dots(at stock.XYs, radius vg.Length, c color.NRGBA) {
	glyph := draw.GlyphStyle{Color: a.Theme.Resolve(c), Radius: radius, Shape: draw.CircleGlyph{}}
	scatter := stock.Scatter{XYs: at, GlyphStyle: glyph}
	scatter.Plot(a.Canvas, a.plot)
}

// block fills a rectangle, with sharp edges.
func (a *area) block(r vg.Rectangle, c color.NRGBA) {
	r = rect(max(r.Min.X, a.Min.X), max(r.Min.Y, a.Min.Y), min(r.Max.X, a.Max.X), min(r.Max.Y, a.Max.Y))
	if size := r.Size(); !(size.X > 0 && size.Y > 0) {
		return
	}
	a.SetColor(a.Theme.Resolve(c))
	a.Fill(a.Snap(r).Path())
}

// isClear reports whether no label has been put in a rectangle.
func (a *area) isClear(r vg.Rectangle) bool {
	return !slices.ContainsFunc(a.canvas.labels, func(l vg.Rectangle) bool {
		return l.Min.X < r.Max.X && r.Min.X < l.Max.X && l.Min.Y < r.Max.Y && r.Min.Y < l.Max.Y
	})
}

// claim keeps later labels out of a rectangle.
func (a *area) claim(r vg.Rectangle) { a.canvas.labels = append(a.canvas.labels, r) }

// text writes s if it fits wholly inside the area.
func (a *area) text(l lettering.Style, s string, at vg.Point, align lettering.Align) {
	width := l.Width(s)
	left := at.X - vg.Length(align)*width
	box := rect(left, at.Y-l.Size*0.4, left+width, at.Y+l.Size*0.4)
	if a.Contains(box.Min) && a.Contains(box.Max) {
		l.Write(a, s, at, align)
	}
}
