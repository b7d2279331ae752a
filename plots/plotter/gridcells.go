package plotter

import (
	"context"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/earth"
	"ecotone/ml/parallel"
	"ecotone/plots/palette"
)

// Lattice is cells that cover a part of a map.
type Lattice interface {
	// Along returns the function that gives the index of the cell at each x of a level line, or -1. Each such function
	// is for one goroutine. On the globe, x is longitude and y is latitude.
	Along(y float64) func(x float64) int
}

// GridCells paints the cells of a grid, each in the colour of its class.
type GridCells struct {
	Grid       Lattice
	Projection earth.Projection
	Class      []int32 // of each cell: an index into Colors, or negative to leave it out
	Colors     []color.NRGBA
	Striped    []bool // of each cell; may be nil
}

// Plot implements plot.Plotter.
func (g GridCells) Plot(c draw.Canvas, p *plot.Plot) { Layers{g}.Plot(c, p) }

func (g GridCells) paint(ctx context.Context, p *pixels) error {
	xs, ys := p.centres()
	colors, inks := make([]color.NRGBA, len(g.Colors)), make([]color.NRGBA, len(g.Colors))
	for class, c := range g.Colors {
		colors[class] = p.theme.Flat(c)
		inks[class] = palette.InkOn(colors[class])
	}
	tile := Stripes.tile(p.em)
	return parallel.Blocks(ctx, p.height, 32, func(lo, hi int) error {
		for j := lo; j < hi; j++ {
			line := g.Projection.ParallelAt(ys[j])
			cellAt, stripes := g.Grid.Along(line.Latitude), tile[j%len(tile)]
			for i, x := range xs {
				at := earth.Place{Latitude: line.Latitude, Longitude: line.Longitude(x)}
				if g.Projection.EqualArea && !g.Projection.Shows(at) {
					continue
				}
				cell := cellAt(at.Longitude)
				if cell < 0 || g.Class[cell] < 0 {
					continue
				}
				p.set(i, j, colors[g.Class[cell]])
				if g.Striped != nil && g.Striped[cell] {
					p.blend(i, j, inks[g.Class[cell]], stripes[i%len(stripes)])
				}
			}
		}
		return nil
	})
}
