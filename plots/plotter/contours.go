package plotter

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/stats"
	"ecotone/plots/internal/lettering"
	"ecotone/plots/internal/number"
)

type segment struct{ from, to vg.Point }

// isolines is the contours that are in view.
type isolines struct {
	Contours
	texts []string
	lines [][]segment
}

func (c isolines) Plot(canvas draw.Canvas, plt *plot.Plot) {
	a := newArea(canvas, plt)
	var labels []vg.Point
	for n, segments := range c.lines {
		// Labels of a section are staggered along it. Elsewhere they keep to the top, clear of most data.
		aim := vg.Point{X: a.X(0.15 + 0.7*math.Mod(float64(n)*0.618, 1))}
		segments = c.label(a, segments, c.texts[n], aim, &labels)
		var path vg.Path
		for _, s := range segments {
			path.Move(s.from)
			path.Line(s.to)
		}
		if a.SetLineStyle(a.LineStyle(c.Color, 0.7, false)); path != nil {
			a.Stroke(path)
		}
	}
}

// Contours draws labelled lines of equal value. It samples the part that is in
// view each time that it draws, so the lines stay right at any zoom.
type Contours struct {
	// Column returns the values along the vertical at x, NaN where there are none. It is called from several goroutines.
	Column func(x float64) func(y float64) float64
	// ByArea spaces the levels by the area between them, as suits the density of a section.
	ByArea bool
	Color  color.NRGBA
}

// Plot implements plot.Plotter.
func (c Contours) Plot(canvas draw.Canvas, plt *plot.Plot) {
	c.trace(newArea(canvas, plt)).Plot(canvas, plt)
}

func (c Contours) trace(a *area) isolines {
	size := a.Size()
	nx, ny := int(size.X/a.Em*1.6)+2, int(size.Y/a.Em*1.6)+2
	if c.ByArea { // sections vary far more quickly with depth
		ny *= 2
	}
	values := make([]float64, nx*ny)
	for i := range nx {
		at := c.Column(a.x.value(float64(i) / float64(nx-1)))
		for j := range ny {
			values[i*ny+j] = at(a.y.value(float64(j) / float64(ny-1)))
		}
	}
	levels, step := c.levels(values, min(max(int((size.X+size.Y)/a.Em/7), 4), 12))
	position := func(i, j int) vg.Point {
		return vg.Point{X: a.X(float64(i) / float64(nx-1)), Y: a.Y(float64(j) / float64(ny-1))}
	}
	found := isolines{Contours: c}
	for _, level := range levels {
		found.texts, found.lines = append(found.texts, number.Format(level, step)), append(found.lines, march(values, nx, ny, level, position))
	}
	return found
}

// levels returns about n round values within those given, and the step that they are rounded to.
func (c Contours) levels(values []float64, n int) (levels []float64, step float64) {
	known := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	span := RangeOf(known)
	if len(known) == 0 || !span.Drawable() {
		return nil, 0
	}
	if step = number.Step(span.Span() / float64(n)); !c.ByArea {
		for level := math.Ceil(span.Min / step); level*step < span.Max; level++ {
			levels = append(levels, level*step)
		}
		return levels, step
	}
	slices.Sort(known)
	// The low values, which are the upper ocean, get more than their share of lines.
	quantile := func(i float64) float64 { return stats.Sample(known).Quantile(math.Pow(i/float64(n+1), 1.8)) }
	for i := range n {
		lo, mid, hi := quantile(float64(i)), quantile(float64(i)+0.6), quantile(float64(i)+1)
		if round := number.Step(max(hi-lo, span.Span()/2000) / 3); !slices.ContainsFunc(levels, func(l float64) bool { return math.Abs(l-mid) < round }) {
			levels, step = append(levels, math.Round(mid/round)*round), min(step, round)
		}
	}
	return levels, step
}

// label writes a level's value along its line, clear of the edges and of other labels, and returns the line with a gap there.
func (c Contours) label(a *area, segments []segment, text string, aim vg.Point, placed *[]vg.Point) []segment {
	letters := a.Letters(0.75, c.Color)
	reach := letters.Width(text)/2 + a.Em/5
	near := func(p, q vg.Point, within vg.Length) bool { return p.Sub(q).Dot(p.Sub(q)) < within*within }
	inner := rect(a.Min.X+reach, a.Min.Y+reach, a.Max.X-reach, a.Max.Y-reach)
	best, least := -1, math.Inf(1)
	for i, s := range segments {
		cost := -float64(s.from.Y)
		if c.ByArea {
			cost = math.Abs(float64(s.from.X - aim.X))
		}
		inside := s.from.X > inner.Min.X && s.from.X < inner.Max.X && s.from.Y > inner.Min.Y && s.from.Y < inner.Max.Y
		if cost < least && inside && s.from != s.to && !slices.ContainsFunc(*placed, func(p vg.Point) bool { return near(p, s.from, 2*reach) }) {
			best, least = i, cost
		}
	}
	if best < 0 {
		return segments
	}
	at, along := segments[best].from, segments[best].to.Sub(segments[best].from)
	*placed = append(*placed, at)
	a.Push()
	a.Translate(at)
	if !c.ByArea {
		a.Rotate(math.Atan(float64(along.Y / along.X)))
	}
	letters.Write(a, text, vg.Point{}, lettering.Centre)
	a.Pop()
	return slices.DeleteFunc(segments, func(s segment) bool { return near(s.from.Add(s.to).Scale(0.5), at, reach) })
}

// march returns the pieces of one level's lines, by marching squares. A square with an unknown corner has none.
func march(values []float64, nx, ny int, level float64, position func(i, j int) vg.Point) []segment {
	var segments []segment
	for i := range nx - 1 {
		for j := range ny - 1 {
			v := [4]float64{values[i*ny+j], values[(i+1)*ny+j], values[(i+1)*ny+j+1], values[i*ny+j+1]}
			if below := v[0] < level; v[1] < level == below && v[2] < level == below && v[3] < level == below || math.IsNaN(v[0]+v[1]+v[2]+v[3]) {
				continue
			}
			corners := [4][2]int{{i, j}, {i + 1, j}, {i + 1, j + 1}, {i, j + 1}}
			crossings := make([]vg.Point, 0, 4)
			for k, from := range corners {
				if next := (k + 1) % 4; v[k] < level != (v[next] < level) {
					p, q := position(from[0], from[1]), position(corners[next][0], corners[next][1])
					crossings = append(crossings, p.Add(q.Sub(p).Scale(vg.Length((level-v[k])/(v[next]-v[k])))))
				}
			}
			for pair := range slices.Chunk(crossings, 2) {
				segments = append(segments, segment{pair[0], pair[1]})
			}
		}
	}
	return segments
}
