package plotter

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/stats"
	"ecotone/plots/internal/number"
)

// Contours draws labelled lines of equal value. It samples the part that is in view each time that it draws, so the
// lines stay right at any zoom. They end cleanly where values are unknown.
type Contours struct {
	// Column returns the values along the vertical at x, NaN where there are none.
	// It is called from several goroutines.
	Column func(x float64) func(y float64) float64
	// ByArea spaces the levels by the area between them, as suits a field in layers whose low values lie in a thin one.
	ByArea bool
	Color  color.NRGBA
}

// Plot implements plot.Plotter.
func (c Contours) Plot(canvas draw.Canvas, p *plot.Plot) {
	c.trace(newArea(canvas, p)).Plot(canvas, p)
}

// trace finds the contours that are in view.
func (c Contours) trace(a *area) isolines {
	size := a.Size()
	g := samples{area: a, nx: int(size.X/a.Em*1.6) + 2, ny: int(size.Y/a.Em*1.6) + 2}
	if c.ByArea { // layers vary far more quickly up than across
		g.ny *= 2
	}
	g.values = make([]float64, g.nx*g.ny)
	for i := range g.nx {
		at := c.Column(a.x.value(float64(i) / float64(g.nx-1)))
		for j := range g.ny {
			g.values[i*g.ny+j] = at(a.y.value(float64(j) / float64(g.ny-1)))
		}
	}
	levels, step := c.levels(g.values, min(max(int((size.X+size.Y)/a.Em/7), 4), 12))
	found := isolines{color: c.Color, layered: c.ByArea}
	for _, level := range levels {
		found.lines = append(found.lines, isoline{label: number.Format(level, step), segments: g.march(level)})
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
	step = number.Step(span.Span() / float64(n))
	if !c.ByArea {
		for level := math.Ceil(span.Min / step); level*step < span.Max; level++ {
			levels = append(levels, level*step)
		}
		return levels, step
	}
	slices.Sort(known)
	// The low values get more than their share of lines.
	quantile := func(i float64) float64 { return stats.Sample(known).Quantile(math.Pow(i/float64(n+1), 1.8)) }
	for i := range n {
		lo, mid, hi := quantile(float64(i)), quantile(float64(i)+0.6), quantile(float64(i)+1)
		round := number.Step(max(hi-lo, span.Span()/2000) / 3)
		if !slices.ContainsFunc(levels, func(l float64) bool { return math.Abs(l-mid) < round }) {
			levels = append(levels, math.Round(mid/round)*round)
			step = min(step, round)
		}
	}
	return levels, step
}

// samples is a field at nx by ny points that span an area, column by column.
type samples struct {
	area   *area
	nx, ny int
	values []float64
}

func (g samples) position(i, j int) vg.Point {
	return vg.Point{X: g.area.X(float64(i) / float64(g.nx-1)), Y: g.area.Y(float64(j) / float64(g.ny-1))}
}

// march returns the pieces of one level's lines, by marching squares. A square with an unknown corner has none.
func (g samples) march(level float64) []segment {
	var segments []segment
	for i := range g.nx - 1 {
		left, right := g.values[i*g.ny:], g.values[(i+1)*g.ny:]
		for j := range g.ny - 1 {
			v := [4]float64{left[j], right[j], right[j+1], left[j+1]}
			below := [4]bool{v[0] < level, v[1] < level, v[2] < level, v[3] < level}
			if below == [4]bool{} || below == [4]bool{true, true, true, true} || math.IsNaN(v[0]+v[1]+v[2]+v[3]) {
				continue
			}
			corners := [4]vg.Point{g.position(i, j), g.position(i+1, j), g.position(i+1, j+1), g.position(i, j+1)}
			crossings := make([]vg.Point, 0, 4)
			for k, from := range corners {
				if next := (k + 1) % 4; below[k] != below[next] {
					share := vg.Length((level - v[k]) / (v[next] - v[k]))
					crossings = append(crossings, from.Add(corners[next].Sub(from).Scale(share)))
				}
			}
			for pair := range slices.Chunk(crossings, 2) {
				segments = append(segments, segment{pair[0], pair[1]})
			}
		}
	}
	return segments
}
