package plotter

import (
	"context"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/earth"
)

// Land fills closed rings of longitude and latitude by the even–odd rule, so that a lake is a hole.
type Land struct {
	Rings [][]earth.Place
	Color color.NRGBA
	Turn  float64 // degrees by which this copy of the world lies to the east
}

// Plot implements plot.Plotter.
func (l Land) Plot(c draw.Canvas, p *plot.Plot) { Layers{l}.Plot(c, p) }

func (l Land) paint(_ context.Context, p *pixels) error {
	crossings := make([][]float64, p.height)
	for _, ring := range l.Rings {
		x0, y0 := p.across.position(ring[0].Longitude+l.Turn), p.down.position(ring[0].Latitude)
		for _, next := range ring[1:] {
			x1, y1 := p.across.position(next.Longitude+l.Turn), p.down.position(next.Latitude)
			for y := max(math.Ceil(min(y0, y1)-0.5), 0) + 0.5; y < min(max(y0, y1), float64(p.height)); y++ {
				crossings[int(y)] = append(crossings[int(y)], x0+(x1-x0)*(y-y0)/(y1-y0))
			}
			x0, y0 = x1, y1
		}
	}
	west := p.across.position(l.Turn - 180)
	east := p.across.position(l.Turn + 180)
	shade := p.theme.Resolve(l.Color)
	column := func(x float64) int { return int(max(min(max(x, west)+0.5, east+0.5, float64(p.width)), 0)) }
	for j, xs := range crossings {
		slices.Sort(xs)
		for k := 1; k < len(xs); k += 2 {
			for i := column(xs[k-1]); i < column(xs[k]); i++ {
				p.set(i, j, shade)
			}
		}
	}
	return nil
}
