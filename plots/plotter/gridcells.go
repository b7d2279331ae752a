package plotter

import (
	"context"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/earth"
)

// GridCells paints the cells of a grid of longitude and latitude, each in the colour of its place's class.
type GridCells struct {
	Grid   *earth.Grid
	Class  []int32 // of each place: an index into Colors, or negative to leave it out
	Colors []color.NRGBA
}

// Plot implements plot.Plotter.
func (g GridCells) Plot(c draw.Canvas, p *plot.Plot) { Layers{g}.Plot(c, p) }

func (g GridCells) paint(_ context.Context, p *pixels) error {
	xs, ys := p.centres()
	columns, colors := make([]int, len(xs)), make([]color.NRGBA, len(g.Colors))
	for i, x := range xs {
		columns[i] = g.Grid.Column(x)
	}
	for class, c := range g.Colors {
		colors[class] = p.theme.Flat(c)
	}
	for j, y := range ys {
		row := g.Grid.Row(y)
		for i, column := range columns {
			if place := g.Grid.Place(row, column); place >= 0 && g.Class[place] >= 0 {
				p.set(i, j, colors[g.Class[place]])
			}
		}
	}
	return nil
}
