package plotter

import (
	"gonum.org/v1/plot"
	stock "gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/palette"
)

// Grid is gonum's Grid in the theme's colours: a faint horizontal line at each labelled tick.
type Grid struct{}

// Plot implements plot.Plotter.
func (Grid) Plot(c draw.Canvas, p *plot.Plot) {
	a := newArea(c, p)
	grid := stock.Grid{Horizontal: a.LineStyle(palette.Faint, 1, false)}
	grid.Plot(c, a.plot)
}
