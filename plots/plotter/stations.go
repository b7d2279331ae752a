package plotter

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/palette"
)

// Stations marks positions along the top edge of a panel.
type Stations []float64

// Plot implements plot.Plotter.
func (s Stations) Plot(canvas draw.Canvas, plt *plot.Plot) {
	a := newArea(canvas, plt)
	last := vg.Length(math.Inf(-1))
	for _, x := range s {
		if at := a.X(a.x.share(x)); a.ContainsX(at) && at-last >= a.Length(1) {
			a.StrokeLine2(a.LineStyle(palette.Ink, 0.7, false), at, a.Max.Y, at, a.Max.Y+a.Em*0.28)
			last = at
		}
	}
}
