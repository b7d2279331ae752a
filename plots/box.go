package plots

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/internal/lettering"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// box is a panel being laid out: gonum/plot's axes, and the margins they need.
type box struct {
	*sheet
	panel *Panel
	x, y  Axis
	axes  *plot.Plot
	title []string // in lines
	own   margins  // what axes puts around its data
	margins

	// What prepare leaves for draw.
	frame    Frame
	data     vg.Rectangle
	plotters []plot.Plotter
}

// newBox lays out a panel with the given axes in a cell.
func (s *sheet) newBox(p *Panel, x, y Axis, cell vg.Point) *box {
	b := &box{sheet: s, panel: p, x: x, y: y, axes: plot.New()}
	b.axes.BackgroundColor = nil
	size := vg.Point{X: max(cell.X-6*s.Em, s.Em), Y: max(cell.Y-5*s.Em, s.Em)}
	if b.panel.Scale != nil {
		size.X = max(size.X-4*s.Em, s.Em)
	}
	size = b.keepAspect(vg.Rectangle{Max: size}).Size()
	overhang := b.setAxis(&b.axes.X, b.x, size.X, cell.Y/4, true)
	b.setAxis(&b.axes.Y, b.y, size.Y, cell.X/4, false)
	b.axes.Add(reserve{X: overhang, Y: s.Em})

	trial := s.part(rect(0, 0, 1000*s.Em, 1000*s.Em))
	data := b.axes.DataCanvas(trial)
	far := trial.Max.Sub(data.Max)
	b.own = margins{left: data.Min.X, right: far.X, bottom: data.Min.Y, top: far.Y}
	b.margins = b.own
	// Whole steps keep the data still while tick labels come and go in a pan.
	b.left = vg.Length(math.Ceil(float64(b.left/s.Em/1.5))) * s.Em * 1.5
	b.title = s.bold(1).Wrap(b.panel.Title, size.X+s.Em)
	b.top = s.Em * (0.5 + 1.2*vg.Length(len(b.title)) + vg.Length(p.Headroom))
	if b.panel.Scale != nil {
		b.right = max(s.Em*4.6, s.bandLabelsWidth(b.panel.Scale))
	}
	return b
}

// reserve keeps a fixed margin to the right of the data and above it. Left
// alone, gonum/plot would move those edges to suit each set of tick labels.
type reserve vg.Point

func (reserve) Plot(draw.Canvas, *plot.Plot) {}

func (r reserve) GlyphBoxes(*plot.Plot) []plot.GlyphBox {
	return []plot.GlyphBox{{X: 1, Y: 1, Rectangle: vg.Rectangle{Max: vg.Point(r)}}}
}

// setAxis styles one axis of about the given length, whose names may take up
// to depth across it. It returns how far a label can hang past the axis's end.
func (b *box) setAxis(out *plot.Axis, a Axis, length, depth vg.Length, horizontal bool) (overhang vg.Length) {
	label, ticks := b.Letters(1, palette.Ink), b.Letters(0.88, palette.Muted)
	out.Min, out.Max, out.Padding, out.Width = a.Min, a.Max, 0, 0
	out.Scale = a.scale()
	out.Label.TextStyle, out.Label.Padding = label.Style(out.Label.TextStyle), b.Em/4
	out.Tick.LineStyle, out.Tick.Length = b.LineStyle(palette.Muted, 1, false), b.Em/3
	var marks plot.ConstantTicks
	if !a.Hidden {
		out.Label.Text = label.Fit(a.Label, length+2*b.Em)
		room := b.Em * 2.6
		switch {
		case a.Names != nil:
			each := length / vg.Length(a.Span())
			ticks.Size = max(min(ticks.Size, each*0.85), ticks.Size*0.7)
			room = ticks.Size * 1.1
		case horizontal:
			room = max(ticks.Width(a.format(a.Max, a.Span()/8)), ticks.Width(a.format(a.Min, a.Span()/8))) + 1.8*b.Em
		}
		marks = a.ticks(length, room)
	}
	widest := vg.Length(0)
	for i := range marks {
		if a.Names != nil {
			marks[i].Label = ticks.Fit(marks[i].Label, depth)
		}
		widest = max(widest, ticks.Width(marks[i].Label))
	}
	out.Tick.Label, out.Tick.Marker = ticks.Style(out.Tick.Label), marks
	if horizontal {
		out.Tick.Label.YAlign = -1.2 // clear of the ticks
	}
	if horizontal && a.Names != nil && widest+b.Em/2 > length/vg.Length(a.Span()) {
		out.Tick.Label.Rotation, out.Tick.Label.XAlign, out.Tick.Label.YAlign = math.Pi/2, draw.XRight, -0.38
		for i := range marks {
			marks[i].Label += " " // clear of the ticks
		}
		widest = ticks.Size
	}
	return max(widest/2, b.Em*1.4)
}

// keepAspect shrinks r about its centre to the panel's aspect, if it has one.
func (b *box) keepAspect(r vg.Rectangle) vg.Rectangle {
	if b.panel.Aspect == 0 {
		return r
	}
	size, ratio := r.Size(), vg.Length(b.panel.Aspect*b.y.extent()/b.x.extent())
	spare := vg.Point{X: max(0, size.X-size.Y/ratio) / 2, Y: max(0, size.Y-size.X*ratio) / 2}
	return vg.Rectangle{Min: r.Min.Add(spare), Max: r.Max.Sub(spare)}
}

// prepare does the slow part of filling data with the panel. Several boxes can do it at once.
func (b *box) prepare(data vg.Rectangle) (err error) {
	b.data = b.Snap(b.keepAspect(data))
	b.frame = Frame{Rect: b.Pixels(b.data, b.height), X: b.x, Y: b.y}
	if room := data.Size(); min(room.X, room.Y) < b.Length(1) { // its frame may stray into another's
		return nil
	}
	b.plotters, err = plotter.Prepare(b.part(b.data), b.axes, b.panel.Plotters)
	return err
}

// draw finishes a prepared panel, and puts the axes around it.
//
// It calls the plotters itself. Added to the plot, they would widen its ranges and shift its data area to fit their
// glyphs, and could not be cancelled.
func (b *box) draw() error {
	for _, p := range b.plotters {
		p.Plot(b.part(b.data), b.axes)
		if err := b.err(); err != nil {
			return err
		}
	}
	b.axes.Draw(draw.Crop(b.part(b.data), -b.own.left, b.own.right, -b.own.bottom, b.own.top))
	if !b.x.Hidden || !b.y.Hidden {
		b.StrokeLines(b.LineStyle(palette.Muted, 1, false), corners(b.data))
	}
	for i, line := range b.title {
		above := b.Em * (1.2*vg.Length(len(b.title)-i) - 0.3 + vg.Length(b.panel.Headroom))
		b.bold(1).Write(b, line, vg.Point{X: b.data.Min.X, Y: b.data.Max.Y + above}, lettering.Left)
	}
	if b.panel.Scale != nil {
		b.colorBar(b.panel.Scale, rect(b.data.Max.X+b.Em*0.6, b.data.Min.Y, b.data.Max.X+b.Em*1.4, b.data.Max.Y))
	}
	return b.err()
}
