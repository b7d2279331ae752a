package plotter

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/palette"
)

// Grid draws faint horizontal lines at round values.
type Grid struct{}

// Plot implements plot.Plotter.
func (Grid) Plot(canvas draw.Canvas, plt *plot.Plot) {
	a := newArea(canvas, plt)
	for _, tick := range plt.Y.Tick.Marker.Ticks(a.y.Min, a.y.Max) {
		a.line(a.LineStyle(palette.Faint, 1, false), a.at(a.x.Min, tick.Value), a.at(a.x.Max, tick.Value))
	}
}
