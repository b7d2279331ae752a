package figuretest

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/lucasb-eyer/go-colorful"

	"ecotone/ml/mltest"
)

// panel is one framed data area of a drawing. It gives what is drawn in it in data coordinates, as its ticks tell them.
type panel struct {
	*drawing
	frame rectangle
	x, y  axis
}

// axis is the labelled ticks of one side of a panel. Names count as 0, 1, 2…
type axis struct {
	labels    []string
	positions []float64
}

func (a axis) tickValue(i int) float64 {
	if v := number(a.labels[i]); !math.IsNaN(v) {
		return v
	}
	return float64(i)
}

// borrowLabels gives an axis that has no labels those of another whose ticks are in line with its own.
func (a *axis) borrowLabels(other axis) {
	inLine := func(p, q float64) bool { return math.Abs(p-q) < 0.1 }
	if slices.Contains(a.labels, "") && slices.EqualFunc(a.positions, other.positions, inLine) {
		a.labels = other.labels
	}
}

// The scale is read from two ticks in the middle, since a map's two ends have the same label.
func (a axis) middle() (i int, slope float64) {
	i = (len(a.labels) - 1) / 2
	return i, (a.tickValue(i+1) - a.tickValue(i)) / (a.positions[i+1] - a.positions[i])
}

func (a axis) value(position float64) float64 {
	i, slope := a.middle()
	return a.tickValue(i) + (position-a.positions[i])*slope
}

func (a axis) position(value float64) float64 {
	i, slope := a.middle()
	return a.positions[i] + (value-a.tickValue(i))/slope
}

// rises reports whether values grow to the right, or upward.
func (a axis) rises() bool {
	_, slope := a.middle()
	return slope > 0
}

// panels returns the framed areas that have ticks, of which there must be n.
func (d *drawing) panels(n int) []panel {
	d.t.Helper()
	var panels []panel
	for _, outline := range d.paths {
		if outline.filled || len(outline.points) != 5 || outline.points[0] != outline.points[4] {
			continue
		}
		p := panel{drawing: d, frame: outline.bounds()}
		p.readTicks()
		if len(p.x.labels) > 1 && len(p.y.labels) > 1 {
			panels = append(panels, p)
		}
	}
	for i := range panels {
		for _, other := range panels {
			panels[i].x.borrowLabels(other.x)
			panels[i].y.borrowLabels(other.y)
		}
	}
	if len(panels) != n {
		d.t.Fatalf("there are %d panels, not %d", len(panels), n)
	}
	return panels
}

// readTicks finds the short strokes at the frame's bottom and left, and the label nearest to each.
func (p *panel) readTicks() {
	touches := func(a, b float64) bool { return math.Abs(a-b) < 0.5 }
	corner := p.frame.min
	for _, stroke := range p.paths {
		if len(stroke.points) != 2 {
			continue
		}
		r := stroke.bounds()
		if !p.frame.holds(r.max) || math.Hypot(r.max.x-r.min.x, r.max.y-r.min.y) > 4 {
			continue
		}
		switch {
		case touches(r.max.y, corner.y) && r.min.y < corner.y-1:
			p.x.labels = append(p.x.labels, p.labelBeneath(r.min))
			p.x.positions = append(p.x.positions, r.min.x)
		case touches(r.max.x, corner.x) && r.min.x < corner.x-1:
			p.y.labels = append(p.y.labels, p.labelLeftOf(r.min))
			p.y.positions = append(p.y.positions, r.min.y)
		}
	}
}

// letterWidth is about that of a letter of a tick's label, in points.
const letterWidth = 4.5

func (p *panel) labelBeneath(tick point) string {
	return p.nearest(func(t text) float64 {
		length := letterWidth * float64(len([]rune(t.words)))
		if t.turned {
			return math.Hypot(t.at.x-3-tick.x, t.at.y+length-tick.y)
		}
		return math.Hypot(t.at.x+length/2-tick.x, t.at.y+8-tick.y)
	})
}

func (p *panel) labelLeftOf(tick point) string {
	return p.nearest(func(t text) float64 {
		end := t.at.x + letterWidth*float64(len([]rune(t.words)))
		if !math.IsNaN(number(t.words)) && end < tick.x-11 { // a value of a neighbour's colour bar
			return math.Inf(1)
		}
		return math.Hypot((end+3-tick.x)/4, t.at.y+3-tick.y)
	})
}

func (p *panel) nearest(distance func(text) float64) string {
	found := slices.MinFunc(p.texts, func(a, b text) int { return cmp.Compare(distance(a), distance(b)) })
	if distance(found) > 9 { // the axis leaves its labels to a neighbour
		return ""
	}
	return strings.TrimSpace(found.words)
}

// titled checks the titles of the axes: one lies level beneath the frame, and the other reads upward at its left,
// where it may serve the whole row. A title that is "" is not checked.
func (p panel) titled(across, up string) {
	p.t.Helper()
	const reach = 90
	f := p.frame
	beneath := rectangle{point{f.min.x, f.min.y - reach}, point{f.max.x, f.min.y}}
	left := rectangle{point{0, f.min.y}, point{f.min.x, f.max.y}}
	has := func(title string, where rectangle, turned bool) bool {
		return title == "" || slices.ContainsFunc(p.texts, func(t text) bool {
			return strings.HasPrefix(t.words, title) && t.turned == turned && where.holds(t.at)
		})
	}
	if !has(across, beneath, false) || !has(up, left, true) {
		p.t.Errorf("the panel does not have %q across and %q up", across, up)
	}
}

func (p panel) data(q point) point { return point{p.x.value(q.x), p.y.value(q.y)} }

// inside returns the paths that lie within the frame and match.
func (p panel) inside(match func(path) bool) []path {
	var found []path
	for _, s := range p.paths {
		if r := s.bounds(); !match(s) || r == p.frame || !p.frame.holds(r.centre()) {
			continue
		}
		s.points = slices.Clone(s.points)
		for i, q := range s.points {
			s.points[i] = p.data(q)
		}
		found = append(found, s)
	}
	return found
}

// lines returns the strokes of a colour, of which there must be some.
func (p panel) lines(color string) []path {
	p.t.Helper()
	found := p.inside(func(s path) bool { return !s.filled && s.color == color })
	if found == nil {
		p.t.Fatalf("the panel has no line in %s", color)
	}
	return found
}

// longest returns the stroke with the most points.
func (p panel) longest() path {
	strokes := p.inside(func(s path) bool { return !s.filled })
	return slices.MaxFunc(strokes, func(a, b path) int { return cmp.Compare(len(a.points), len(b.points)) })
}

// shapes returns the bounds of what is filled, other than dots.
func (p panel) shapes() []rectangle {
	var bounds []rectangle
	for _, s := range p.inside(func(s path) bool { return s.filled && !s.dot && s.color != "#FFFFFF" }) {
		bounds = append(bounds, s.bounds())
	}
	return bounds
}

// dots returns the centres of the dots of a colour, or of all if it is "".
func (p panel) dots(color string) []point {
	var centres []point
	for _, s := range p.inside(func(s path) bool { return s.dot && (color == "" || s.color == color) }) {
		centres = append(centres, s.bounds().centre())
	}
	return centres
}

// labels returns the text within the frame.
func (p panel) labels() []text {
	var found []text
	for _, t := range p.texts {
		if p.frame.holds(t.at) {
			t.at = p.data(t.at)
			found = append(found, t)
		}
	}
	return found
}

// colorAt returns the colour of the panel's picture at a data point.
func (p panel) colorAt(x, y float64) string {
	p.t.Helper()
	at := point{p.x.position(x), p.y.position(y)}
	for _, pic := range p.pictures {
		if pic.holds(at) {
			size := pic.image.Bounds().Size()
			i := float64(size.X) * (at.x - pic.min.x) / (pic.max.x - pic.min.x)
			j := float64(size.Y) * (pic.max.y - at.y) / (pic.max.y - pic.min.y)
			r, g, b, _ := pic.image.At(int(i), int(j)).RGBA()
			return fmt.Sprintf("#%02X%02X%02X", r>>8, g>>8, b>>8)
		}
	}
	p.t.Fatalf("no picture covers %g, %g", x, y)
	return ""
}

// lightness returns that of a colour, from 0 to 1. The ramps grow lighter with their values.
func lightness(hex string) float64 {
	l, _, _ := mltest.Must(colorful.Hex(strings.ToLower(hex))).Lab()
	return l
}

func ys(points []point) []float64 {
	var values []float64
	for _, p := range points {
		values = append(values, p.y)
	}
	return values
}

// expect reports a claim that does not hold, with the values that it is about.
func expect(t *testing.T, holds bool, claim string, values ...any) {
	t.Helper()
	if !holds {
		t.Errorf("expected that %s: %v", claim, values)
	}
}
