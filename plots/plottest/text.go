package plottest

import (
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"
)

// smallestText is the least size that can be read in print, in points.
const smallestText = 4.5

// Text is a line of a drawing's text.
type Text struct {
	Words   string
	Size    vg.Length
	Corners [4]vg.Point // of its letters, in order around them
}

// Page is a canvas that notes where text is written on it.
type Page struct {
	recorder.Canvas
	Texts []Text

	placing placing
	saved   []placing
}

// placing is a turn about the origin, and then a shift.
type placing struct {
	angle  float64
	origin vg.Point
}

func (p placing) apply(q vg.Point) vg.Point {
	sin, cos := vg.Length(math.Sin(p.angle)), vg.Length(math.Cos(p.angle))
	return p.origin.Add(vg.Point{X: q.X*cos - q.Y*sin, Y: q.X*sin + q.Y*cos})
}

// Push implements vg.Canvas.
func (p *Page) Push() { p.saved = append(p.saved, p.placing) }

// Pop implements vg.Canvas.
func (p *Page) Pop() { p.placing, p.saved = p.saved[len(p.saved)-1], p.saved[:len(p.saved)-1] }

// Rotate implements vg.Canvas.
func (p *Page) Rotate(radians float64) { p.placing.angle += radians }

// Translate implements vg.Canvas.
func (p *Page) Translate(by vg.Point) { p.placing.origin = p.placing.apply(by) }

// FillString implements vg.Canvas.
func (p *Page) FillString(face font.Face, at vg.Point, words string) {
	if words = strings.TrimRight(words, " "); words == "" {
		return
	}
	size := face.Font.Size
	left, right, bottom, top := at.X, at.X+face.Width(words), at.Y-0.15*size, at.Y+0.75*size
	text := Text{Words: words, Size: size}
	level := []vg.Point{{X: left, Y: bottom}, {X: right, Y: bottom}, {X: right, Y: top}, {X: left, Y: top}}
	for i, corner := range level {
		text.Corners[i] = p.placing.apply(corner)
	}
	p.Texts = append(p.Texts, text)
}

// Faults describes each text that runs off a page of the given size, is cut short, is too small or touches another.
func (p *Page) Faults(width, height vg.Length) []string {
	var faults []string
	for i, t := range p.Texts {
		for _, c := range t.Corners {
			if c.X < 0 || c.Y < 0 || c.X > width || c.Y > height {
				faults = append(faults, fmt.Sprintf("%q runs off the page", t.Words))
				break
			}
		}
		if strings.HasSuffix(t.Words, "…") || strings.HasPrefix(t.Words, "+") && strings.HasSuffix(t.Words, " more") {
			faults = append(faults, fmt.Sprintf("%q is cut short", t.Words))
		}
		if t.Size < smallestText {
			faults = append(faults, fmt.Sprintf("%q is only %.1f points high", t.Words, t.Size))
		}
		for _, other := range p.Texts[:i] {
			if !t.hasSideClearOf(other) && !other.hasSideClearOf(t) {
				faults = append(faults, fmt.Sprintf("%q overlaps %q", t.Words, other.Words))
			}
		}
	}
	return faults
}

// hasSideClearOf reports whether all of another text lies beyond one side of t. Two rectangles overlap unless that
// holds one way or the other.
func (t Text) hasSideClearOf(other Text) bool {
	for i, from := range t.Corners {
		along := t.Corners[(i+1)%4].Sub(from)
		outward := vg.Point{X: along.Y, Y: -along.X}
		beyond := true
		for _, corner := range other.Corners {
			beyond = beyond && corner.Sub(from).Dot(outward) >= 0
		}
		if beyond {
			return true
		}
	}
	return false
}
