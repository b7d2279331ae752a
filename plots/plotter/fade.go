package plotter

import (
	"context"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/parallel"
)

// Faded returns a colour as Fade shows it at a confidence: whole at 1, and nearly gone at 0.3.
func Faded(c color.NRGBA, confidence float64) color.NRGBA {
	c.A = uint8(255 * min(max((confidence-0.25)/0.75, 0.08), 1))
	return c
}

// Fade lets the colours beneath it fade as a confidence, from 0 to 1, falls. NaN leaves them.
type Fade func(ctx context.Context, xs, ys []float64) ([]float64, error)

// Plot implements plot.Plotter.
func (f Fade) Plot(c draw.Canvas, p *plot.Plot) { Layers{f}.Plot(c, p) }

// paint samples every few pixels, and interpolates.
func (f Fade) paint(ctx context.Context, p *pixels) error {
	stride := max(p.coarse, int(p.em/4), 2)
	nx, ny := p.width/stride+2, p.height/stride+2
	xs, ys := make([]float64, nx*ny), make([]float64, nx*ny)
	for k := range xs {
		xs[k] = p.across.valueAt(float64(k%nx*stride) + 0.5)
		ys[k] = p.down.valueAt(float64(k/nx*stride) + 0.5)
	}
	lost, err := f(ctx, xs, ys)
	if err != nil {
		return err
	}
	for k, confidence := range lost {
		lost[k] = 0
		if !math.IsNaN(confidence) {
			lost[k] = 255 - float64(Faded(color.NRGBA{}, confidence).A)
		}
	}
	return parallel.Blocks(ctx, p.height, 64, func(lo, hi int) error {
		for j := lo; j < hi; j++ {
			above, below := lost[j/stride*nx:], lost[(j/stride+1)*nx:]
			v := float64(j%stride) / float64(stride)
			for i := range p.width {
				k, u := i/stride, float64(i%stride)/float64(stride)
				opacity := (1-v)*((1-u)*above[k]+u*above[k+1]) + v*((1-u)*below[k]+u*below[k+1])
				p.blend(i, j, p.theme.Background, uint32(opacity))
			}
		}
		return nil
	})
}
