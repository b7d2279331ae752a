package plots

import (
	"context"
	"image/color"
	"math"

	"ecotone/ml/parallel"
)

// Pattern is a texture that marks an area without hiding it.
type Pattern int

// The patterns.
const (
	Solid Pattern = iota
	Stripes
	Stipple
)

// Hatch lays a pattern over the parts of a panel where something holds.
type Hatch struct {
	Where   func(ctx context.Context, xs, ys []float64) ([]bool, error)
	Pattern Pattern
	Exact   bool // to the pixel, where a pattern otherwise needs no such care
}

// Paint implements Layer.
func (h Hatch) Paint(ctx context.Context, p *Pixels) error {
	rough := *p
	if !h.Exact {
		rough.coarse = max(p.coarse, int(p.em/6), 2)
	}
	t := newTracer(&rough, func(ctx context.Context, xs, ys []float64) ([]int32, error) {
		holds, err := h.Where(ctx, xs, ys)
		classes := make([]int32, len(holds))
		for i, on := range holds {
			if !on {
				classes[i] = -1
			}
		}
		return classes, err
	})
	if err := t.trace(ctx, nil, nil); err != nil {
		return err
	}
	tile := h.Pattern.tile(p.em)
	return parallel.Blocks(ctx, p.height, 64, func(lo, hi int) error {
		for j := lo; j < hi; j++ {
			strengths, column := tile[j%len(tile)], 0
			for i, class := range t.row(j) {
				if strength := strengths[column]; class != 0 && strength != 0 {
					p.blend(i, j, inkOn(p.at(i, j)), strength)
				}
				if column++; column == len(strengths) {
					column = 0
				}
			}
		}
		return nil
	})
}

// tile returns the square of opacities, in 256ths, that repeats to make the pattern.
func (pattern Pattern) tile(em float64) [][]uint16 {
	side := max(int(em*0.62), 4)
	tile := make([][]uint16, side)
	for j := range tile {
		tile[j] = make([]uint16, side)
		for i := range side {
			cover := 0.27 * min(max(em/26+0.5-math.Abs(float64((i+side-j)%side-side/2))/math.Sqrt2, 0), 1)
			if pattern == Stipple {
				cover = 0.85 * min(max(em/9+0.5-math.Hypot(float64(i-side/2), float64(j-side/2)), 0), 1)
			}
			tile[j][i] = uint16(256 * cover)
		}
	}
	return tile
}

// Faded returns a colour as Fade shows it at a confidence: whole at 1, and nearly gone at 0.3.
func Faded(c color.NRGBA, confidence float64) color.NRGBA {
	c.A = uint8(255 * min(max((confidence-0.25)/0.75, 0.08), 1))
	return c
}

// Fade lets the colours beneath it fade as a confidence, from 0 to 1, falls. NaN leaves them.
type Fade func(ctx context.Context, xs, ys []float64) ([]float64, error)

// Paint implements Layer. It samples every few pixels, and interpolates.
func (f Fade) Paint(ctx context.Context, p *Pixels) error {
	stride := max(p.coarse, int(p.em/4), 2)
	nx, ny := p.width/stride+2, p.height/stride+2
	xs, ys := make([]float64, nx*ny), make([]float64, nx*ny)
	for k := range xs {
		xs[k], ys[k] = p.frame.At(float64(k%nx*stride)+0.5, float64(k/nx*stride)+0.5)
	}
	lost, err := f(ctx, xs, ys)
	if err != nil {
		return err
	}
	for k, confidence := range lost {
		if lost[k] = 0; !math.IsNaN(confidence) {
			lost[k] = 255 - float64(Faded(color.NRGBA{}, confidence).A)
		}
	}
	return parallel.Blocks(ctx, p.height, 64, func(lo, hi int) error {
		for j := lo; j < hi; j++ {
			above, below, v := lost[j/stride*nx:], lost[(j/stride+1)*nx:], float64(j%stride)/float64(stride)
			for i := range p.width {
				k, u := i/stride, float64(i%stride)/float64(stride)
				p.blend(i, j, p.theme.Background, uint16((1-v)*((1-u)*above[k]+u*above[k+1])+v*((1-u)*below[k]+u*below[k+1])))
			}
		}
		return nil
	})
}

// Veil dims all that is beneath it, so that what is painted next stands out.
type Veil struct{}

// Paint implements Layer.
func (Veil) Paint(ctx context.Context, p *Pixels) error {
	return parallel.Blocks(ctx, p.height, 64, func(lo, hi int) error {
		for j := lo; j < hi; j++ {
			for i := range p.width {
				p.blend(i, j, p.theme.Background, 170)
			}
		}
		return nil
	})
}
