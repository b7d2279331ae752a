package plotter

import (
	"context"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"
)

// Floor paints the ground beneath a section, on an axis of depth. Where the depth is NaN, it paints nothing.
type Floor func(x float64) (depth float64)

// Plot implements plot.Plotter.
func (f Floor) Plot(c draw.Canvas, p *plot.Plot) { Layers{f}.Plot(c, p) }

func (f Floor) paint(_ context.Context, p *pixels) error {
	xs, ys := p.centres()
	depths := make([]float64, len(xs))
	for i, x := range xs {
		depths[i] = f(x)
	}
	for j, y := range ys {
		for i, depth := range depths {
			if y > depth {
				p.set(i, j, p.theme.Ground)
			}
		}
	}
	return nil
}
