package plotter

import (
	"context"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/parallel"
	"ecotone/plots/palette"
)

// Field paints a quantity that has a value at every point, and NaN where it is unknown.
// On a scale with levels, each band has a faint outline.
type Field struct {
	Scale *ColorScale
	// Column returns the values along the vertical at x. It is called from several goroutines.
	Column func(x float64) func(y float64) float64
}

// Plot implements plot.Plotter.
func (f Field) Plot(c draw.Canvas, p *plot.Plot) { Layers{f}.Plot(c, p) }

func (f Field) paint(ctx context.Context, p *pixels) error {
	var shades, edges [unknownShade + 1]color.NRGBA
	for i := range unknownShade {
		shades[i] = f.Scale.Ramp.At(float64(i) / 255)
		edges[i] = palette.Mix(shades[i], palette.RGB(0), min(0.015*p.em, 0.5))
	}
	shades[unknownShade] = p.theme.Blank
	edges[unknownShade] = p.theme.Blank
	stride := min(max(p.coarse, 1), 3)
	outlined := len(f.Scale.Levels) > 0 && stride == 1
	xs, ys := p.centres()
	return parallel.Blocks(ctx, p.width, 32*stride, func(lo, hi int) error {
		column, before := make([]int, p.height), make([]int, p.height)
		if outlined {
			f.shade(before, xs[max(lo-1, 0)], ys, stride)
		}
		for left := lo; left < hi; left += stride {
			f.shade(column, xs[left], ys, stride)
			for j, shade := range column {
				c := shades[shade]
				if outlined && (isEdge(shade, before[j]) || isEdge(shade, column[max(j-1, 0)])) {
					c = edges[shade]
				}
				for i := left; i < min(left+stride, hi); i++ {
					p.set(i, j, c)
				}
			}
			column, before = before, column
		}
		return nil
	})
}

// unknownShade follows the 256 shades of a ramp.
const unknownShade = 256

func isEdge(shade, neighbour int) bool { return shade != neighbour && neighbour != unknownShade }

// shade sets the shade of each pixel of the column at x, asking about one in every stride.
func (f Field) shade(column []int, x float64, ys []float64, stride int) {
	at := f.Column(x)
	for top := 0; top < len(ys); top += stride {
		shade := unknownShade
		if v := at(ys[top]); !math.IsNaN(v) {
			shade = int(f.Scale.share(v)*255 + 0.5)
		}
		for j := top; j < min(top+stride, len(ys)); j++ {
			column[j] = shade
		}
	}
}
