package plotter

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	stock "gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/palette"
)

// Line joins points in order with gonum's Line, and breaks where a value is not finite.
type Line struct {
	X, Y   []float64
	Color  color.NRGBA
	Width  float64 // in thirteenths of the text size; 0 means 1.8
	Dashed bool
	Dots   bool
	Cased  bool // with a dark edge, so that a light colour shows on any ground
}

// Stairs returns the line that is at heights[i] from edges[i] to edges[i+1].
func Stairs(edges, heights []float64, c color.NRGBA) Line {
	l := Line{Color: c}
	for i, y := range heights {
		l.X = append(l.X, edges[i], edges[i+1])
		l.Y = append(l.Y, y, y)
	}
	return l
}

// DataRange implements plot.DataRanger.
func (l Line) DataRange() (xmin, xmax, ymin, ymax float64) { return dataRange(l.X, l.Y) }

// Plot implements plot.Plotter.
func (l Line) Plot(c draw.Canvas, p *plot.Plot) { l.draw(newArea(c, p)) }

func (l Line) draw(a *area) {
	width := cmp.Or(l.Width, 1.8)
	runs := l.runs(a)
	if l.Cased {
		edge := palette.Mix(a.Theme.Resolve(l.Color), a.Theme.Ink, 0.6)
		a.lines(a.LineStyle(edge, width+1, false), runs...)
	}
	if l.Dots {
		a.dots(slices.Concat(runs...), a.Em*vg.Length(max(0.24, width/13)), l.Color)
	}
	a.lines(a.LineStyle(l.Color, width, l.Dashed), runs...)
}

// runs returns the unbroken parts of the line, without points within half a pixel of the last, which add only time.
func (l Line) runs(a *area) []stock.XYs {
	var runs []stock.XYs
	var last vg.Point
	run := make(stock.XYs, 0, min(len(l.X), 1024))
	fine := float64(a.Length(1) / 2)
	for i, x := range l.X {
		if !finite(x + l.Y[i]) {
			runs = append(runs, run)
			run = run[len(run):]
			continue
		}
		at := a.at(x, l.Y[i])
		if len(run) == 0 || math.Abs(float64(at.X-last.X))+math.Abs(float64(at.Y-last.Y)) > fine {
			run = append(run, stock.XY{X: x, Y: l.Y[i]})
			last = at
		}
	}
	return append(runs, run)
}
