package plotter

import (
	"context"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/parallel"
	"ecotone/plots/palette"
)

// Pattern is a texture that marks an area without hiding it.
type Pattern int

// The patterns.
const (
	Solid Pattern = iota
	Stripes
	Stipple
)

// Hatch lays a pattern over the parts of a plot where something holds.
type Hatch struct {
	Where   func(ctx context.Context, xs, ys []float64) ([]bool, error)
	Pattern Pattern
	Exact   bool // to the pixel, where a pattern otherwise needs no such care
}

// Plot implements plot.Plotter.
func (h Hatch) Plot(c draw.Canvas, p *plot.Plot) { Layers{h}.Plot(c, p) }

func (h Hatch) paint(ctx context.Context, p *pixels) error {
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
					p.blend(i, j, palette.InkOn(p.at(i, j)), strength)
				}
				column++
				if column == len(strengths) {
					column = 0
				}
			}
		}
		return nil
	})
}

// tile returns the square of opacities, in 256ths, that repeats to make the pattern.
func (pattern Pattern) tile(em float64) [][]uint32 {
	side := max(int(em*0.62), 4)
	tile := make([][]uint32, side)
	for j := range tile {
		tile[j] = make([]uint32, side)
		for i := range side {
			fromStripe := math.Abs(float64((i+side-j)%side-side/2)) / math.Sqrt2
			cover := 0.15 * clamp(em/26+0.5-fromStripe)
			if pattern == Stipple {
				cover = 0.85 * clamp(em/9+0.5-math.Hypot(float64(i-side/2), float64(j-side/2)))
			}
			tile[j][i] = uint32(256 * cover)
		}
	}
	return tile
}
