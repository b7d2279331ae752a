package plotter

import (
	"context"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/parallel"
)

// Veil dims all that is beneath it, so that what is painted next stands out.
type Veil struct{}

// Plot implements plot.Plotter.
func (v Veil) Plot(c draw.Canvas, p *plot.Plot) { Layers{v}.Plot(c, p) }

func (Veil) paint(ctx context.Context, p *pixels) error {
	return parallel.Blocks(ctx, p.height, 64, func(lo, hi int) error {
		for j := lo; j < hi; j++ {
			for i := range p.width {
				p.blend(i, j, p.theme.Background, 170)
			}
		}
		return nil
	})
}
