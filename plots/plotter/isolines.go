package plotter

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	stock "gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/internal/lettering"
	"ecotone/plots/palette"
)

// Isolines draws and labels contours that were traced on a [Mesh]. They are the same in every plot that shows them.
// A label is never cut by the edge, a line or another label.
type Isolines struct {
	Lines []Isoline
	// OverField is for layers on a coloured ground: labels are level, on plates, and staggered across the plot.
	// Otherwise they run along their lines, and keep to the top, clear of most data.
	OverField bool
}

// Isoline is all the paths of one level.
type Isoline struct {
	Level float64
	Label string
	Paths []stock.XYs
	Color color.NRGBA
	Cased bool // it has dark edges, so that a light line shows on any colour
}

// contourLabel is a label that has found its place.
type contourLabel struct {
	text  string
	at    vg.Point
	angle float64
	half  vg.Point // of the size of the room that it takes
}

// Plot implements plot.Plotter.
func (c Isolines) Plot(canvas draw.Canvas, p *plot.Plot) {
	a := newArea(canvas, p)
	var labels []contourLabel
	for n, line := range c.Lines {
		paths := a.visible(line.Paths)
		for _, aim := range c.aims(a, n) {
			if label, found := c.place(a, line.Label, paths, aim, labels); found {
				labels = append(labels, label)
				a.claim(about(label.at, label.half))
				if !c.OverField {
					paths = around(paths, label)
					label.write(a, a.Letters(labelSize, line.Color))
				}
			}
		}
		if line.Cased {
			a.strokePaths(a.LineStyle(color.NRGBA{A: 90}, 1.7, false), paths)
		}
		a.strokePaths(a.LineStyle(line.Color, 0.7, false), paths)
	}
	if c.OverField {
		for _, label := range labels {
			a.block(about(label.at, label.half), palette.Light.Background)
			label.write(a, a.Letters(labelSize, palette.Light.Ink))
		}
	}
}

const labelSize = 0.75 // in ems

// visible returns the parts of some paths that are in the area, without the points too close together to tell apart.
func (a *area) visible(paths []stock.XYs) (parts [][]vg.Point) {
	for _, path := range paths {
		var points []vg.Point
		for i, xy := range path {
			at := a.at(xy.X, xy.Y)
			if i == 0 || i == len(path)-1 || !near(at, points[len(points)-1], a.Em/5) {
				points = append(points, at)
			}
		}
		parts = append(parts, a.ClipLinesXY(points)...)
	}
	return parts
}

func (a *area) strokePaths(style draw.LineStyle, paths [][]vg.Point) {
	var all vg.Path
	for _, points := range paths {
		if len(points) < 2 {
			continue
		}
		all.Move(points[0])
		for _, at := range points[1:] {
			all.Line(at)
		}
	}
	if all != nil {
		a.SetLineStyle(style)
		a.Stroke(all)
	}
}

// aims returns how far across the area each label of the n'th line would best be. A wide field has two to a line.
func (c Isolines) aims(a *area, n int) []vg.Length {
	stagger := math.Mod(0.3+float64(n)*0.618, 1)
	if c.OverField && a.Size().X > 70*a.Em {
		return []vg.Length{a.X(0.06 + 0.4*stagger), a.X(0.54 + 0.4*stagger)}
	}
	return []vg.Length{a.X(0.1 + 0.8*stagger)}
}

// place finds the point of some paths where a label goes, clear of the edges and of the other labels.
func (c Isolines) place(
	a *area, text string, paths [][]vg.Point, aim vg.Length, others []contourLabel,
) (contourLabel, bool) {
	reach := a.Letters(labelSize, palette.Ink).Width(text)/2 + a.Em/5
	label := contourLabel{text: text, half: vg.Point{X: reach, Y: reach}}
	if c.OverField {
		label.half.Y = 0.42 * a.Em
	}
	margin := label.half.Add(vg.Point{X: a.Em / 6, Y: a.Em / 6})
	inner := draw.Crop(a.Canvas, margin.X, -margin.X, margin.Y, -margin.Y)
	least := vg.Length(math.Inf(1))
	for _, path := range paths {
		if len(path) < 2 || c.OverField && extent(path) < 5*reach { // a label would hide it
			continue
		}
		for i, at := range path[:len(path)-1] {
			along := path[i+1].Sub(at)
			angle := math.Atan(float64(along.Y / along.X))
			cost := -at.Y
			if c.OverField { // where a line is steep, so are its neighbours, and a level label would cross them
				cost = max(at.X-aim, aim-at.X) + 10*a.Em*vg.Length(math.Abs(angle))
				angle = 0
			}
			if cost >= least || along == (vg.Point{}) || !inner.Contains(at) {
				continue
			}
			repeats := func(other contourLabel) bool { return other.text == text && near(other.at, at, 15*a.Em) }
			if a.isClear(about(at, margin)) && !slices.ContainsFunc(others, repeats) {
				least = cost
				label.at, label.angle = at, angle
			}
		}
	}
	return label, !math.IsInf(float64(least), 1)
}

// extent returns the longer side of the box around a path.
func extent(path []vg.Point) vg.Length {
	box := vg.Rectangle{Min: path[0], Max: path[0]}
	for _, at := range path {
		box = rect(min(box.Min.X, at.X), min(box.Min.Y, at.Y), max(box.Max.X, at.X), max(box.Max.Y, at.Y))
	}
	return max(box.Size().X, box.Size().Y)
}

// around returns the paths with a break where a label lies along them.
func around(paths [][]vg.Point, label contourLabel) (parts [][]vg.Point) {
	for _, path := range paths {
		start := 0
		for i := 1; i < len(path); i++ {
			if near(path[i-1].Add(path[i]).Scale(0.5), label.at, label.half.X) {
				parts = append(parts, path[start:i])
				start = i
			}
		}
		parts = append(parts, path[start:])
	}
	return parts
}

func (l contourLabel) write(a *area, letters lettering.Style) {
	a.Push()
	defer a.Pop()
	a.Translate(l.at)
	if l.angle != 0 {
		a.Rotate(l.angle)
	}
	letters.Write(a, l.text, vg.Point{}, lettering.Centre)
}

func near(p, q vg.Point, within vg.Length) bool { return p.Sub(q).Dot(p.Sub(q)) < within*within }
