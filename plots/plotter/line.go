package plotter

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/palette"
)

// Line joins points in order, and breaks at NaN.
type Line struct {
	X, Y   []float64
	Color  color.NRGBA
	Width  float64 // in thirteenths of the text size; 0 means 1.8
	Dashed bool
	Dots   bool
	Cased  bool // with a dark edge, so that a light colour shows on any ground
}

// Plot implements plot.Plotter.
func (l Line) Plot(canvas draw.Canvas, plt *plot.Plot) {
	a := newArea(canvas, plt)
	if l.Width == 0 {
		l.Width = 1.8
	}
	if l.Cased {
		Line{X: l.X, Y: l.Y, Color: palette.Mix(l.Color, a.Theme.Ink, 0.6), Width: l.Width + 1}.Plot(canvas, plt)
	}
	style, fine := a.LineStyle(l.Color, l.Width, l.Dashed), a.Length(1)/2
	var run []vg.Point
	for i, x := range l.X {
		p := a.at(x, l.Y[i])
		if math.IsNaN(x + l.Y[i]) {
			a.line(style, run...)
			run = run[:0]
			continue
		}
		// Points within half a pixel of the last add nothing but time.
		if n := len(run); n == 0 || math.Abs(float64(p.X-run[n-1].X))+math.Abs(float64(p.Y-run[n-1].Y)) > float64(fine) {
			run = append(run, p)
		}
		if l.Dots {
			a.dot(p, a.Em*vg.Length(max(0.24, l.Width/13)), l.Color)
		}
	}
	a.line(style, run...)
}

// Stairs returns the line that is at heights[i] from edges[i] to edges[i+1].
func Stairs(edges, heights []float64, c color.NRGBA) Line {
	l := Line{Color: c}
	for i, y := range heights {
		l.X, l.Y = append(l.X, edges[i], edges[i+1]), append(l.Y, y, y)
	}
	return l
}
