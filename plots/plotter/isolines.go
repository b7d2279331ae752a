package plotter

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/internal/lettering"
)

// isolines is contours that have been traced in an area, and are yet to be labelled and drawn.
type isolines struct {
	lines   []isoline
	color   color.NRGBA
	layered bool // the lines run across the area
}

// isoline is all the pieces of one level.
type isoline struct {
	label    string
	segments []segment
}

type segment struct{ from, to vg.Point }

func (c isolines) Plot(canvas draw.Canvas, p *plot.Plot) {
	a := newArea(canvas, p)
	letters := a.Letters(0.75, c.color)
	var labelled []vg.Point
	for n, line := range c.lines {
		reach := letters.Width(line.label)/2 + a.Em/5
		spot, found := c.labelSpot(a, n, reach, labelled)
		if found {
			labelled = append(labelled, spot.from)
			c.write(a, letters, line.label, spot)
		}
		var path vg.Path
		for _, s := range line.segments {
			if !found || !near(s.from.Add(s.to).Scale(0.5), spot.from, reach) {
				path.Move(s.from)
				path.Line(s.to)
			}
		}
		if path != nil {
			a.SetLineStyle(a.LineStyle(c.color, 0.7, false))
			a.Stroke(path)
		}
	}
}

// labelSpot returns the piece of the n'th line where its label goes, clear of the edges and of the other labels.
// Labels of layers are staggered across the area. Others keep to the top, clear of most data.
func (c isolines) labelSpot(a *area, n int, reach vg.Length, labelled []vg.Point) (spot segment, found bool) {
	inner := draw.Crop(a.Canvas, reach, -reach, reach, -reach)
	aim := a.X(0.15 + 0.7*math.Mod(float64(n)*0.618, 1))
	least := vg.Length(math.Inf(1))
	for _, s := range c.lines[n].segments {
		cost := -s.from.Y
		if c.layered {
			cost = max(s.from.X-aim, aim-s.from.X)
		}
		crowds := func(p vg.Point) bool { return near(p, s.from, 2*reach) }
		if cost < least && inner.Contains(s.from) && s.from != s.to && !slices.ContainsFunc(labelled, crowds) {
			spot, found, least = s, true, cost
		}
	}
	return spot, found
}

// write puts a label at the start of a segment: level among layers, and otherwise along it.
func (c isolines) write(a *area, letters lettering.Style, label string, spot segment) {
	a.Push()
	defer a.Pop()
	a.Translate(spot.from)
	if !c.layered {
		along := spot.to.Sub(spot.from)
		a.Rotate(math.Atan(float64(along.Y / along.X)))
	}
	letters.Write(a, label, vg.Point{}, lettering.Centre)
}

func near(p, q vg.Point, within vg.Length) bool { return p.Sub(q).Dot(p.Sub(q)) < within*within }
