package plots

import (
	"math"
	"unicode/utf8"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/internal/lettering"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// box is a panel being laid out and drawn.
type box struct {
	plotter.Style
	panel   *Panel
	slot    slot
	stacked bool   // it is one of a single column of panels
	letter  string // such as "(a)", or none

	x, y    rule
	title   lettering.Block
	bar     colorBar
	needs   margins
	margins margins  // what it needs, or more, to line up with others
	size    vg.Point // of the room within them

	// What place and prepare leave for draw.
	data     vg.Rectangle
	axes     *plot.Plot
	plotters []plot.Plotter
}

// margins is the room around a panel's data, for its axes, title and colour bar.
type margins struct{ left, right, bottom, top vg.Length }

func (m margins) atLeast(o margins) margins {
	return margins{max(m.left, o.left), max(m.right, o.right), max(m.bottom, o.bottom), max(m.top, o.top)}
}

// deepest returns how far the names on each axis may reach from the data, given the room for all panels.
func (b *box) deepest(room vg.Point) (x, y vg.Length) {
	x = min(0.33*room.Y*vg.Length(b.slot.bottom-b.slot.top), 14*b.Em)
	y = 0.42 * room.X * vg.Length(b.slot.right-b.slot.left)
	return x, y
}

// guess sets the margins that such a panel usually needs, without measuring any text.
func (b *box) guess(room vg.Point) {
	depth := func(r rule, labels vg.Length) vg.Length {
		if r.Hidden {
			return 0
		}
		depth := tickLength * b.Em
		if !r.noTickLabels {
			depth += labels
		}
		if !r.noLabel && r.Label != "" {
			depth += 1.4 * b.Em
		}
		return depth
	}
	_, deepest := b.deepest(room)
	labels := 2.2 * b.Em
	for _, name := range b.y.Names {
		labels = max(labels, min(0.55*b.Em*vg.Length(utf8.RuneCountInString(name)), deepest))
	}
	b.needs = margins{left: depth(b.y, labels), right: b.Em / 2, bottom: depth(b.x, 1.2*b.Em)}
	if b.panel.Title+b.letter != "" {
		b.needs.top = 1.5 * b.Em
	}
	if b.panel.Scale != nil {
		b.needs.right = 4.2 * b.Em
	}
}

// measure chooses the ticks and breaks the text for the panel's size, and sets the margins that they need.
func (b *box) measure(room vg.Point) {
	if b.panel.IsGap() {
		return
	}
	x, y, size := b.filled()
	deepestX, deepestY := b.deepest(room)
	b.x.measure(b.Style, x, size.X, deepestX, true)
	b.y.measure(b.Style, y, size.Y, deepestY, false)
	b.needs = margins{
		left:   max(b.y.depth(b.Em), b.x.hang[0]),
		right:  max(b.x.hang[1], b.Em/2),
		bottom: max(b.x.depth(b.Em), b.y.hang[0]),
		top:    max(b.y.hang[1], b.Em/2),
	}
	if b.Handles && b.y.reach > b.Em { // whole steps keep the data still while tick labels come and go in a pan
		b.needs.left = vg.Length(math.Ceil(float64(b.needs.left/b.Em/1.5))) * b.Em * 1.5
	}
	if b.panel.Scale != nil {
		b.bar = newColorBar(b.Style, b.panel.Scale, size.Y)
		b.needs.right = max(b.needs.right, b.bar.width(b.Em))
		b.needs.bottom = max(b.needs.bottom, b.Em/2)
	}
	letters := b.Letters(1, palette.Ink)
	letters.Bold = b.letter == "" // or else the letter stands out
	b.title = letters.Block(b.panel.Title, size.X+b.needs.right-b.indent(), 3)
	b.needs.top = max(b.needs.top, b.titleTop())
}

// indent returns the room that the letter takes before the title.
func (b *box) indent() vg.Length {
	if b.letter == "" {
		return 0
	}
	return bold(b.Letters(1, palette.Ink)).Width(b.letter) + 0.4*b.Em
}

// titleTop returns how far the letter and the title reach above the data.
func (b *box) titleTop() vg.Length {
	height := b.title.Height()
	if b.letter != "" {
		height = max(height, 1.2*b.Em)
	}
	if height > 0 {
		height += 0.3 * b.Em
	}
	return height + b.Em*vg.Length(b.panel.Headroom)
}

// place puts the data in the middle of their room, whose top left is given.
func (b *box) place(topLeft vg.Point) {
	var size vg.Point
	b.x.Axis, b.y.Axis, size = b.filled()
	spare := b.size.Sub(size).Scale(0.5)
	corner := vg.Point{X: topLeft.X + spare.X, Y: topLeft.Y - spare.Y - size.Y}
	b.data = b.Snap(vg.Rectangle{Min: corner, Max: corner.Add(size)})
}

// prepare does the slow part of drawing the panel. Several boxes can do it at once.
func (b *box) prepare(s *page) (err error) {
	b.axes = plot.New()
	b.axes.BackgroundColor = nil
	b.x.configure(&b.axes.X, b.Style, true)
	b.y.configure(&b.axes.Y, b.Style, false)
	if min(b.size.X, b.size.Y) < b.Length(1) { // its frame may stray into another's
		return nil
	}
	b.plotters, err = plotter.Prepare(s.part(b.data), b.axes, b.panel.Plotters)
	return err
}

// draw finishes a prepared panel, and puts the axes around it.
//
// It calls the plotters itself. Added to the plot, they would widen its ranges and shift its data area to fit their
// glyphs, and could not be cancelled.
func (b *box) draw(s *page) error {
	for _, p := range b.plotters {
		p.Plot(s.part(b.data), b.axes)
		if err := s.err(); err != nil {
			return err
		}
	}
	if !b.x.Hidden || !b.y.Hidden {
		b.drawAxes(s)
	}
	top := vg.Point{X: b.data.Min.X, Y: b.data.Max.Y + b.titleTop()}
	lettering.Block{Style: bold(b.Letters(1, palette.Ink)), Lines: []string{b.letter}}.Write(s, top, lettering.Left)
	b.title.Write(s, top.Add(vg.Point{X: b.indent()}), lettering.Left)
	if b.panel.Scale != nil {
		b.bar.draw(s, b.data)
	}
	return s.err()
}

func (b *box) drawAxes(s *page) {
	// gonum/plot is given a canvas that is larger than the data by just what it will take for the ticks.
	b.axes.Add(reserve{X: 100 * b.Em, Y: 100 * b.Em})
	trial := s.part(rect(0, 0, 1000*b.Em, 1000*b.Em))
	data := b.axes.DataCanvas(trial)
	far := trial.Max.Sub(data.Max)
	b.axes.Draw(draw.Crop(s.part(b.data), -data.Min.X, far.X, -data.Min.Y, far.Y))
	b.x.drawBareTicks(s, s.part(b.data), true)
	b.y.drawBareTicks(s, s.part(b.data), false)
	s.StrokeLines(b.LineStyle(palette.Muted, 1, false), corners(b.data))

	middle := b.data.Min.Add(b.data.Max).Scale(0.5)
	b.x.label.Write(s, vg.Point{X: middle.X, Y: b.data.Min.Y - b.x.reach - labelGap*b.Em}, lettering.Centre)
	b.y.label.WriteUpward(s, vg.Point{X: b.data.Min.X - b.y.depth(b.Em), Y: middle.Y})
}

// reserve keeps a fixed margin to the right of the data and above it. Left
// alone, gonum/plot would move those edges to suit each set of tick labels.
type reserve vg.Point

func (reserve) Plot(draw.Canvas, *plot.Plot) {}

func (r reserve) GlyphBoxes(*plot.Plot) []plot.GlyphBox {
	return []plot.GlyphBox{{X: 1, Y: 1, Rectangle: vg.Rectangle{Max: vg.Point(r)}}}
}
