package plotter

import (
	"context"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/parallel"
)

// Field paints a quantity that has a value at every point, and NaN where it is unknown.
type Field struct {
	Scale *ColorScale
	// Column returns the values along the vertical at x. It is called from several goroutines.
	Column func(x float64) func(y float64) float64
}

// Plot implements plot.Plotter.
func (f Field) Plot(c draw.Canvas, p *plot.Plot) { Layers{f}.Plot(c, p) }

func (f Field) paint(ctx context.Context, p *pixels) error {
	var shades [256]color.NRGBA
	for i := range shades {
		shades[i] = f.Scale.Ramp.At(float64(i) / 255)
	}
	stride := min(max(p.coarse, 1), 3)
	xs, ys := p.centres()
	return parallel.Blocks(ctx, p.width, 16*stride, func(lo, hi int) error {
		for left := lo; left < hi; left += stride {
			at := f.Column(xs[left])
			for top := 0; top < p.height; top += stride {
				shade := p.theme.Blank
				if v := at(ys[top]); !math.IsNaN(v) {
					shade = shades[int(f.Scale.share(v)*255+0.5)]
				}
				for j := top; j < min(top+stride, p.height); j++ {
					for i := left; i < min(left+stride, hi); i++ {
						p.set(i, j, shade)
					}
				}
			}
		}
		return nil
	})
}
