package plotter

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/palette"
)

// Stations marks positions with ticks above the top edge of a plot. It leaves out any within a pixel of the last.
type Stations []float64

// Plot implements plot.Plotter.
func (s Stations) Plot(c draw.Canvas, p *plot.Plot) {
	a := newArea(c, p)
	style := a.LineStyle(palette.Ink, 0.7, false)
	last := vg.Length(math.Inf(-1))
	for _, x := range s {
		at := a.X(a.x.share(x))
		if a.ContainsX(at) && max(at-last, last-at) >= a.Length(1) {
			a.StrokeLine2(style, at, a.Max.Y, at, a.Max.Y+a.Em*0.28)
			last = at
		}
	}
}
