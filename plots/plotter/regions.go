package plotter

import (
	"context"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/parallel"
	"ecotone/plots/palette"
)

// Classify returns the class at each point, or a negative number where there is none.
type Classify func(ctx context.Context, xs, ys []float64) ([]int32, error)

// Regions paints each pixel in the colour of its class.
type Regions struct {
	Classify Classify
	Colors   []color.NRGBA
	// Names, if given, are written on the regions of their classes, wherever there is room.
	Names []string
	// Pale tints the regions, so that points in the full colours show on them.
	Pale bool
	// SeedX and SeedY are points, such as the training samples, around which no region is lost, however small.
	SeedX, SeedY []float64
}

// Plot implements plot.Plotter.
func (r Regions) Plot(c draw.Canvas, p *plot.Plot) { Layers{r}.Plot(c, p) }

func (r Regions) paint(ctx context.Context, p *pixels) error {
	t := newTracer(p, r.Classify)
	if err := t.trace(ctx, r.SeedX, r.SeedY); err != nil {
		return err
	}
	inside, edge := []color.NRGBA{p.theme.Blank}, []color.NRGBA{p.theme.Blank}
	for _, c := range r.Colors {
		body := p.theme.Flat(c)
		rim := body
		if r.Pale {
			rim = palette.Mix(body, p.theme.Background, 0.15)
			body = p.theme.Pale(c)
		}
		inside, edge = append(inside, body), append(edge, rim)
	}
	if r.Names != nil {
		p.named = &regionNames{names: r.Names, tracer: t, colors: inside}
	}
	return parallel.Blocks(ctx, p.height, 64, func(lo, hi int) error {
		for j := lo; j < hi; j++ {
			row, below := t.row(j), t.row(min(j+1, p.height-1))
			for i, class := range row {
				if class != below[i] || class != row[min(i+1, len(row)-1)] {
					p.set(i, j, edge[class])
				} else {
					p.set(i, j, inside[class])
				}
			}
		}
		return nil
	})
}
