package plots

import (
	"context"
	"image"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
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
	frame   Frame
	area    *Area
	picture *image.RGBA
	marks   []Mark
}

// newBox lays out a panel in a cell. It leaves out the label of a vertical axis that its neighbour has.
func (s *sheet) newBox(f *Figure, panel int, cell vg.Point, repeatedY bool) *box {
	b := &box{sheet: s, panel: &f.Panels[panel], axes: plot.New()}
	b.x, b.y = f.Axes(panel, s.View)
	b.axes.BackgroundColor = nil
	size := vg.Point{X: max(cell.X-6*s.em, s.em), Y: max(cell.Y-5*s.em, s.em)}
	if b.panel.Scale != nil {
		size.X = max(size.X-4*s.em, s.em)
	}
	size = b.keepAspect(vg.Rectangle{Max: size}).Size()
	overhang := b.setAxis(&b.axes.X, b.x, size.X, cell.Y/4, true)
	b.setAxis(&b.axes.Y, b.y, size.Y, cell.X/4, false)
	if repeatedY {
		b.axes.Y.Label.Text = ""
	}
	b.axes.Add(reserve{X: overhang, Y: s.em})

	trial := draw.Canvas{Canvas: s.Canvas, Rectangle: rect(0, 0, 1000*s.em, 1000*s.em)}
	data := b.axes.DataCanvas(trial)
	b.own = margins{left: data.Min.X, right: trial.Max.X - data.Max.X, bottom: data.Min.Y, top: trial.Max.Y - data.Max.Y}
	b.margins = b.own
	// Whole steps keep the data still while tick labels come and go in a pan.
	b.left = vg.Length(math.Ceil(float64(b.left/s.em/1.5))) * s.em * 1.5
	b.title = s.bold(1).wrap(b.panel.Title, size.X+s.em)
	b.top = s.em * (0.5 + 1.2*vg.Length(len(b.title)))
	if b.panel.Scale != nil {
		b.right = s.em * 4.6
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
	label, ticks := b.letters(1, Ink), b.letters(0.88, Muted)
	out.Min, out.Max, out.Padding, out.Width = a.Min, a.Max, 0, 0
	if a.Invert {
		out.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	}
	out.Label.TextStyle, out.Label.Padding = label.style(out.Label.TextStyle), b.em/4
	out.Tick.LineStyle, out.Tick.Length = b.stroke(Muted, 1, false), b.em/3
	var marks plot.ConstantTicks
	if !a.Hidden {
		out.Label.Text = label.fit(a.Label, length+2*b.em)
		room := b.em * 2.6
		switch {
		case a.Names != nil:
			each := length / vg.Length(a.Span())
			ticks.size = max(min(ticks.size, each*0.85), ticks.size*0.7)
			room = ticks.size * 1.1
		case horizontal:
			room = max(ticks.width(a.format(a.Max, a.Span()/8)), ticks.width(a.format(a.Min, a.Span()/8))) + 1.8*b.em
		}
		marks = a.ticks(length, room)
	}
	widest := vg.Length(0)
	for i := range marks {
		if a.Names != nil {
			marks[i].Label = ticks.fit(marks[i].Label, depth)
		}
		widest = max(widest, ticks.width(marks[i].Label))
	}
	out.Tick.Label, out.Tick.Marker = ticks.style(out.Tick.Label), marks
	if horizontal {
		out.Tick.Label.YAlign = -1.2 // clear of the ticks
	}
	if horizontal && a.Names != nil && widest+b.em/2 > length/vg.Length(a.Span()) {
		out.Tick.Label.Rotation, out.Tick.Label.XAlign, out.Tick.Label.YAlign = math.Pi/2, draw.XRight, -0.38
		for i := range marks {
			marks[i].Label += " " // clear of the ticks
		}
		widest = ticks.size
	}
	return max(widest/2, b.em*1.4)
}

// keepAspect shrinks r about its centre to the panel's aspect, if it has one.
func (b *box) keepAspect(r vg.Rectangle) vg.Rectangle {
	if b.panel.Aspect == 0 {
		return r
	}
	size, ratio := r.Size(), vg.Length(b.panel.Aspect*b.y.Span()/b.x.Span())
	spare := vg.Point{X: max(0, size.X-size.Y/ratio) / 2, Y: max(0, size.Y-size.X*ratio) / 2}
	return vg.Rectangle{Min: r.Min.Add(spare), Max: r.Max.Sub(spare)}
}

// slowMark is a Mark that has much to work out before it draws.
type slowMark interface {
	// settled returns what is left to do in the area, on which it draws nothing.
	settled(a *Area) Mark
}

// prepare does the slow part of filling data with the panel. Several boxes can do it at once.
func (b *box) prepare(ctx context.Context, data vg.Rectangle) (err error) {
	room := data.Size()
	b.frame = Frame{X: b.x, Y: b.y}
	data, b.frame.Rect = b.snap(b.keepAspect(data))
	b.area = &Area{sheet: b.sheet, clip: draw.Canvas{Canvas: b.Canvas, Rectangle: data}, x: b.x, y: b.y}
	if min(room.X, room.Y) < b.length(1) { // its frame may stray into another's
		return nil
	}
	b.marks = slices.Clone(b.panel.Marks)
	for i, mark := range b.marks {
		if slow, ok := mark.(slowMark); ok {
			b.marks[i] = slow.settled(b.area)
		}
	}
	b.picture, err = b.paint(ctx, b.frame, b.panel.Layers)
	return err
}

// draw finishes a prepared panel, and puts the axes around it.
func (b *box) draw(ctx context.Context) error {
	data := b.area.clip.Rectangle
	b.embed(data, b.picture)
	for _, mark := range b.marks {
		if err := ctx.Err(); err != nil {
			return err
		}
		mark.Draw(b.area)
	}
	b.axes.Draw(draw.Crop(b.area.clip, -b.own.left, b.own.right, -b.own.bottom, b.own.top))
	if !b.x.Hidden || !b.y.Hidden {
		b.StrokeLines(b.stroke(Muted, 1, false), corners(data))
	}
	for i, line := range b.title {
		b.bold(1).write(b, line, vg.Point{X: data.Min.X, Y: data.Max.Y + b.em*(1.2*vg.Length(len(b.title)-i)-0.3)}, Left)
	}
	if b.panel.Scale != nil {
		return b.colorBar(ctx, rect(data.Max.X+b.em*0.6, data.Min.Y, data.Max.X+b.em*1.4, data.Max.Y))
	}
	return nil
}

func (b *box) colorBar(ctx context.Context, bar vg.Rectangle) error {
	scale := b.panel.Scale
	frame := Frame{X: Axis{Range: Range{0, 1}}, Y: Axis{Range: scale.Range}}
	bar, frame.Rect = b.snap(bar)
	ramp := Field{Scale: scale, Column: func(float64) func(float64) float64 { return func(y float64) float64 { return y } }}
	picture, err := b.paint(ctx, frame, []Layer{ramp})
	if err != nil {
		return err
	}
	b.embed(bar, picture)
	letters := b.letters(0.88, Muted)
	for _, tick := range frame.Y.ticks(bar.Size().Y, b.em*2.2) {
		y := bar.Min.Y + bar.Size().Y*vg.Length(frame.Y.share(tick.Value))
		b.StrokeLine2(b.stroke(Muted, 1, false), bar.Max.X, y, bar.Max.X+b.em/4, y)
		letters.write(b, tick.Label, vg.Point{X: bar.Max.X + b.em*0.4, Y: y}, Left)
	}
	return nil
}
